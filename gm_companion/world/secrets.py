"""Which parts of a text are for the GM only. Where it is in doubt, the secret is the longer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gm_companion.world.entry import CROSS_LINK

MARK = "GM:"
_OPENS_LINE = r"^[ \t>*_#+(\d.)-]*(?i:gm|gm[ -]only|secret)[*_ ]*:[*_]*"
_MARK_OR_LINK = re.compile(
    rf"{CROSS_LINK.pattern}|(?P<mark>{_OPENS_LINE}|[*_(]{{0,4}}(?<![^\W_])GM[*_]*:[*_]*)", re.MULTILINE
)
_BLANK_LINE, _HEADING = re.compile(r"\n[^\S\n]*\n"), re.compile(r"\n {0,3}#{1,6} ")


class Passage(NamedTuple):
    text: str
    secret: bool


def passages(text: str) -> Iterator[Passage]:
    """`GM:` hides the rest of its paragraph. In a heading, or with nothing after it, it hides all up to a heading."""
    start = 0
    while mark := next((each for each in _MARK_OR_LINK.finditer(text, start) if each["mark"]), None):
        line_start = text.rfind("\n", 0, mark.start()) + 1
        heading = text[line_start : mark.end()].lstrip().startswith("#")
        alone = not text[mark.end() :].partition("\n")[0].strip()
        stop = (_HEADING if heading or alone else _BLANK_LINE).search(text, mark.end())
        end = stop.start() if stop else len(text)
        if before := text[start : mark.start()].strip():
            yield Passage(before, False)
        yield Passage(text[mark.end() : end].strip(), True)
        start = end
    if rest := text[start:].strip():
        yield Passage(rest, False)


def public_text(text: str) -> str:
    return "\n\n".join(passage.text for passage in passages(text) if not passage.secret)
