"""One writer at a time. The system drops the lock with the process, so a crash leaves nothing to clear."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from gm_companion.storage.disk import Unsaved, signature


class Locked(Unsaved):
    """Somebody else has the campaign."""


def _take(path: Path) -> int | None:
    """Gives a handle that holds the lock until it is closed, or None if somebody else has it."""
    handle = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        # The system's own calls: the filelock library, which makes the same ones, takes 50 ms to import.
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(handle)
        if isinstance(error, BlockingIOError | PermissionError):
            return None
        raise
    return handle


def computer_name() -> str:
    if sys.platform == "win32":
        return os.environ.get("COMPUTERNAME", "this computer")
    return os.uname().nodename


def locked(folder: Path, campaign_name: str) -> Locked:
    other = "another program"
    with suppress(OSError), (folder / "holder").open(encoding="utf-8", errors="replace") as note:
        other = note.read(200) or other
    return Locked(f"{campaign_name} is open in {other}. It can be read from here, but not changed.")


def is_free(folder: Path) -> bool:
    with suppress(OSError):
        if (handle := _take(folder / "lock")) is None:
            return False
        os.close(handle)
    return True  # Taking it will say what is wrong.


class WriterLock:
    def __init__(self, folder: Path, campaign_name: str, holder: str, patience: float) -> None:
        self._path, give_up = folder / "lock", time.monotonic() + patience
        while (handle := _take(self._path)) is None:
            if time.monotonic() > give_up:
                raise locked(folder, campaign_name)
            time.sleep(0.01)
        self._handle: int | None = handle
        self._signature = signature(self._path)
        with suppress(OSError):
            note = f"{holder} (process {os.getpid()} on {computer_name()}, since {time.strftime('%H:%M')})"
            (folder / "holder").write_text(note, "utf-8", "replace")

    @property
    def holds(self) -> bool:
        """Not once its file has been deleted, or has gone with its drive."""
        return (found := signature(self._path)) is not None and found[2] == (self._signature or found)[2]

    def release(self) -> None:
        handle, self._handle = self._handle, None
        if handle is not None:
            with suppress(OSError):
                os.close(handle)
