"""The journal: a line for each change, synced before the change is acknowledged."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from gm_companion.campaign.history import Line
from gm_companion.storage.files import Unreadable, replace_file, why


class Heading(msgspec.Struct, frozen=True):
    """The first line: whose journal this is, and the mark that the campaign file had when it began."""

    campaign: str
    since: str
    name: str = ""


_LINES, _HEADINGS = msgspec.json.Decoder(Line), msgspec.json.Decoder(Heading)


def _framed(item: Line | Heading) -> bytes:
    body = msgspec.json.encode(item)
    return b"%08x %b\n" % (zlib.crc32(body), body)


def mark_of(line: Line) -> str:
    """Names one line of one journal, so that copies of a campaign that went separate ways are told apart."""
    return f"{line.serial}:{_framed(line)[:8].decode()}"


def serial_of(mark: str) -> int:
    number = mark.partition(":")[0]
    return int(number) if number.isdecimal() and len(number) < 12 else 0


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.heading: Heading | None = None
        self.lines: list[Line] = []
        self.damaged: list[int] = []  # Line numbers.
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            data = b""
        except OSError as error:
            raise Unreadable(f"{path} can't be read: {why(error)}.") from None
        *rows, torn = data.split(b"\n")
        self.size, self.torn = len(data), bool(torn)
        for number, row in enumerate(rows, 1):
            self._read(number, row.removesuffix(b"\r"))

    def _read(self, number: int, row: bytes) -> None:
        body = row[9:]
        if row[:8] == b"%08x" % zlib.crc32(body):
            with suppress(msgspec.DecodeError):
                if number == 1:
                    self.heading = _HEADINGS.decode(body)
                else:
                    self.lines.append(_LINES.decode(body))
                return
        self.damaged.append(number)

    def included_in(self, campaign_id: str, mark: str) -> int | None:
        """How many lines a file with this id and mark includes; None if this is not its journal."""
        if not campaign_id or (self.heading and self.heading.campaign != campaign_id):
            return None
        serial = serial_of(mark)
        count = len(self.lines)
        while count and self.lines[count - 1].serial > serial:
            count -= 1
        if count and self.lines[count - 1].serial == serial:
            return count if mark_of(self.lines[count - 1]) == mark else None
        its_own_line_is_lost = self.heading and self.damaged and serial > serial_of(self.heading.since)
        return count if its_own_line_is_lost or (self.heading and self.heading.since == mark) else None

    @property
    def last_entry(self) -> int:
        return max((line.entry for line in self.lines), default=0)

    def rewrite(self, heading: Heading, lines: list[Line]) -> None:
        data = _framed(heading) + b"".join(map(_framed, lines))
        replace_file(self.path, data)
        self.heading, self.lines, self.damaged, self.size, self.torn = heading, lines, [], len(data), False

    def append(self, line: Line) -> None:
        """All of it is on disk when this returns; if it raises, none of it counts."""
        data = _framed(line)
        with self.path.open("r+b", buffering=0) as file:
            try:
                file.seek(self.size)
                if file.write(data) != len(data):
                    raise OSError("the disk is full")
                file.truncate()
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(self.size)
                raise
        self.size += len(data)
        self.lines.append(line)
