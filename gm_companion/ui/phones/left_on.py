"""The note, in a campaign's history folder, that Phones was left on, and when it was last serving."""

from contextlib import suppress
from pathlib import Path

import msgspec

from gm_companion.storage.disk import replace_file

FILE = "phones on"


class LeftOn(msgspec.Struct):
    address: str = ""
    at: int = 0  # Milliseconds of UTC.


def read_note(folder: Path) -> LeftOn | None:
    """A damaged one still says that Phones was left on, though not where or when."""
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=LeftOn)
    except OSError:
        return None
    except ValueError:
        return LeftOn()


def write_note(folder: Path, note: LeftOn) -> None:
    """A disk that won't take it won't take calls either, and the window is already saying so."""
    with suppress(OSError):
        replace_file(folder / FILE, msgspec.json.encode(note))


def erase_note(folder: Path) -> None:
    with suppress(OSError):
        (folder / FILE).unlink()
