"""One writer at a time. The system drops the lock with the process, so a crash leaves nothing to clear."""

import os
from contextlib import suppress
from pathlib import Path

from gm_companion.storage.files import Unsaved


class Locked(Unsaved):
    """Somebody else has the campaign."""


class WriterLock:
    def __init__(self, folder: Path, campaign_name: str, holder: str) -> None:
        from filelock import FileLock, Timeout  # Queries take no lock, and needn't wait for this import.

        self._lock = FileLock(folder / "lock", timeout=0.2, thread_local=False)
        note = folder / "holder"
        try:
            self._lock.acquire()
        except Timeout:
            other = "another program"
            with suppress(OSError):
                other = note.read_text("utf-8", "replace") or other
            raise Locked(f"{campaign_name} is open in {other}. It can be read from here, but not changed.") from None
        with suppress(OSError):
            note.write_text(f"{holder} (process {os.getpid()})", "utf-8")

    def release(self) -> None:
        self._lock.release()
