"""The code pages that a GM may choose from, and how a roster's names come out in each."""

import codecs
from typing import NamedTuple

from gm_companion.rules.text import listed

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
}


class TextReading(NamedTuple):
    """How a text file's bytes were read."""

    encoding: str
    assumed: bool = False  # Nothing but the GM can say whether it is right.
    has_gaps: bool = False  # Some letters couldn't be read at all.
    samples: tuple[str, ...] = ()  # Cells with letters beyond ASCII, as they came out. Names come first.

    @property
    def in_doubt(self) -> bool:
        return self.assumed or self.has_gaps


def standard_name(encoding: str) -> str:
    """`cp1252` for `windows-1252`."""
    return codecs.lookup(encoding).name


def title(encoding: str) -> str:
    if encoding in CODE_PAGES:
        return f"{CODE_PAGES[encoding]} ({encoding})"
    return encoding


def alternatives(reading: TextReading) -> dict[str, tuple[str, ...]]:
    """The other code pages that are worth a try, each with the samples as it would give them."""
    others = [page for page in CODE_PAGES if page != reading.encoding]
    if reading.has_gaps:
        return dict.fromkeys(others, ())
    found = {}
    for page in others:
        try:
            samples = tuple(sample.encode(reading.encoding).decode(page) for sample in reading.samples)
        except UnicodeError:
            continue
        if samples != reading.samples:
            found[page] = samples
    return found


def as_read(reading: TextReading) -> str:
    if reading.has_gaps:
        return "The file isn't Unicode, and some of its letters can't be read."
    lead = f"The file isn't Unicode, so it was read as {title(reading.encoding)}"
    if not reading.samples:
        return f"{lead}, which affects nothing that is imported."
    return f"{lead}: {listed(reading.samples)}."


def other_choices(reading: TextReading) -> list[str]:
    """Such as `encoding=cp1250 (Jiří)`."""
    choices = []
    for page, samples in alternatives(reading).items():
        differing = (new for new, old in zip(samples, reading.samples, strict=False) if new != old)
        choices.append(f"encoding={page} ({next(differing, CODE_PAGES[page])})")
    return choices
