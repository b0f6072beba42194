"""A format 1 journal's lines, which said only in their prose what later ones have fields for.

This is the one place that reads meaning out of a line's words or message. The patterns are those of the release that
wrote them, and must not follow the app's wording.
"""

import re

from msgspec.structs import replace

from gm_companion.campaign.history import UNNAMED, Line, packed
from gm_companion.campaign.records import Change, Note
from gm_companion.rules.text import plain

_NOTE = "Note: "
_OUTLOOK = " → "
_OVERRULED = "Overruled by the referee: "
_END_OF_SENTENCE = re.compile(r"(?<!\bNo\.)(?<=\.) ")  # But not in a name such as No. 40.
_PREFIXES = ("overrule", "provisional")
# Only those that anything asks an old line about.
_COMMANDS = {
    "void": "void",
    "retime": "retime",
    "reassign": "reassign",
    "amend": "amend",
    "revert": "backup restore",
    "backup restore": "backup restore",
}


def upgraded_line(line: Line, checksum: bytes) -> Line:
    """It keeps the mark that it was written with."""
    if line.by != UNNAMED or line.command or line.kind == "aside":
        return line
    upgraded = _with_its_note(line) if _is_a_note(line) else _with_fields(line)
    if upgraded == line or line.first_mark:
        return upgraded
    return replace(upgraded, first_mark=f"{line.serial}:{checksum.decode()}")


def _is_a_note(line: Line) -> bool:
    """A hit on someone called Note has such a message too, but it changed a record."""
    return line.kind == "entry" and line.message.startswith(_NOTE) and bytes(line.records) == b"[]"


def _with_its_note(line: Line) -> Line:
    note = Note(f"e{line.entry}", line.at, line.message.removeprefix(_NOTE).strip())
    return replace(line, command="note", records=packed([Change("notes", note.id, None, note)]))


def _with_fields(line: Line) -> Line:
    words = [plain(word) for word in line.words.split()[:4]]
    prefixes = []
    while words and words[0] in _PREFIXES:
        prefixes.append(words.pop(0))
    command = _COMMANDS.get(" ".join(words[:2])) or _COMMANDS.get(" ".join(words[:1]), "")
    gist, *outlooks = line.message.split(_OUTLOOK)
    if len(outlooks) != 1:
        gist = ""
    overruled = _reasons(line.message) if "overrule" in prefixes else ()
    return replace(line, command=command, gist=gist, overruled=overruled)


def _reasons(message: str) -> tuple[str, ...]:
    """Nothing marked where one ended, so each is taken to be a sentence."""
    remarks = message.split(_OVERRULED)[1:]
    return tuple(_END_OF_SENTENCE.split(remark)[0] for remark in remarks)
