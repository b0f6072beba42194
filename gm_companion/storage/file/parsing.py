"""From a file's text to TOML's values, or to a refusal that names the line."""

import re
from typing import Any

import tomli

from gm_companion.storage.disk import Unreadable
from gm_companion.storage.file.contents import FORMAT
from gm_companion.storage.pace import breathe, is_gentle

LONGEST_LINE = 1_000_000
DEEPEST = 100
_UNCLOSED = r"(Illegal|Found invalid) character '\\[nr]'|Unterminated string|Expected .'+.$"
_HEADER = re.compile(r"\n\[\[[a-z_]+\]\]\n")


def parsed(name: str, text: str) -> dict[str, Any]:
    """`text` ends in a newline."""
    if not text.strip():
        raise Unreadable(f"{name} is empty. A campaign begins with the line: format = {FORMAT}")
    _require_short_lines(name, text)
    too_deep = Unreadable(f"{name} is nested too deeply to be a campaign: over {DEEPEST} levels.")
    try:
        data = (is_gentle() and _in_pieces(text)) or tomli.loads(text)
    except RecursionError:
        raise too_deep from None
    except MemoryError:
        raise Unreadable(f"{name} is too large for this computer's memory.") from None
    except ValueError as error:
        raise _explained(name, text, error) from None
    if not _is_shallow(data, DEEPEST):
        raise too_deep
    return data


def _require_short_lines(name: str, text: str) -> None:
    start = 0
    while start < len(text):
        end = text.rfind("\n", start, start + LONGEST_LINE + 1)
        if end < 0:
            number = text.count("\n", 0, start) + 1
            raise Unreadable(f"{name}, line {number}: a line can have at most {LONGEST_LINE:,} characters.")
        start = end + 1


def _is_shallow(value: dict[str, Any] | list[Any], levels: int) -> bool:
    breathe()
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, (dict, list)) and not (levels and _is_shallow(each, levels - 1)):
            return False
    return True


def _in_pieces(text: str) -> dict[str, Any] | None:
    """The parser is compiled, and would keep every other thread waiting. None if the pieces don't simply add up."""
    data: dict[str, Any] = {}
    top: set[str] = set()
    start = 0
    while start < len(text):
        header = _HEADER.search(text, start + (1000 if start else 0))
        end = header.start() + 1 if header else len(text)
        try:
            piece = tomli.loads(text[start:end])
        except ValueError:
            return None
        for key, value in piece.items():
            if key not in data:
                data[key] = value
            elif key not in top and isinstance(value, list) and isinstance(data[key], list):
                data[key] += value
            else:
                return None
        top, start = top if start else set(piece), end
        breathe()
    return data


def _explained(name: str, text: str, error: ValueError) -> Unreadable:
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
    number = min(int(place[1]) if place and place[1] else len(text), text.count("\n"))
    line = text.split("\n", number)[number - 1].strip(" \t")
    hint = ' TOML needs straight quotes (").' if re.search("[“”‘’]", line) else ""
    hint += " It has a no-break space, where TOML needs an ordinary one." if "\xa0" in line else ""
    cause = str(error)[: place.start()] if place else str(error)
    if re.match(_UNCLOSED, cause):
        cause = "a quotation mark is opened and never closed"
    return Unreadable(f"{name}, line {number}: {cause[:200]}, in: {line[:80]!r}.{hint}")
