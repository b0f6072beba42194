"""The axes and the data of a chart of chances. Importing this imports pyqtgraph."""

import math
from collections.abc import Sequence
from itertools import cycle

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QSizePolicy

from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.chart_data import LINE_STYLES, Bars, Lines

_AXIS_WIDTH = 38
_MOST_NAMED_TICKS = 12  # More than this are steps in a sequence, and can be thinned out.


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self._small = QFont()
        self._room = 0
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.disableAutoRange()
        for widget in (self, self.viewport()):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # The wheel scrolls the page.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.getAxis("left").setZValue(-1000)  # Its grid lines go behind the data.
        self.showGrid(y=True, alpha=0.6)

    def start_afresh(self, font: QFont, width: int) -> None:
        """`width` is what it will be given, which it doesn't know until it has been shown."""
        self._small = font
        self._room = width
        theme = colours()
        self.clear()
        self.setBackground(theme.base)
        self.getAxis("left").setWidth(px(_AXIS_WIDTH))
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(theme.line)
            axis.setTextPen(theme.text)
            axis.setStyle(tickFont=font, tickLength=0, tickTextOffset=3, hideOverlappingLabels=False)

    def draw_bars(self, bars: Bars) -> None:
        theme = colours()
        heights = [100 * chance for chance in bars.chances]
        tallest = max(1.0, max(heights, default=0))
        step = next((step for step in (1, 2, 5, 10) if tallest <= 4 * step), 25)
        headroom = 1.25 if bars.labels else 1.1
        self._set_y_axis(0, tallest * headroom, step)
        self._set_x_axis(bars.xs, bars.labels or [str(abs(x)) for x in bars.xs])
        if heights:
            brushes = [getattr(theme, tone) for tone in bars.tones]
            self.addItem(pg.BarGraphItem(x=bars.xs, height=heights, width=0.8, brushes=brushes, pen=pg.mkPen(None)))
        if bars.labels:
            for x, height in zip(bars.xs, heights, strict=True):
                figure = pg.TextItem(_percent(height), color=theme.text, anchor=(0.5, 0.85))
                figure.setFont(self._small)
                figure.setPos(x, height)
                self.addItem(figure)

    def draw_lines(self, lines: Lines) -> None:
        theme = colours()
        count = max(map(len, lines.series.values()), default=0)
        names = lines.ticks or [str(index) for index in range(count)]
        self._set_y_axis(-9, 109, 25)  # Room for a ring around 0% or 100%.
        self._set_x_axis(range(len(names)), names)
        size = px(7 if count <= 25 else 4)
        for chances, (tone, symbol, _) in zip(lines.series.values(), cycle(LINE_STYLES)):
            colour = getattr(theme, tone)
            xs = list(range(len(chances)))
            ys = [100 * chance for chance in chances]
            self.addItem(pg.PlotCurveItem(xs, ys, pen=pg.mkPen(colour, width=1.5), antialias=True))
            self.addItem(pg.ScatterPlotItem(xs, ys, symbol=symbol, size=size, pen=colour, brush=colour))
        if lines.mark:
            name, index = lines.mark
            y = 100 * lines.series[name][index]
            self.addItem(pg.ScatterPlotItem([index], [y], size=px(15), pen=pg.mkPen(theme.text, width=2), brush=None))

    def _set_y_axis(self, low: float, high: float, step: int) -> None:
        levels = range(0, min(100, int(high * 0.96)) + 1, step)
        self.setYRange(low, high, padding=0)
        self.getAxis("left").setTicks([[(level, f"{level}%") for level in levels]])

    def _set_x_axis(self, xs: Sequence[int], names: Sequence[str]) -> None:
        """Names that would collide are set on two rows if they are few, and thinned out if they are many."""
        metrics = QFontMetrics(self._small)
        margin = max(0.7, len(xs) * 0.04)
        low = min(xs, default=0) - margin
        high = max(xs, default=0) + margin
        slot = (self._room - px(_AXIS_WIDTH)) / (high - low)
        widest = max((metrics.size(0, name).width() for name in names), default=0) + 4
        ticks = list(zip(xs, names, strict=True))
        if widest > slot and len(ticks) > _MOST_NAMED_TICKS:
            stride = math.ceil((min(widest, px(80)) + 4) / slot)
            ticks = [(x, self._fitted(name, stride * slot)) for x, name in ticks if x % stride == 0]
        elif widest > slot and not any("\n" in name for name in names):
            rows = ("", "\n")  # Every other name drops a line.
            room = min(2 * slot, px(140))
            ticks = [(x, rows[x % 2] + self._fitted(name, room)) for x, name in ticks]
            # The last name has no neighbour's room to spread into.
            high += max(0, (metrics.size(0, ticks[-1][1]).width() / 2 + 4) / slot - margin)
        else:
            ticks = [(x, self._fitted(name, slot)) for x, name in ticks]
        axis = self.getAxis("bottom")
        axis.setTicks([ticks])
        axis.setHeight(max((name.count("\n") + 1 for _, name in ticks), default=1) * metrics.height() + 5)
        self.setXRange(low, high, padding=0)

    def _fitted(self, text: str, width: float) -> str:
        metrics = QFontMetrics(self._small)
        return "\n".join(
            metrics.elidedText(line, Qt.TextElideMode.ElideRight, int(width) - 2) for line in text.split("\n")
        )


def _percent(value: float) -> str:
    """Rounding must not make a long shot look impossible, or a near thing certain."""
    if 0 < value < 1:
        return "<1%"
    if 99 < value < 100 - 1e-9:
        return ">99%"
    return f"{value:.0f}%"
