"""The drive that a campaign is on, which may be a stick that has been pulled out."""

import os
from contextlib import suppress
from pathlib import Path

from gm_companion.storage.disk import Unsaved


def _device(folder: Path) -> int | None:
    with suppress(OSError):
        return folder.stat().st_dev
    return None


class Drive:
    def __init__(self, file: Path, history: Path) -> None:
        self._file = file
        self._history = history
        self._device = _device(file.parent)

    def require(self) -> None:
        """Where a stick was, there may be an empty folder of the computer's own, which must not be written to."""
        device = _device(self._file.parent)
        has_the_campaign = os.path.exists(self._file) or os.path.exists(self._history)
        if device != self._device and not has_the_campaign:
            raise Unsaved(f"{self._file.parent} has gone: was its drive pulled out, or the folder moved?")
        self._device = device
