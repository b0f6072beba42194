"""What was done, in order: the journal's lines, and the undo and redo stacks that follow from them."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal, overload

import msgspec

from gm_companion.campaign.records import TABLES, Change
from gm_companion.campaign.work import Work, completed, for_each
from gm_companion.rules.refusal import Offer, Refusal

# entry: an ordinary change. clock: a halt or go typed as it happened, an entry that undo passes over.
# aside: saved, but no entry (an alarm acknowledged, an anchor).
# retold: an entry that was made in another copy. It is only for the Chronicle: its records came in by another line.
Kind = Literal["entry", "clock", "undo", "redo", "aside", "retold"]
ENTRY_KINDS = ("entry", "clock", "retold")
# How a phone's call was refused. late: it had waited, and goes to the tray. withdrawn: it was taken back on its way.
Refused = Literal["", "at once", "late", "forbidden", "withdrawn"]
UNNAMED = "unnamed"  # The writer of a line that doesn't say.

_NO_CHANGES = msgspec.Raw(b"[]")
_PARTS = msgspec.json.Decoder(list[msgspec.Raw])
_CHANGE = msgspec.json.Decoder(tuple[str, str, Any, Any])
_Count = Annotated[int, msgspec.Meta(ge=0, lt=10**12)]
_NO_SERIAL = -1
LAST_ENTRY = 999_999_999
HELD = 1000  # The latest lines stay in memory, for when the disk has gone.
LOST = "This line of the journal can't be read."

# Whom and what a line is about is picked out of its text, which is many times quicker than decoding its records.
_RECORD = re.compile(rb'\["([a-z_]+)",("(?:[^"\\]|\\.)*"),[n{]')
_PARTY = re.compile(rb'"(?:who|medic|foe|patient|payer|payee)":("(?:[^"\\]|\\.)*")')
_PARTIES = re.compile(rb'"(?:targets|who|sides)":\[("[^]]+)')
_CORRECTION = re.compile(rb'\["(?:facts|clock|payments|xp|timers|attendance)","[^"]*",\{')
_BY_CHARACTER = (b"characters", b"baselines")


class Receipt(msgspec.Struct, frozen=True, omit_defaults=True):
    """For a request that may be sent twice: its key, and the rest of the reply that it got."""

    key: str
    data: dict[str, Any] | None = None
    offers: tuple[Offer, ...] = ()
    phone: str = ""  # Each has keys of its own.
    is_read_back: bool = False
    refused: Refused = ""


class HandEdit(msgspec.Struct, frozen=True, omit_defaults=True):
    """For a line that takes in an edit of the file."""

    of: str  # The mark that the file had.
    checksum: str  # Of its text.
    has_more: bool = False  # There was nothing to compare it with, so the line lacks some of its changes.


class Line(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """One line of the journal: what was asked for, and the records before and after.

    Undo and recovery swap those records and never re-run a rule, so a fixed rule can't rewrite history.
    """

    serial: _Count
    kind: Kind
    at: int
    entry: Annotated[int, msgspec.Meta(ge=0, le=LAST_ENTRY)] = 0  # Its own number, or the one that it undoes or redoes.
    words: str = ""
    message: str = ""
    happened: int | None = None  # For a late report.
    records: msgspec.Raw = _NO_CHANGES  # Decoded only when needed, which keeps a long journal quick to open.
    by: str = UNNAMED  # The laptop or folder that wrote it.
    brings: dict[str, str] = {}  # For one that takes in another copy: how far that had got, by writer.
    under: int = 0  # For one that is retold: the entry that brought it in.
    command: str = ""  # Its declared name.
    author: str = ""  # The referee who reported it, if one was named.
    overruled: tuple[str, ...] = ()  # The rules that the referee set aside for it.
    gist: str = ""  # What was done, where the message goes on to say how that left someone.
    receipt: Receipt | None = None
    edit: HandEdit | None = None
    first_mark: str = ""  # The mark that it was written with, if it has been upgraded or renumbered since.

    @property
    def summary(self) -> str:
        """What was done, without how things stood afterwards, which is no longer so."""
        return self.gist or self.words

    @property
    def phone(self) -> str:
        """The referee whose phone sent it, if one did."""
        return self.receipt.phone if self.receipt else ""

    def begins_with(self, table: str) -> bool:
        """Its first change is to this table. Nothing is decoded."""
        return bytes(self.records).startswith(b'[["%b"' % table.encode())

    def changes(self) -> list[Change]:
        return completed(self.reading_changes(""))

    def reading_changes(self, doing: str) -> Work[list[Change]]:
        try:
            return (yield from for_each(_PARTS.decode(self.records), _change, doing))
        except (ValueError, KeyError, RecursionError):
            raise Refusal(f"Change {self.serial} of the journal is damaged or out of reach.") from None


def _change(part: msgspec.Raw) -> Change:
    table, record_id, before, after = _CHANGE.decode(part)
    return Change(table, record_id, _record(table, before), _record(table, after))


def _record(table: str, raw: Any) -> Any:
    return None if raw is None else msgspec.convert(raw, TABLES[table].type)


def packed(changes: Sequence[Change]) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(changes))


class Lines(Sequence[Line]):
    """Some of the history's lines, each read when it is asked for."""

    def __init__(self, read: Callable[[int], Line], serials: Sequence[int]) -> None:
        self._read = read
        self._serials = serials

    def __len__(self) -> int:
        return len(self._serials)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        if isinstance(index, slice):
            return list(map(self._read, self._serials[index]))
        return self._read(self._serials[index])

    def __iter__(self) -> Iterator[Line]:
        return map(self._read, self._serials)


class History:
    """The journal's lines, found by entry, subject or place in the undo stack.

    It holds serial numbers, and leaves the lines on the `shelf`, so its length costs little time or memory.
    """

    def __init__(self, shelf: Callable[[int], Line | None] = lambda _: None) -> None:
        self._shelf = shelf
        self._held: dict[int, Line] = {}
        self.serial = self.last_entry = 0
        self.undone: set[int] = set()
        self._by_key: dict[tuple[str, str], int] = {}
        self._by_phone: dict[str, list[int]] = {}
        self._receipts_read = 0
        self._referees: list[str] = []
        # All that there is to store. Besides the ones below, there is a list for each character and each table.
        self.lists: dict[bytes, array[int]] = {}
        self._shown = self._list(b"#shown")
        self._undoable = self._list(b"#undoable")
        self._redoable = self._list(b"#redoable")
        self._entries = self._list(b"#entries")  # In order of entry number,
        self._numbers = self._list(b"#numbers")  # and those numbers.
        self._unsorted = self._list(b"#unsorted")
        self.shown = Lines(self._line, self._shown)  # All but the asides.
        self.undoable = Lines(self._line, self._undoable)
        self.redoable = Lines(self._line, self._redoable)

    def line_at(self, serial: int) -> Line | None:
        return self._held.get(serial) or self._shelf(serial)

    def entry(self, number: int) -> Line | None:
        return self.line_at(self._serial_of(number))

    def has_entry(self, number: int) -> bool:
        return self._serial_of(number) != _NO_SERIAL

    def concerning(self, character_id: str) -> Lines:
        """Each line, of any kind, that changed their record or a record that names them."""
        self.sort_by_subject()
        return Lines(self._line, self.lists.get(msgspec.json.encode(character_id), ()))

    def shown_concerning(self, character_id: str, most: int) -> Lines:
        """The latest so many of the same, less the asides, which needn't be read and may be very long."""
        self.sort_by_subject()
        latest = self.lists.get(msgspec.json.encode(character_id), array("q"))[-most:]
        return Lines(self._line, [serial for serial in latest if _holds(self._shown, serial)])

    def notes(self) -> Lines:
        """The entries that begin with a note, undone ones included."""
        return Lines(self._line, self._list(b"#notes"))

    def corrections(self) -> Lines:
        """The entries that changed or removed a timed record, undone ones included."""
        return Lines(self._line, self._list(b"#corrections"))

    def answered(self, phone: str, key: str) -> Line | None:
        """The line that a request with this key has left, if any."""
        self._read_receipts()
        found = self._by_key.get((phone, key))
        return None if found is None else self._line(found)

    def sent_by(self, phone: str) -> Lines:
        """The lines that one phone's requests have left, oldest first."""
        self._read_receipts()
        return Lines(self._line, self._by_phone.get(phone, ()))

    def _read_receipts(self) -> None:
        with_receipts = self._list(b"#receipts")
        for serial in with_receipts[self._receipts_read :]:
            line = self._line(serial)
            if line.receipt:
                self._by_key[line.receipt.phone, line.receipt.key] = serial
                self._by_phone.setdefault(line.receipt.phone, []).append(serial)
        self._receipts_read = len(with_receipts)

    def referees(self) -> list[str]:
        """Everyone who has reported anything, in the order first heard."""
        first_heard = self._list(b"#referees")
        self._referees += [self._line(serial).author for serial in first_heard[len(self._referees) :]]
        return [name for name in self._referees if name]

    def is_undone(self, line: Line) -> bool:
        return line.entry in self.undone or line.under in self.undone

    def touching(self, table: str) -> Lines:
        """For any table but facts and characters, which nearly every line touches."""
        self.sort_by_subject()
        return Lines(self._line, self.lists.get(table.encode(), ()))

    def since(self, instant: int) -> Lines:
        """The shown lines that were entered from then on."""
        first = bisect_left(self.shown, instant, key=lambda line: line.at)
        return Lines(self._line, self._shown[first:])

    def add(self, line: Line, *, hold: bool = True) -> None:
        """`hold` is false for one that is known to be on the shelf."""
        serial = line.serial
        if hold:
            self._held[serial] = line
        self.serial = max(self.serial, serial)
        self.last_entry = max(self.last_entry, line.entry)
        self._unsorted.append(serial)
        if line.receipt:
            self._list(b"#receipts").append(serial)
        if line.kind == "aside":
            return
        if line.author and line.author not in self.referees():
            self._list(b"#referees").append(serial)
            self._referees.append(line.author)
        self._shown.append(serial)
        if line.kind == "undo":
            self.undone.add(line.entry)
            _move(self._serial_of(line.entry), self._undoable, self._redoable)
        elif line.kind == "redo":
            self.undone.discard(line.entry)
            _move(self._serial_of(line.entry), self._redoable, self._undoable)
        else:
            self._add_entry(line)

    def _add_entry(self, line: Line) -> None:
        place = bisect_right(self._numbers, line.entry)  # One that is retold may be out of turn.
        self._entries.insert(place, line.serial)
        self._numbers.insert(place, line.entry)
        if line.kind == "entry":
            self._undoable.append(line.serial)
            del self._redoable[:]
        if line.begins_with("notes"):
            self._list(b"#notes").append(line.serial)
        elif _CORRECTION.search(bytes(line.records)):
            self._list(b"#corrections").append(line.serial)

    @property
    def unsorted(self) -> int:
        return len(self._unsorted)

    def sort_by_subject(self) -> None:
        """It costs more than all the rest of reading a line, so it waits until it is needed, or until closing."""
        for serial in self._unsorted:
            for subject in _subjects(bytes(self._line(serial).records)):
                self._list(subject).append(serial)
        del self._unsorted[:]

    def shelved(self, serial: int) -> None:
        """Every line up to this one is in the journal."""
        while len(self._held) > HELD:
            oldest = next(iter(self._held))
            if oldest > serial:
                break
            del self._held[oldest]

    def resume(self, lists: Iterable[tuple[bytes, bytes]]) -> None:
        for name, serials in lists:
            self._list(name).frombytes(serials)

    def _list(self, name: bytes) -> "array[int]":
        if name not in self.lists:
            self.lists[name] = array("q")
        return self.lists[name]

    def _line(self, serial: int) -> Line:
        return self.line_at(serial) or Line(serial, "aside", 0, message=LOST, records=msgspec.Raw(b"null"))

    def _serial_of(self, entry: int) -> int:
        place = bisect_left(self._numbers, entry)
        if place < len(self._numbers) and self._numbers[place] == entry:
            return self._entries[place]
        return _NO_SERIAL


def _subjects(records: bytes) -> set[bytes]:
    """Tables by name, and characters by their ids in quotes."""
    found = set(_PARTY.findall(records))
    for table, record_id in _RECORD.findall(records):
        subject = record_id if table in _BY_CHARACTER else table
        found.add(subject)
    for parties in _PARTIES.findall(records):
        found.update(parties.split(b","))
    found.discard(b"facts")
    return found


def _holds(in_order: "array[int]", serial: int) -> bool:
    return bisect_left(in_order, serial) != bisect_right(in_order, serial)


def _move(serial: int, source: "array[int]", target: "array[int]") -> None:
    if source and source[-1] == serial:
        target.append(source.pop())
