"""The timeline, as the World tab sees it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.ui.widgets import column, label
from gm_companion.world.gazetteer import Gazetteer


class TimelineView(QWidget):
    opened = Signal(str)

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

    def set_present_year(self, year: int) -> None:
        self._year = year
