"""What belongs to this computer and not to a campaign: recent files, the mute, the looks and the layout."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_data_path, user_documents_path

from gm_companion.storage.files import replace_file

MOST_RECENT = 10


def home() -> Path:
    """Holds the preferences, the log and the sample events."""
    return Path(os.environ.get("GM_COMPANION_HOME") or user_data_path("gm-companion", appauthor=False))


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the user says otherwise."""
    return home() / "campaigns" if os.environ.get("GM_COMPANION_HOME") else user_documents_path() / "GM Companion"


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
            return msgspec.json.decode((home() / "preferences.json").read_bytes(), type=cls)
        except (OSError, ValueError):
            return cls()

    def save(self) -> None:
        with suppress(OSError, ValueError):
            home().mkdir(parents=True, exist_ok=True)
            replace_file(home() / "preferences.json", msgspec.json.encode(self))

    def opened(self, path: Path) -> None:
        self.recent = [str(path), *(other for other in self.recent if other != str(path))][:MOST_RECENT]
        self.save()
