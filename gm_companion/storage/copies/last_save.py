"""What this computer last saved. Each has a note of its own, so a syncing folder doesn't bring another's over it."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from gm_companion.storage.disk import Unreadable, read_bytes, replace_file
from gm_companion.storage.lock import computer_name
from gm_companion.storage.migrations import format_1


def writer_name(folder: Path, journal_key: str = "") -> str:
    """It tells this laptop and folder from any other that has a copy of the campaign, and says nothing else of them."""
    return f"{zlib.crc32(os.fsencode(f'{computer_name()} {folder} {journal_key}')):08x}"


def _note(folder: Path) -> Path:
    return folder / f"saved by {writer_name(folder)}"


def read_last_save(folder: Path) -> str:
    """A file from before this mark is an older copy, put back on purpose, and not one that a crash left behind."""
    for path in (_note(folder), folder / format_1.LAST_SAVE):
        with suppress(Unreadable):
            return read_bytes(path).decode(errors="replace")
    return ""


def write_last_save(folder: Path, mark: str, *, sync: bool = False) -> None:
    replace_file(_note(folder), mark.encode(errors="replace"), sync=sync)
    (folder / format_1.LAST_SAVE).unlink(missing_ok=True)
