"""Files that only save time. One that is missing, damaged or out of date is made again from the real thing."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gm_companion import __version__
from gm_companion.storage.disk import Unreadable, read_bytes, replace_file

Kept = TypeVar("Kept")


def _seal(body: bytes | memoryview) -> bytes:
    """Another version may read the same file differently, so it starts afresh."""
    return b"%08x" % zlib.crc32(body, zlib.crc32(__version__.encode()))


def remember(path: Path, value: object) -> None:
    with suppress(OSError, ValueError, OverflowError):
        body = msgspec.msgpack.encode(value)
        path.parent.mkdir(exist_ok=True)
        replace_file(path, [_seal(body), body], sync=False)


def recall(path: Path, kind: type[Kept]) -> Kept | None:
    with suppress(Unreadable, ValueError):
        data = memoryview(read_bytes(path))
        if data[:8] == _seal(data[8:]):
            return msgspec.msgpack.decode(data[8:], type=kind)
    return None


def forget(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
