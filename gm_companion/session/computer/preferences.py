"""What belongs to this computer and not to a campaign: recent files, the mute, the looks and the layout."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_data_path, user_documents_path

from gm_companion.resources import FROZEN
from gm_companion.storage.disk import replace_file

MOST_RECENT = 10


def _own_folder() -> Path | None:
    """One that was asked for, or the `portable` folder beside a self-contained app."""
    if chosen := os.environ.get("GM_COMPANION_HOME"):
        return Path(chosen)
    if not FROZEN:
        return None
    depth = 3 if sys.platform == "darwin" else 0  # There the program is inside a bundle.
    portable = Path(sys.executable).resolve().parents[depth] / "portable"
    return portable if portable.is_dir() else None


def home() -> Path:
    """Holds the preferences, the log and the sample events."""
    return _own_folder() or user_data_path("gm-companion", appauthor=False)


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the user says otherwise."""
    if own := _own_folder():
        return own / "campaigns"
    return user_documents_path() / "GM Companion"


def translocation_warning() -> str:
    """macOS runs a downloaded app from a hidden copy, with nothing beside it, until the Finder has moved the app."""
    if not FROZEN or "AppTranslocation" not in Path(sys.executable).parts or _own_folder():
        return ""
    return (
        "Campaigns will be kept on this Mac, not on a stick: macOS is running a hidden copy of the app, which can't "
        "see a “portable” folder. To use yours, quit, drag the app into that folder and out again, and start it. "
        "If you have none, drag the app to Applications."
    )


def _as_stored(path: Path) -> str:
    """A stick is mounted somewhere else each time, so what lies in its folder is named from there."""
    here = home().resolve()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else str(path)


class Preferences(msgspec.Struct):
    """None of it is worth stopping for, so failing to read or write it is passed over."""

    recent: list[str] = msgspec.field(default_factory=list)
    muted: bool = False
    night: bool = False  # Before there were more than two themes.
    theme: str = ""
    text_size: int = 100
    tab: str = ""
    geometry: str = ""  # Qt's own record of the window's place, in base 64.

    @classmethod
    def load(cls) -> "Preferences":
        try:
            found = msgspec.json.decode((home() / "preferences.json").read_bytes(), type=cls)
        except (OSError, ValueError):
            return cls()
        found.recent = [str(home().resolve() / path) for path in found.recent]
        return found

    def save(self) -> None:
        with suppress(OSError, ValueError):
            home().mkdir(parents=True, exist_ok=True)
            stored = msgspec.structs.replace(self, recent=[_as_stored(Path(path)) for path in self.recent])
            replace_file(home().resolve() / "preferences.json", msgspec.json.encode(stored))

    def opened(self, path: Path) -> None:
        others = [other for other in self.recent if other != str(path)]
        self.recent = [str(path), *others][:MOST_RECENT]
        self.save()
