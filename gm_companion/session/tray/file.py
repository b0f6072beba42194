"""The tray's file in the history folder. It has a row of JSON for each line, so that damage to one spares the rest."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from gm_companion.features.safety.typed_lines import may_hold_a_note
from gm_companion.language.request import Request
from gm_companion.storage.disk import create_file, read_bytes, replace_file, unused_path

_Instant = Annotated[int, msgspec.Meta(ge=0, lt=10**14)]


class WaitingLine(msgspec.Struct, eq=False, omit_defaults=True):
    """A line that was entered and not recorded."""

    key: str  # That of its request, or else a new one.
    text: str
    reason: str  # Why it was not recorded then.
    at: _Instant  # When it was first entered, which is when it counts from.
    author: str = ""
    phone: str = ""
    tries: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 0  # Each try at settling it is a request with its own key.
    closed: bool = False  # It was settled by a request that had nothing to put in the journal.
    thrown_out: int = 0  # Its turn among those that were thrown out, from 1.

    def request(self, text: str) -> Request:
        """For these words, as if they had been entered in its place."""
        return Request(text, author=self.author, phone=self.phone, made=self.at)

    def key_of_try(self, number: int) -> str:
        return f"{self.key}/{number}"


def is_a_try(key: str) -> bool:
    """It is the key of a try at settling a line. A phone's own keys have no slash."""
    return "/" in key


class Contents(NamedTuple):
    lines: list[WaitingLine]
    damaged_copy: Path | None = None  # If any row couldn't be read, the whole file was copied here.


def read_tray(path: Path) -> Contents:
    """Raises a refusal if the disk won't give it, or won't take the copy of one that is damaged."""
    if not os.path.lexists(path):
        return Contents([])
    data = read_bytes(path)
    rows = [row for row in data.splitlines() if row.strip()]
    lines = [line for line in map(_decoded, rows) if line]
    if len(lines) == len(rows):
        return Contents(lines)
    copy = unused_path(path.parent, "damaged tray", ".txt")
    create_file(copy, data)
    return Contents(lines, copy)


def write_tray(path: Path, lines: Iterable[WaitingLine]) -> None:
    storable = [line for line in lines if not may_hold_a_note(line.text)]
    replace_file(path, msgspec.json.Encoder().encode_lines(storable))


def _decoded(row: bytes) -> WaitingLine | None:
    try:
        return msgspec.json.decode(row, type=WaitingLine)
    except (ValueError, RecursionError):
        return None
