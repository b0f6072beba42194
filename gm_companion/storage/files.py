"""Reading files within a limit, and writing so that a crash leaves the old file or the new one."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from gm_companion.rules.refusal import Refusal

LARGEST_FILE = 100_000_000
PIECE = 1_000_000


class Unreadable(Refusal):
    """A file that can't be opened. It has not been touched."""


class Unsaved(Refusal):
    """Something could not be written."""


def why(error: OSError | ValueError) -> str:
    if isinstance(error, UnicodeError):
        return "this computer's locale can't spell that name"
    return getattr(error, "strerror", None) or str(error)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > LARGEST_FILE
            # A pipe or a device gives no size, and may never end.
            data = b"" if too_large else b"".join(islice(pieces(file), LARGEST_FILE // PIECE + 1))
    except (OSError, ValueError) as error:
        raise Unreadable(f"{path} can't be read: {why(error)}.") from None
    if too_large or len(data) > LARGEST_FILE:
        raise Unreadable(f"{path} is over {LARGEST_FILE // 1_000_000} MB, which is more than any campaign needs.")
    return data


def pieces(file: BinaryIO, most: int = 1 << 62) -> Iterator[bytes]:
    while most and (piece := file.read(min(most, PIECE))):
        most -= len(piece)
        yield piece


def replace_file(
    path: Path, data: bytes | Iterable[bytes], *, sync: bool = True, last_look: Callable[[], None] = lambda: None
) -> None:
    """`last_look` may raise, to call it off just before the old file goes. What can be made again needs no `sync`."""
    draft = path.with_name(f".{path.name}.saving")
    try:
        with draft.open("wb") as file:
            for piece in [data] if isinstance(data, bytes) else data:
                file.write(piece)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(path.stat().st_mode & 0o777)
        last_look()
        os.replace(draft, path)
    except Exception:
        with suppress(OSError):
            draft.unlink()
        raise
    if sync:
        sync_folder(path.parent)


def create_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Whole or not at all, and never over an existing file."""
    try:
        require_unused(path)
        replace_file(path, data, last_look=lambda: require_unused(path))
    except (OSError, ValueError) as error:
        raise Unsaved(f"{path} can't be written: {why(error)}.") from None


def require_unused(path: Path) -> None:
    if os.path.lexists(path):
        raise Unsaved(f"{path} exists already, and won't be replaced. Choose another name.")


def signature(path: Path) -> tuple[int, int, int] | None:
    """Changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows and some sticks can't, and don't need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    number = 1
    while (path := folder / f"{stem}{f' {number}' if number > 1 else ''}{suffix}").exists():
        number += 1
    return path
