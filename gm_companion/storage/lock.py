"""One writer at a time. The system drops the lock with the process, so a crash leaves nothing to clear."""

import os
import platform
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gm_companion.storage.disk import Unsaved, signature

_LOCK = "lock"
_HOLDER = "holder"  # A note of who has it, for whoever is refused.


class Locked(Unsaved):
    """Somebody else has the campaign."""


def locked(folder: Path, campaign_name: str) -> Locked:
    other = "another program"
    with suppress(OSError), (folder / _HOLDER).open(encoding="utf-8", errors="replace") as note:
        other = note.read(200) or other
    return Locked(f"{campaign_name} is open in {other}. It can be read from here, but not changed.")


def is_free(folder: Path) -> bool:
    if not folder.is_dir():  # Trying the lock would make the folder.
        return True
    try:
        with FileLock(folder / _LOCK, timeout=0):
            return True
    except Timeout:
        return False
    except OSError:
        return True  # Taking it will say what is wrong.


class WriterLock:
    def __init__(self, folder: Path, campaign_name: str, holder: str, patience: float) -> None:
        """`patience` is in seconds."""
        self._path = folder / _LOCK
        self._lock = FileLock(self._path, thread_local=False)
        try:
            self._lock.acquire(timeout=patience, poll_interval=0.01)
        except Timeout:
            raise locked(folder, campaign_name) from None
        self._taken = signature(self._path)
        with suppress(OSError):
            note = f"{holder} (process {os.getpid()} on {platform.node()}, since {time.strftime('%H:%M')})"
            (folder / _HOLDER).write_text(note, "utf-8", "replace")

    @property
    def holds(self) -> bool:
        """Not once its file has been deleted, or has gone with its drive."""
        found = signature(self._path)
        if found is None:
            return False
        return self._taken is None or found.inode == self._taken.inode

    def release(self) -> None:
        with suppress(OSError):
            self._lock.release()
