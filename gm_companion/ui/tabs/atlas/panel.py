"""What the map's and the timeline's panels share: the buttons, and the wait for pyqtgraph."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, compact, label
from gm_companion.ui.widgets.chart_loader import Drawing
from gm_companion.ui.widgets.flow import flow
from gm_companion.world.gazetteer import Gazetteer

if TYPE_CHECKING:
    from gm_companion.ui.tabs.atlas.canvas import Canvas


class AtlasPanel(Drawing):
    """A canvas with its buttons. The canvas is made when it is first shown."""

    opened = Signal(str)  # The id of an entry that the user picked.
    menu_wanted = Signal(list, QRect)

    def __init__(self, everything: str) -> None:
        super().__init__()
        self.world = Gazetteer(())
        self.selected: str | None = None
        self._canvas: Canvas | None = None
        self._to_centre = False
        self.zoom_in = button("+", lambda: self._zoom(1), tip="Zoom in: or the wheel, + or Page Up")
        self.zoom_out = button("−", lambda: self._zoom(-1), tip="Zoom out: or the wheel, - or Page Down")
        self.whole = compact(button(everything, self._go_home, tip="Or Home"))
        for each, name in ((self.zoom_in, "Zoom in"), (self.zoom_out, "Zoom out")):
            compact(each).setFixedWidth(px(24))
            each.setAccessibleName(name)
        self._waiting = label("Drawing…", tone="muted")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._waiting.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._column = column(spacing=4)

    def show_world(self, world: Gazetteer) -> None:
        if world is not self.world:
            self.world = world
            self.contents_changed()

    def select(self, entry_id: str | None) -> None:
        """Brings it into view, unless it is selected already."""
        if entry_id != self.selected:
            self.selected = entry_id
            self._to_centre = True
            self.redraw()

    def contents_changed(self) -> None:
        raise NotImplementedError

    def lay_out(self, tools: list[QWidget], *below: QWidget) -> None:
        self._column.addLayout(flow(self.zoom_in, self.zoom_out, self.whole, *tools, spacing=4))
        self._column.addWidget(self._waiting, 1)
        for widget in below:
            self._column.addWidget(widget)
        self.setLayout(self._column)
        self._last_tool = tools[-1]

    def mount(self, canvas: "Canvas") -> None:
        """Put the canvas in place of the words that stood for it."""
        self._canvas = canvas
        self._column.replaceWidget(self._waiting, canvas)
        self._waiting.hide()
        canvas.opened.connect(self._open)
        canvas.menu_wanted.connect(self.menu_wanted)
        canvas.show()
        self._column.activate()
        canvas.go_home()
        QWidget.setTabOrder(self._last_tool, canvas)

    def _open(self, entry_id: str) -> None:
        self.selected = entry_id
        self._to_centre = False  # Nothing moves from under the pointer.
        self.redraw()
        self.opened.emit(entry_id)

    def _zoom(self, way: int) -> None:
        if self._canvas:
            self._canvas.leap(way)

    def _go_home(self) -> None:
        if self._canvas:
            self._canvas.go_home()
