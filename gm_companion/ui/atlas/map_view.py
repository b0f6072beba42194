"""The map, as the World tab sees it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.ui.widgets import column, label
from gm_companion.world.gazetteer import Gazetteer


class MapView(QWidget):
    opened = Signal(str)
    pinned = Signal(float, float)
    pin_cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.selected: str | None = None
        self.setLayout(column(label("Drawing…", tone="muted")))

    def show_world(self, world: Gazetteer) -> None:
        self._world = world

    def select(self, entry_id: str | None) -> None:
        self.selected = entry_id

    def shows(self, entry_id: str) -> bool:
        return entry_id in self._world.entries

    def start_pinning(self, name: str) -> None:
        self.pinning: str | None = name

    def stop_pinning(self) -> None:
        self.pinning = None
