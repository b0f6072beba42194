"""A character's wounds against the clock: each one's window, and the first aid given in it."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent

from gm_companion.campaign.moment import Moment
from gm_companion.features.chronicle.why.steps import Plot
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.chart_loader import Drawing

if TYPE_CHECKING:
    from gm_companion.ui.tabs.chronicle.wound_plot import WoundPlot

LANE = 24


class WoundChart(Drawing):
    """Keeps the plot's place in the layout until pyqtgraph has been loaded."""

    def __init__(self) -> None:
        super().__init__()
        self.shown = Plot()
        self.plot: WoundPlot | None = None
        self._moment = Moment(0, 0)
        self._layout = column()
        self.setAccessibleName("Chart of wounds, their windows and their treatments")
        self.setLayout(self._layout)

    def show_plot(self, plot: Plot, moment: Moment) -> None:
        self._moment = moment
        self.setVisible(bool(plot.spans))
        self.setFixedHeight(px(LANE) * len(plot.wounds) + px(58))
        if plot != self.shown:
            self.shown = plot
            self.redraw()
        elif self.plot:
            self.plot.move_now(moment)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def draw_now(self) -> None:
        from gm_companion.ui.tabs.chronicle.wound_plot import WoundPlot  # It loads pyqtgraph.

        if not self.shown.spans:
            return
        if self.plot is None:
            self.plot = WoundPlot()
            self._layout.addWidget(self.plot.widget)
        self.plot.draw(self.shown, self._moment, self.width())
