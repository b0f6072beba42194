"""The timeline with its buttons, as the World tab sees it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from gm_companion.rules.house import LAST_RECORDED_YEAR
from gm_companion.ui.tabs.atlas.panel import AtlasPanel
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, compact, set_tone
from gm_companion.ui.widgets.inputs import Spin
from gm_companion.world.lore import LAST_YEAR

if TYPE_CHECKING:
    from gm_companion.ui.tabs.atlas.timeline_canvas import TimelineCanvas


class TimelineView(AtlasPanel):
    year_chosen = Signal(int)  # As the campaign's present.

    def __init__(self) -> None:
        super().__init__("All history")
        self.canvas: TimelineCanvas | None = None
        self._year: int | None = None
        self._stale = True
        self.present = compact(button("The present", self._go_to_present, tip="Or End"))
        self.status = Elided()
        set_tone(self.status, "muted")
        self.year = Spin("The present year", LAST_RECORDED_YEAR, LAST_YEAR)
        tip = "The game gives no year for play. Its war began in 2371, and has gone on a long time."
        self.set_year = compact(button("Set the present", self._set_year, tip=tip))
        self.lay_out([self.present, self.year, self.set_year], self.status)

    def shows(self, entry_id: str) -> bool:
        return entry_id in self.world.entries and self.world.entries[entry_id].year is not None

    def set_present_year(self, year: int) -> None:
        if year != self._year:
            self._year = year
            self.year.setValue(year)
            self.contents_changed()

    def contents_changed(self) -> None:
        self._stale = True
        self.redraw()

    def draw_now(self) -> None:
        from gm_companion.ui.tabs.atlas.timeline_canvas import TimelineCanvas  # It needs pyqtgraph: see chart_loader.

        if self.canvas is None:
            self.canvas = TimelineCanvas(self)
            self.mount(self.canvas)
        if self._stale:
            events = self.world.dated
            self.canvas.show_events(events, self._year)
            hint = "Click an event to open it, and drag to pan."
            if any(entry.own for entry in events):
                hint += " ◆ This campaign's own."
            if any(entry.secret for entry in events):
                hint += " † Secret."
            self.status.say(hint)
        self.canvas.chosen = next((entry for entry in self.canvas.events if entry.id == self.selected), None)
        if self._to_centre:
            self.canvas.centre_on_chosen()
        self._stale = self._to_centre = False
        self.canvas.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.status.setVisible(self.height() >= px(220))

    def _set_year(self) -> None:
        self.year.interpretText()
        self.year_chosen.emit(self.year.value())

    def _go_to_present(self) -> None:
        if self.canvas:
            self.canvas.centre_on_present()
