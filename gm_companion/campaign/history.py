"""What was done, in order: the journal's lines, and the undo and redo stacks that follow from them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec

from gm_companion.campaign.records import TABLES, Change

# entry: an ordinary change. clock: a halt or go typed as it happened, an entry that undo passes over.
# aside: saved, but no entry (an alarm acknowledged, an anchor).
Kind = Literal["entry", "clock", "undo", "redo", "aside"]

_NO_CHANGES = msgspec.Raw(b"[]")


class Line(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Undo and recovery swap the records in a line and never re-run a rule, so a fixed rule can't rewrite history."""

    serial: int
    kind: Kind
    at: int
    entry: int = 0  # Its own number, or the one that it undoes or redoes.
    words: str = ""
    message: str = ""
    happened: int | None = None  # For a late report.
    records: msgspec.Raw = _NO_CHANGES  # Decoded only when needed, which keeps a long journal quick to open.

    def changes(self) -> list[Change]:
        return [
            Change(table, record_id, *(_record(table, raw) for raw in (before, after)))
            for table, record_id, before, after in msgspec.json.decode(self.records)
        ]


def _record(table: str, raw: Any) -> Any:
    return None if raw is None else msgspec.convert(raw, TABLES[table].type)


def packed(changes: Sequence[Change]) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(changes))


class History:
    def __init__(self, lines: Iterable[Line] = (), serial: int = 0, last_entry: int = 0) -> None:
        self.shown: list[Line] = []  # All but the asides.
        self._by_serial: dict[int, Line] = {}
        self.undoable: list[Line] = []
        self.redoable: list[Line] = []
        self.undone: set[int] = set()
        self.serial, self.last_entry = serial, last_entry
        for line in lines:
            self.add(line)

    def line_at(self, serial: int) -> Line | None:
        return self._by_serial.get(serial)

    def add(self, line: Line) -> None:
        self._by_serial[line.serial] = line
        self.serial = max(self.serial, line.serial)
        self.last_entry = max(self.last_entry, line.entry)
        if line.kind == "aside":
            return
        self.shown.append(line)
        if line.kind == "entry":
            self.undoable.append(line)
            self.redoable.clear()
        elif line.kind == "undo":
            self.undone.add(line.entry)
            _move(line.entry, self.undoable, self.redoable)
        elif line.kind == "redo":
            self.undone.discard(line.entry)
            _move(line.entry, self.redoable, self.undoable)


def _move(entry: int, source: list[Line], target: list[Line]) -> None:
    if source and source[-1].entry == entry:
        target.append(source.pop())
