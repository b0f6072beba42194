"""A spreadsheet's plain "CSV" is in its computer's own code page, and doesn't say which."""

import codecs
import re

from gm_companion.storage.files import decoded

_CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp1251")  # The likeliest first.
_SAMPLE = 50_000
_LOWER = "a-zß-öø-ÿа-я"
# What text looks like when it is read in the wrong one, and hardly ever in the right one.
_GARBLED = re.compile(
    "|".join(
        (
            "[\ufffdƒˆ˜ˇ˘˙˚˛˝¸¨¯¬∂∆∏∑√∞∫≈≠◊ﬁﬂ]",
            f"[£¥³¹¾¿±≤≥•†‡‰‹›‚„](?=[{_LOWER}])(?<=[^\\W\\d].)",  # A sign inside a word,
            f"[£¥](?=[{_LOWER}]{{2}})",  # or in place of its capital.
            f"(?<=[{_LOWER}])[‘À-ÖØ-ÞŠŒŽŸŚŤŹА-Я]",
            "[À-ÖØ-öø-ſ]{4}",
            "[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]",
        )
    )
)


def spreadsheet_text(data: bytes) -> str:
    """Windows-1252 stands unless it is garbled and another code page is less so."""
    text = decoded(data)
    if b"\0" in data or data.startswith(codecs.BOM_UTF8) or not data.decode(errors="ignore").isascii():
        return text  # Some of it, at least, is Unicode.
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    best = min(_CODE_PAGES, key=lambda page: len(_GARBLED.findall(sample.decode(page, "replace"))))
    return text if best == _CODE_PAGES[0] else data.decode(best, "replace")
