"""The plan as a chart: a lane for each medic, against time, with each step's deadline over it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout

from gm_companion.features.triage.lanes import Lanes
from gm_companion.ui.widgets.basics import column, label
from gm_companion.ui.widgets.chart_loader import Drawing

if TYPE_CHECKING:
    from gm_companion.ui.tabs.field.plan.plot import LanesPlot

KEY = "Minutes from now · !\u00a0push · ▼\u00a0deadline · ✖\u00a0death"


class LanesChart(Drawing):
    picked = Signal(str)  # A patient's id.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chart of the plan: medics against time")
        self.shown = Lanes()
        self.plot: LanesPlot | None = None
        self._message = label(tone="muted", wrap=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages = QStackedLayout()
        layout = column(self._pages, label(KEY, tone="muted", wrap=True), spacing=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._pages.addWidget(self._message)
        self.show_lanes(Lanes())

    def show_lanes(self, lanes: Lanes) -> None:
        if lanes.names:
            self._message.setText("Drawing…")
        else:
            self._message.setText("Each medic's work is charted here, against the deadlines.")
        if lanes != self.shown:
            self.shown = lanes
            self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.plot:
            return
        point = self.plot.widget.mapFrom(self, event.position().toPoint())
        if who := self.plot.who_at(self.shown, point):
            self.picked.emit(who)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def draw_now(self) -> None:
        from gm_companion.ui.tabs.field.plan.plot import LanesPlot  # It brings pyqtgraph, which is slow to import.

        if not self.shown.names:
            self._pages.setCurrentWidget(self._message)
            return
        if self.plot is None:
            self.plot = LanesPlot()
            self._pages.addWidget(self.plot.widget)
        self.plot.draw(self.shown, self.width())
        self._pages.setCurrentWidget(self.plot.widget)
