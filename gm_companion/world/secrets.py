"""Which parts of a text are for the GM only. Where it is in doubt, the secret is the longer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gm_companion.world.entry import CROSS_LINK

MARK = "GM:"
_KIND = r"(?:['’]s)?(?:[ -](?i:only|notes?|secrets?))?"  # GM only, GM's note.
_COLON = r"[*_ \xa0\u202f]*[:\uff1a][*_]*"  # French puts a space before it.
_OPENS_LINE = rf"^[ \t>*_#+(\d.)-]*(?i:gm{_KIND}|secret){_COLON}"
_IN_LINE = rf"[*_(]{{0,4}}(?<![^\W_])GM{_KIND}{_COLON}"
_MARK_OR_LINK = re.compile(rf"{CROSS_LINK.pattern}|(?P<mark>{_OPENS_LINE}|{_IN_LINE})", re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6}) ")
_ITEM = re.compile(r"[ \t]*(?:[-*+]|\d+[.)])[ \t]")
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)


class Passage(NamedTuple):
    text: str
    secret: bool


def passages(text: str) -> Iterator[Passage]:
    """`GM:` hides the rest of its paragraph. In a heading, or with nothing after it, it hides its section."""
    start = 0
    while mark := next((each for each in _MARK_OR_LINK.finditer(text, start) if each["mark"]), None):
        end = _end(text, mark)
        if before := text[start : mark.start()].strip():
            yield Passage(before, False)
        yield Passage(text[mark.end() : end].strip(), True)
        start = end
    if rest := text[start:].strip():
        yield Passage(rest, False)


def _end(text: str, mark: re.Match[str]) -> int:
    line_start = text.rfind("\n", 0, mark.start()) + 1
    line, rest = text[line_start : mark.end()], text[mark.end() :].partition("\n")[0]
    if line.lstrip().startswith("#") or not rest.strip():
        # A section holds its subsections. One with no heading of its own has none.
        own = _HEADING.match(line)
        stop = rf"\n {{0,3}}#{{1,{len(own[1]) if own else 6}}} "
    elif len(_FENCE.findall(text, 0, line_start)) % 2:
        stop = r"\n {0,3}(?:```|~~~)"
    elif _ITEM.match(line):  # What is indented under a list's item is more of that item.
        stop = r"\n[^\S\n]*\n(?=\S)"
    else:
        stop = r"\n[^\S\n]*\n"
    found = re.compile(stop).search(text, mark.end())
    return found.start() if found else len(text)


def has_secret(text: str) -> bool:
    return any(passage.secret for passage in passages(text))


def public_text(text: str) -> str:
    return "\n\n".join(passage.text for passage in passages(text) if not passage.secret)
