"""What this laptop last saved. Each keeps it under its own name, so a syncing folder brings no other's over it."""

import os
import platform
import zlib
from contextlib import suppress
from pathlib import Path

from gm_companion.storage.disk import Unreadable, read_bytes, replace_file
from gm_companion.storage.migrations import format_1


def writer_name(folder: Path, journal_key: str) -> str:
    """It tells this laptop and folder from any other that has a copy of the campaign, and says nothing else of them."""
    return f"{zlib.crc32(os.fsencode(f'{platform.node()} {folder} {journal_key}')):08x}"


def laptop_name(folder: Path) -> str:
    """The same, for whatever outlasts a journal."""
    return writer_name(folder, "")


def _note(folder: Path) -> Path:
    return folder / f"saved by {laptop_name(folder)}"


def read_last_save(folder: Path) -> str:
    """A file from before this mark is an older copy, put back on purpose, and not one that a crash left behind."""
    for path in (_note(folder), folder / format_1.LAST_SAVE):
        with suppress(Unreadable):
            return read_bytes(path).decode(errors="replace")
    return ""


def write_last_save(folder: Path, mark: str, *, sync: bool = False) -> None:
    replace_file(_note(folder), mark.encode(errors="replace"), sync=sync)
    (folder / format_1.LAST_SAVE).unlink(missing_ok=True)


def kept_copy(folder: Path) -> Path:
    """The file as it was last saved or received. With the journal, it says what any file in its place has changed."""
    return folder / f"file as {laptop_name(folder)} had it.toml"


def keep_copy(folder: Path, data: bytes) -> None:
    """A backup can stand in for it, so it is worth neither a sync nor a refusal."""
    with suppress(Unreadable):
        if read_bytes(kept_copy(folder)) == data:
            return
    with suppress(OSError):
        replace_file(kept_copy(folder), data, sync=False)
