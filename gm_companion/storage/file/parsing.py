"""From a file's text to TOML's values, or to a refusal that names the line."""

import re
import threading
from itertools import pairwise
from typing import Any

import tomli

from gm_companion.storage.disk import Unreadable
from gm_companion.storage.file.breathing import gently
from gm_companion.storage.file.contents import FORMAT

LONGEST_LINE = 1_000_000
DEEPEST = 100
_UNCLOSED = r"(Illegal|Found invalid) character '\\[nr]'|Unterminated string|Expected .'+.$"
_PIECE = 10_000  # Characters.
_HEADER = re.compile(r"\n\[\[[a-z_]+\]\]\n")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")  # As tomli words it.


def parsed(name: str, text: str) -> dict[str, Any]:
    """`text` ends in a newline."""
    if not text.strip():
        raise Unreadable(f"{name} is empty. A campaign begins with the line: format = {FORMAT}")
    _require_short_lines(name, text)
    too_deep = Unreadable(f"{name} is nested too deeply to be a campaign: over {DEEPEST} levels.")
    try:
        data = _loads(text)
    except RecursionError:
        raise too_deep from None
    except MemoryError:
        raise Unreadable(f"{name} is too large for this computer's memory.") from None
    except ValueError as error:
        raise _explained(name, text, error) from None
    if not _is_shallow(data, DEEPEST):
        raise too_deep
    return data


def _loads(text: str) -> dict[str, Any]:
    """In pieces, if this is a thread in the background.

    The parser is compiled, and holds up every other thread until it is done. While a campaign of 5,000 characters is
    saved and backed up, that kept the window waiting for 142 ms at worst. In pieces it is 9 ms.
    """
    if threading.current_thread() is threading.main_thread():
        return tomli.loads(text)
    return _in_pieces(text) or tomli.loads(text)


def _in_pieces(text: str) -> dict[str, Any] | None:
    """None if the pieces don't simply add up."""
    starts = [0]
    header = _HEADER.search(text)
    while header:
        starts.append(header.start() + 1)
        header = _HEADER.search(text, header.start() + _PIECE)
    try:
        spans = pairwise([*starts, len(text)])
        top, *pieces = [tomli.loads(text[start:end]) for start, end in gently(spans)]
    except ValueError:
        return None
    tables: dict[str, Any] = {}
    for piece in pieces:
        for name, value in piece.items():
            if name in top:
                return None
            if name not in tables:
                tables[name] = value
            elif isinstance(value, list) and isinstance(tables[name], list):
                tables[name] += value
            else:
                return None
    return top | tables


def _require_short_lines(name: str, text: str) -> None:
    start = 0
    while start < len(text):
        end = text.rfind("\n", start, start + LONGEST_LINE + 1)
        if end < 0:
            number = text.count("\n", 0, start) + 1
            raise Unreadable(f"{name}, line {number}: a line can have at most {LONGEST_LINE:,} characters.")
        start = end + 1


def _is_shallow(value: dict[str, Any] | list[Any], levels: int) -> bool:
    items = value.values() if isinstance(value, dict) else value
    for each in items:
        if isinstance(each, (dict, list)) and not (levels and _is_shallow(each, levels - 1)):
            return False
    return True


def _explained(name: str, text: str, error: ValueError) -> Unreadable:
    number = text.count("\n")
    place = _PLACE.search(str(error))
    if place and place[1]:
        number = min(number, int(place[1]))
    line = text.split("\n", number)[number - 1].strip(" \t")
    cause = _PLACE.sub("", str(error))
    if re.match(_UNCLOSED, cause):
        cause = "a quotation mark is opened and never closed"
    message = f"{name}, line {number}: {cause[:200]}, in: {line[:80]!r}."
    if re.search("[“”‘’]", line):
        message += ' TOML needs straight quotes (").'
    if "\xa0" in line:
        message += " It has a no-break space, where TOML needs an ordinary one."
    return Unreadable(message)
