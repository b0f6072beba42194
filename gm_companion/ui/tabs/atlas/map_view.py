"""The map with its buttons and legend, as the World tab sees it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent

from gm_companion.ui.tabs.atlas.colouring import FAITH, PEOPLE, PLAIN
from gm_companion.ui.tabs.atlas.contents import Contents
from gm_companion.ui.tabs.atlas.legend import Legend
from gm_companion.ui.tabs.atlas.panel import AtlasPanel
from gm_companion.ui.tabs.atlas.places import Places
from gm_companion.ui.tabs.atlas.projection import on_sheet
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, set_tone
from gm_companion.ui.widgets.inputs import Segments
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.world.entry import PLACE_KINDS

if TYPE_CHECKING:
    from gm_companion.ui.tabs.atlas.map_canvas import MapCanvas

_HINT = "Click a name to open it. Drag to pan, and zoom in for more names."
_EVERYTHING = "europe"
_COLOURINGS = (
    (PLAIN, PLAIN, "No colouring"),
    (PEOPLE, PEOPLE, "Colour each place by who lives or rules there, where that is known"),
    (FAITH, FAITH, "Colour each place by its faith, where that is known"),
)


class MapView(AtlasPanel):
    pinned = Signal(float, float)  # Longitude and latitude.
    pin_cancelled = Signal()

    def __init__(self) -> None:
        super().__init__("All Europe")
        self.canvas: MapCanvas | None = None
        self.pinning: str | None = None  # The name of the place whose pin is wanted.
        self._pending: tuple[float, float] | None = None
        self._places = Places(self.world)
        self._stale = False  # The canvas has yet to be given `_places`.
        self.colouring = Segments(_COLOURINGS)
        self.colouring.changed.connect(self.contents_changed)
        self.cancel = button("Cancel pin", self._cancel, tip="Esc")
        self.legend = Legend()
        self.status = Elided()
        self.lay_out([self.colouring, self.cancel], self.legend, self.status)
        self.cancel.hide()

    def shows(self, entry_id: str) -> bool:
        return entry_id == _EVERYTHING or Places(self.world).mark(entry_id) is not None

    def start_pinning(self, name: str) -> None:
        """The next click, or Enter, gives `pinned`."""
        self.pinning = name
        self._show_mode()

    def stop_pinning(self) -> None:
        was_pinning = self.pinning is not None
        self.pinning = None
        self._show_mode()
        if was_pinning and self.canvas and self.canvas.hasFocus():
            to_the_bar(self)

    def show_pending(self, position: tuple[float, float] | None) -> None:
        """The longitude and latitude of a pin that is yet to be saved."""
        self._pending = on_sheet(*position) if position else None
        if self.canvas and self.canvas.pending != self._pending:
            self.canvas.pending = self._pending
            self.canvas.refresh()

    def contents_changed(self) -> None:
        self._places = Places(self.world)
        self._stale = True
        self._say()
        self.redraw()

    def draw_now(self) -> None:
        from gm_companion.ui.tabs.atlas.map_canvas import MapCanvas  # It needs pyqtgraph: see chart_loader.

        if self.canvas is None:
            self.canvas = MapCanvas(self, Contents(self._places, self.colouring.value))
            self.canvas.picked.connect(self._pin)
            self.canvas.gathered.connect(self._explain, Qt.ConnectionType.QueuedConnection)
            self.legend.explain({"capital", "city"}, ())  # So that the map opens at the size that it will stay.
            self.mount(self.canvas)
            self._show_mode()
        if self._stale:
            self.canvas.contents = Contents(self._places, self.colouring.value)
        self._explain()
        self._stale = False
        self.canvas.pending = self._pending
        self.canvas.choose(self.selected)
        if self._to_centre and self.selected == _EVERYTHING:
            self.canvas.go_home()
        elif self._to_centre:
            self.canvas.centre_on_chosen()
        self._to_centre = False
        self._say()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._say()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.pinning is not None:
            self._cancel()
        else:
            super().keyPressEvent(event)

    def _pin(self, longitude: float, latitude: float) -> None:
        self.stop_pinning()
        self.pinned.emit(longitude, latitude)

    def _cancel(self) -> None:
        self.stop_pinning()
        self.pin_cancelled.emit()

    def _show_mode(self) -> None:
        self.cancel.setVisible(self.pinning is not None)
        if self.canvas:
            self.canvas.picking = self.pinning is not None
            if self.canvas.picking:
                self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor)
                self.canvas.setFocus()
            else:
                self.canvas.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self._say()

    def _explain(self) -> None:
        if self.canvas and self.canvas.contents.done:
            contents = self.canvas.contents
            self.legend.explain(contents.signs, (badge for each in contents.badges.values() for badge in each))

    def _say(self) -> None:
        if self.pinning is None:
            set_tone(self.status, "muted")
            words = self._about_selected()
        else:
            set_tone(self.status, "warning")
            words = f"Click where it is, or use the arrows and Enter: {self.pinning}"
        self.status.say(" ".join(words.split()))
        roomy = self.height() >= px(360)  # With large text on a small screen, hints give way to the map.
        self.status.setVisible(words != _HINT or roomy)
        self.legend.setVisible(self.colouring.value != PLAIN or roomy)

    def _about_selected(self) -> str:
        entry = self._places.entry(self.selected or "")
        if not entry or entry.id == _EVERYTHING or not (entry.kind in PLACE_KINDS or entry.position):
            return _HINT
        mark = self._places.mark(entry.id)
        if not mark and entry.position:
            return f"{entry.name} lies beyond the edge of this chart."
        if not mark:
            return f"{entry.name} has no pin on this chart."
        if mark.within:
            return f"{entry.name} is somewhere in {mark.within.name}."
        neighbours = ", ".join(other.name for other in self._places.neighbours(entry.id))
        if neighbours:
            return f"{entry.name} borders {neighbours}."
        return _HINT
