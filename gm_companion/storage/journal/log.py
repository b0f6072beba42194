"""The journal: a line for each change, synced before the change is acknowledged.

A long one is opened from an index of it, and its older lines are read only when somebody asks for them.
"""

import os
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple, TypeVar

import msgspec

from gm_companion.campaign.history import LAST_ENTRY, History, Line
from gm_companion.storage.cache import forget, recall, remember
from gm_companion.storage.disk import (
    LARGEST_FILE,
    OutOfReach,
    Signature,
    Unreadable,
    pieces,
    replace_file,
    signature,
    sync_to_disk,
    why,
)
from gm_companion.storage.migrations import format_1_lines

LARGEST_JOURNAL = 2_000_000_000
LONGEST_LINE = LARGEST_FILE
WORTH_INDEXING = 500  # Lines, or as many thousands of bytes. Fewer are read in a few milliseconds.
MOST_DAMAGE = 1000
PAGE = 32  # Lines that are read together.
PAGES_KEPT = 64
LARGEST_PAGE = 64_000  # Bytes.


class JournalUnreadable(Unreadable):
    """The fault is in the journal itself."""


class JournalOutOfReach(JournalUnreadable, OutOfReach):
    pass


class Heading(msgspec.Struct, frozen=True):
    """The first line: whose journal this is, and the mark that the campaign file had when it began."""

    campaign: str
    since: str
    name: str = ""
    entries: Annotated[int, msgspec.Meta(ge=0, le=LAST_ENTRY)] = 0  # Numbers used before it began.
    key: str = ""  # Random, and new whenever lines are set aside, so that no writer gives two lines one number.
    written_by: dict[str, str] = {}  # How far the campaign file had got when it began.


class _Indexed(NamedTuple):
    """How much of the journal the index covers."""

    lines: int = 0
    size: int = 0
    checksum: int = 0


class _Index(msgspec.Struct):
    """What reading the journal's first `size` bytes came to."""

    size: int
    checksum: int
    heading: Heading
    serials: bytes
    places: bytes
    lists: list[tuple[bytes, bytes]]
    undone: set[int]
    last_entry: int


Row = TypeVar("Row")


def framed(item: msgspec.Struct) -> bytes:
    """One row of the file: a checksum, and the item as JSON."""
    body = msgspec.json.encode(item)
    return b"%08x %b\n" % (zlib.crc32(body), body)


def unframed(row: bytes, kind: type[Row]) -> Row | None:
    """None if it is damaged."""
    body = row[9:].rstrip(b"\r\n")
    if row[:8] != b"%08x" % zlib.crc32(body):
        return None
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError):
        return None


def line_of(row: bytes) -> Line | None:
    line = unframed(row, Line)
    return format_1_lines.upgraded_line(line, checksum=row[:8]) if line else None


def mark_of(line: Line) -> str:
    """Names one line of one journal, so that copies of a campaign that went separate ways are told apart."""
    return line.first_mark or f"{line.serial}:{framed(line)[:8].decode()}"


def serial_of(mark: str) -> int:
    number = mark.partition(":")[0]
    return int(number) if number.isdecimal() and len(number) < 12 else 0


def _checksum_of(file: BinaryIO, size: int) -> int:
    checksum = 0
    for piece in pieces(file, size):
        checksum = zlib.crc32(piece, checksum)
    return checksum


def index_of(journal: Path) -> Path:
    return journal.parent / "cache" / f"{journal.stem}.index"


def _first_bytes(path: Path, size: int, checksum: int) -> Iterator[bytes]:
    found = 0
    try:
        with path.open("rb") as file:
            for piece in pieces(file, size):
                found = zlib.crc32(piece, found)
                yield piece
    except OSError as error:
        raise JournalOutOfReach(f"{path} can't be read: {why(error)}.") from None
    if found != checksum:
        raise JournalOutOfReach(f"{path} doesn't read back as it was written.")


class Journal:
    def __init__(self, path: Path, *, indexed: bool = True) -> None:
        self.path = path
        self._index = index_of(path)
        self._untouched = self._index.with_suffix(".seen")  # While the journal is as this says, the index holds.
        self._begin()
        self.history = History(self.line_if_there)  # Of every line that could be read.
        try:
            with path.open("rb") as file:
                if os.fstat(file.fileno()).st_size > LARGEST_JOURNAL:
                    raise JournalUnreadable(
                        f"{path} is over {LARGEST_JOURNAL // 10**9} GB. Move it elsewhere: the campaign opens without."
                    )
                if indexed:
                    self._resume(file)
                self._read(file)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            raise JournalOutOfReach(f"{path} can't be read: {why(error)}.") from None

    def _begin(self) -> None:
        self.heading: Heading | None = None
        self.serials = array("q")
        self._places = array("q")  # Where in the file each of those starts.
        self.damaged: list[int] = []  # Line numbers.
        self.torn = b""  # What follows the last whole line.
        self.size = self._checksum = 0
        self.spoilt = False  # A line that was sound when it was indexed no longer is.
        self.unended = False  # The last line is sound, but lacks its newline.
        self._indexed = _Indexed()
        self._pages: dict[int, dict[int, Line]] = {}

    def _resume(self, file: BinaryIO) -> None:
        """Start from the index, if it is of this journal."""
        index = recall(self._index, _Index)
        if not index:
            return
        seen = recall(self._untouched, tuple[Signature, int, int])
        # It has been touched after a crash or a copy, or while another window has it.
        is_untouched = seen == (signature(self.path), index.size, index.checksum)
        if not is_untouched and _checksum_of(file, index.size) != index.checksum:
            return
        self.heading = index.heading
        self.size = index.size
        self._checksum = index.checksum
        self.serials.frombytes(index.serials)
        self._places.frombytes(index.places)
        self._indexed = _Indexed(len(self.serials), index.size, index.checksum)
        self.history.resume(index.lists)
        self.history.undone = index.undone
        self.history.last_entry = index.last_entry
        self.history.serial = self.last_serial

    def _read(self, file: BinaryIO) -> None:
        file.seek(self.size)
        number = len(self.serials) + bool(self.heading)
        while row := file.readline(LONGEST_LINE):
            number += 1
            item = unframed(row, Heading) if number == 1 else line_of(row)
            ended = row.endswith(b"\n")
            if isinstance(item, Heading):
                self.heading = item
                self.history.last_entry = item.entries
            elif item and item.serial > self.last_serial:
                self.serials.append(item.serial)
                self._places.append(self.size)
                self.history.add(item, hold=False)
            elif not ended and len(row) < LONGEST_LINE:
                self.torn = row
                return
            elif len(self.damaged) < MOST_DAMAGE:
                self.damaged.append(number)
            self._count(row)
            if item and not ended:
                return

    def _count(self, data: bytes) -> None:
        """These bytes are the next of the file."""
        self.size += len(data)
        self._checksum = zlib.crc32(data, self._checksum)
        self.unended = not data.endswith(b"\n")

    @property
    def last_serial(self) -> int:
        return self.serials[-1] if self.serials else 0

    def line_if_there(self, serial: int) -> Line | None:
        """For showing: a drive that has gone takes its lines with it."""
        try:
            return self.line(serial)
        except OutOfReach:
            return None

    def line(self, serial: int) -> Line | None:
        """Raises if it can't be read just now, since whoever recovers a campaign must not take that for no line."""
        place = bisect_left(self.serials, serial)
        if place == len(self.serials) or self.serials[place] != serial:
            return None
        if line := self._pages.get(place // PAGE, {}).get(serial):
            return line
        # With its neighbours, since lines are mostly wanted in runs, unless one of them is a long one.
        first = place - place % PAGE
        last = min(first + PAGE, len(self.serials))
        if self._place(last) - self._place(first) > LARGEST_PAGE:
            first = place
            last = place + 1
        try:
            with self.path.open("rb") as file:
                file.seek(self._place(first))
                rows = file.read(self._place(last) - self._place(first)).split(b"\n")
        except OSError as error:
            raise JournalOutOfReach(f"{self.path} can't be read: {why(error)}.") from None
        page = {line.serial: line for line in map(line_of, rows) if line}
        if len(self._pages) >= PAGES_KEPT:
            del self._pages[next(iter(self._pages))]
        self._pages[place // PAGE] = page
        self.spoilt |= serial not in page
        return page.get(serial)

    def _place(self, position: int) -> int:
        return self._places[position] if position < len(self._places) else self.size

    def lines(self, after: int = 0, until: int = 10**12) -> Iterator[Line]:
        serials = self.serials[bisect_right(self.serials, after) : bisect_right(self.serials, until)]
        return filter(None, map(self.line, serials))

    def bytes_so_far(self) -> Iterator[bytes]:
        """Another thread may take them while lines are added. It raises in the end if they aren't what we wrote."""
        return _first_bytes(self.path, self.size, self._checksum)

    def belongs_to(self, campaign_id: str, mark: str, writer: str) -> bool:
        """It is the journal of a file with this id, whose last line had this mark and writer."""
        if not campaign_id or (self.heading and self.heading.campaign != campaign_id):
            return False
        serial = serial_of(mark)
        if line := self.line(serial):
            return mark_of(line) == mark
        if not self.heading:
            return False
        if self.heading.since == mark:
            return True
        # Its own line may be the one that is lost.
        place = bisect_left(self.serials, serial)
        neighbours = [line for line in map(self.line, self.serials[max(0, place - 1) : place + 1]) if line]
        same_writer = not neighbours or any(line.by == writer for line in neighbours)
        return bool(self.damaged or self.torn) and serial > serial_of(self.heading.since) and same_writer

    def is_as_we_left_it(self) -> bool:
        """The file has all that we read and wrote, and then no more than some of a line that we know to be torn."""
        try:
            with self.path.open("rb") as file:
                is_intact = _checksum_of(file, self.size) == self._checksum
                return is_intact and self.torn.startswith(file.read(len(self.torn) + 1))
        except FileNotFoundError:
            return self.size == 0

    def rewrite(self, heading: Heading, lines: Iterable[Line]) -> None:
        serials = array("q")
        places = array("q")
        first = framed(heading)
        size = len(first)
        checksum = zlib.crc32(first)

        def rows() -> Iterator[bytes]:
            nonlocal size, checksum
            yield first
            for line in lines:
                row = framed(line)
                serials.append(line.serial)
                places.append(size)
                size += len(row)
                checksum = zlib.crc32(row, checksum)
                yield row

        replace_file(self.path, rows())
        self._begin()
        self.heading = heading
        self.serials = serials
        self._places = places
        self.size = size
        self._checksum = checksum
        forget(self._index)

    def append(self, *lines: Line) -> None:
        """All of it is on disk when this returns; if it raises, none of it counts unless the error says so."""
        newline = b"\n" if self.unended else b""
        rows = list(map(framed, lines))
        data = b"".join([newline, *rows])
        if self.size + len(data) > LARGEST_JOURNAL or len(data) >= LONGEST_LINE:
            raise OSError("it would grow past its limit")
        self.write_end(data)
        place = self.size + len(newline)
        for line, row in zip(lines, rows, strict=True):
            self.serials.append(line.serial)
            self._places.append(place)
            place += len(row)
        self._count(data)

    def write_end(self, data: bytes) -> None:
        """In place of whatever follows the last whole line."""
        with self.path.open("r+b", buffering=0) as file:
            try:
                file.seek(self.size)
                self.torn = data  # If it can be neither finished nor taken back, we know it for our own.
                if file.write(data) != len(data):
                    raise OSError("the disk is full")
                file.truncate()
                sync_to_disk(file.fileno())
            except OSError as error:
                try:
                    file.truncate(self.size)
                except OSError:
                    raise OSError(
                        f"{why(error)}. Part or all of it may be there: look once the disk is mended"
                    ) from None
                self.torn = b""
                raise
        self.torn = b""

    def keep_index(self, history: History, *, closing: bool) -> None:
        """For the writer, when `history` has just the lines that are here."""
        grown = max(len(self.serials) - self._indexed.lines, (self.size - self._indexed.size) // 1000)
        if closing:
            grown = max(grown, history.unsorted)
        if self.heading and grown >= WORTH_INDEXING and not (self.damaged or self.unended):
            if closing:
                history.sort_by_subject()
            lists = [(name, serials.tobytes()) for name, serials in history.lists.items()]
            parts = self.serials.tobytes(), self._places.tobytes(), lists, history.undone, history.last_entry
            remember(self._index, _Index(self.size, self._checksum, self.heading, *parts))
            self._indexed = _Indexed(len(self.serials), self.size, self._checksum)
        if self.spoilt:  # The next opening reads it all, and reports the damage.
            forget(self._index)
        elif self._indexed.lines:
            remember(self._untouched, (signature(self.path), self._indexed.size, self._indexed.checksum))
