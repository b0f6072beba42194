"""Reading files within a limit, and writing so that a crash leaves the old file or the new one."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import IO, NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.file_names import fault_in_name, portable_name

if sys.platform != "win32":
    import fcntl

ON_WINDOWS = sys.platform == "win32"
_LONGEST_WINDOWS_PATH = 259  # Unless long paths have been turned on.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # Seconds.
LARGEST_FILE = 100_000_000
PIECE = 1_000_000


class Unreadable(Refusal):
    """A file that can't be opened. It has not been touched."""


class OutOfReach(Unreadable):
    """The system wouldn't give it to us just now. It may at the next try."""


class Unsaved(Refusal):
    """Something could not be written."""


def why(error: OSError | ValueError) -> str:
    if isinstance(error, UnicodeError):
        return "this computer's locale can't spell that name"
    if ON_WINDOWS and isinstance(error, OSError) and (cause := _cause_on_windows(error)):
        return cause
    return getattr(error, "strerror", None) or str(error)


def _cause_on_windows(error: OSError) -> str:
    """Its own words mislead: “Access is denied” of a file that Excel has open, and “No such file” of a long path."""
    file = error.filename2 or error.filename
    if not isinstance(file, str | Path):
        return ""
    if isinstance(error, PermissionError) and (mode := _mode_of(Path(file))) and os.path.isfile(file):
        if not mode & stat.S_IWUSR:
            return f"{Path(file).name} is read-only"
        return f"{Path(file).name} seems to be open in another program. Close it there, and try again"
    if isinstance(error, FileNotFoundError) and len(os.path.abspath(file)) > _LONGEST_WINDOWS_PATH:
        return f"Windows allows a path only {_LONGEST_WINDOWS_PATH} characters. Use a folder that is less deep"
    return ""


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > LARGEST_FILE
            # A pipe or a device gives no size, and may never end.
            data = b"" if too_large else b"".join(pieces(file, LARGEST_FILE + 1))
    except (OSError, ValueError) as error:
        raise OutOfReach(f"{path} can't be read: {why(error)}.") from None
    if too_large or len(data) > LARGEST_FILE:
        raise Unreadable(f"{path} is over {LARGEST_FILE // 1_000_000} MB, which is more than any campaign needs.")
    return data


def pieces(file: IO[bytes], most: int = 1 << 62) -> Iterator[bytes]:
    while piece := file.read(min(most, PIECE)):
        most -= len(piece)
        yield piece


def replace_file(
    path: Path, data: bytes | Iterable[bytes], *, sync: bool = True, last_look: Callable[[], None] = lambda: None
) -> None:
    """`last_look` may raise, to call it off just before the old file goes. What can be made again needs no `sync`."""
    draft = path.with_name(f".{path.name}.saving")
    _discard(draft)
    mode = _mode_of(path)
    if isinstance(data, bytes):
        data = [data]
    try:
        with draft.open("wb") as file:
            if mode is not None:
                _set_mode(draft, mode | stat.S_IWUSR)
            for piece in data:
                file.write(piece)
            file.flush()
            if sync:
                sync_to_disk(file.fileno())
        rename(draft, path, last_look)
    except Exception:
        _discard(draft)
        raise
    _set_mode(path, mode)
    if sync:
        sync_folder(path.parent)


def rename(draft: Path, path: Path, last_look: Callable[[], None]) -> None:
    """Windows refuses while a virus scanner, an indexer or a syncing folder has either, or a file in either, open."""
    for pause in _PAUSES:
        last_look()
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            time.sleep(pause)
    last_look()
    os.replace(draft, path)


def _mode_of(path: Path) -> int | None:
    with suppress(OSError):
        return stat.S_IMODE(path.stat().st_mode)
    return None


def _set_mode(path: Path, mode: int | None) -> None:
    if mode is not None:
        with suppress(OSError):  # A stick's file system has no such thing.
            path.chmod(mode)


def _discard(draft: Path) -> None:
    with suppress(OSError):
        if not draft.is_symlink():
            draft.chmod(stat.S_IRUSR | stat.S_IWUSR)  # Windows won't delete one that is read-only.
    with suppress(OSError):
        draft.unlink()


def sync_to_disk(handle: int) -> None:
    """On macOS, fsync stops at the drive's own cache, which a power cut empties."""
    if sys.platform == "darwin":
        try:
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):  # As a network drive answers.
                raise
    os.fsync(handle)


def create_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Whole or not at all, and never over an existing file."""
    try:
        require_unused(path)
        replace_file(path, data, last_look=lambda: require_unused(path))
    except (OSError, ValueError) as error:
        raise Unsaved(f"{path} can't be written: {why(error)}.") from None


def require_portable(path: Path) -> None:
    if fault := fault_in_name(path.name):
        raise Unsaved(f"“{path.name}” won't do as a file's name: {fault}. Try “{portable_name(path.name)}”.")


def require_unused(path: Path) -> None:
    """And fit to be a new file's name."""
    require_portable(path)
    if os.path.lexists(path):
        raise Unsaved(f"{path} exists already, and won't be replaced. Choose another name.")


class Signature(NamedTuple):
    """It changes when its file does."""

    modified: int
    size: int
    inode: int


def signature(path: Path) -> Signature | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Signature(status.st_mtime_ns, status.st_size, status.st_ino)


def sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows and some sticks can't, and don't need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync_to_disk(handle)
        finally:
            os.close(handle)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    return next(path for path in numbered_paths(folder, stem, suffix) if not path.exists())


def numbered_paths(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    """`Zenda.toml`, `Zenda 2.toml` and so on, with the stem mended if some system would refuse it."""
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return (folder / portable_name(f"{name}{suffix}") for name in names)
