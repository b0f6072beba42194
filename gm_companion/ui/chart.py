"""A small plot of chances.

Only the axes and the data are pyqtgraph's. It reads titles and legends as HTML, so those are ordinary labels.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStackedLayout

from gm_companion.ui.easel import Drawing, easel
from gm_companion.ui.theme import colours
from gm_companion.ui.widgets import Elided, column, label

# A tone, pyqtgraph's name for a symbol, and the same symbol as a letter for the legend.
_LINE_STYLES = (
    ("accent", "o", "●"),
    ("danger", "s", "■"),
    ("good", "t1", "▲"),
    ("warning", "d", "◆"),
    ("muted", "t", "▼"),
)
_SMALL_PIXELS = 11
_AXIS_WIDTH = 38
_MOST_NAMED_TICKS = 12  # More than this are steps in a sequence, and can be thinned out.


class Bars(NamedTuple):
    xs: tuple[int, ...]
    chances: tuple[float, ...]
    tones: tuple[str, ...]
    labels: tuple[str, ...] | None


class Lines(NamedTuple):
    series: dict[str, tuple[float, ...]]
    ticks: tuple[str, ...] | None
    mark: tuple[str, int] | None


class Chart(Drawing):
    """Chances are given from 0 to 1. `shown` is what was last given: `Bars`, `Lines` or the text of a message."""

    def __init__(self, title: str, x_label: str) -> None:
        super().__init__()
        self.shown: Bars | Lines | str = ""
        self.plot: Any = None  # A pyqtgraph.PlotWidget, once there has been something to draw.
        self._small = QFont(self.font())
        self._small.setPixelSize(_SMALL_PIXELS)
        self._title = Elided("heading")
        self._legend = QGridLayout()
        self._legend.setSpacing(0)
        self._message = label(tone="muted", wrap=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._x_label = self._caption(x_label, colours().muted)
        self._x_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._x_label.hide()
        self._pages = QStackedLayout()
        layout = column(self._title, self._legend, self._pages, self._x_label, spacing=1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._pages.addWidget(self._message)  # Any sooner, it would be shown as a window and take the keyboard.
        self.setMinimumSize(200, 100)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.set_title(title)

    def set_title(self, text: str) -> None:
        self._title.say(text)
        self.setAccessibleName(text)

    def show_bars(
        self, xs: Sequence[int], chances: Sequence[float], tones: Sequence[str], labels: Sequence[str] | None = None
    ) -> None:
        """`xs` are numbered outwards from 0, towards one side or the other. `tones` are fields of `theme.Colours`.
        `labels` replace the numbers below, and put a figure on each bar."""
        self._show(Bars(tuple(xs), tuple(chances), tuple(tones), None if labels is None else tuple(labels)))

    def show_lines(
        self,
        series: Mapping[str, Sequence[float]],
        ticks: Sequence[str] | None = None,
        mark: tuple[str, int] | None = None,
    ) -> None:
        """Points are numbered from 0 unless `ticks` names them. `mark` rings one: a series' name and an index."""
        lines = {name: tuple(chances) for name, chances in series.items()}
        self._show(Lines(lines, None if ticks is None else tuple(ticks), mark))

    def show_message(self, text: str) -> None:
        self._show(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def _show(self, shown: Bars | Lines | str) -> None:
        if shown != self.shown:
            self.shown = shown
            self.redraw()

    def redraw(self) -> None:
        if not self.isVisible():
            return
        if not easel().ready or isinstance(self.shown, str):  # Even a message starts the import: a plot will follow.
            self.draw_now()
        if not isinstance(self.shown, str):
            easel().queue(self)

    def draw_now(self) -> None:
        """Without waiting for its turn."""
        while (entry := self._legend.takeAt(0)) is not None:
            if old := entry.widget():
                old.hide()
                old.deleteLater()
        if isinstance(self.shown, str) or not easel().ready:
            self._message.setText(self.shown if isinstance(self.shown, str) else "Drawing…")
            self._pages.setCurrentWidget(self._message)
            self._x_label.hide()
            return
        self._clear_plot()
        if isinstance(self.shown, Bars):
            self._draw_bars(self.shown)
        else:
            self._draw_lines(self.shown)
        self._pages.setCurrentWidget(self.plot)
        self._x_label.setStyleSheet(f"color: {colours().muted}")
        self._x_label.setVisible(bool(self._x_label.accessibleName()))

    def _clear_plot(self) -> None:
        import pyqtgraph as pg

        if self.plot is None:
            self.plot = pg.PlotWidget(enableMenu=False)
            self.plot.setMouseEnabled(False, False)
            self.plot.hideButtons()
            self.plot.disableAutoRange()
            for widget in (self.plot, self.plot.viewport()):
                widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # The wheel scrolls the page.
            self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self.plot.getAxis("left").setWidth(_AXIS_WIDTH)
            self.plot.getAxis("left").setZValue(-1000)  # Its grid lines go behind the data.
            self.plot.showGrid(y=True, alpha=0.6)
            self._pages.addWidget(self.plot)
        theme = colours()
        self.plot.clear()
        self.plot.setBackground(theme.base)
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setPen(theme.line)
            axis.setTextPen(theme.text)
            axis.setStyle(tickFont=self._small, tickLength=0, tickTextOffset=3, hideOverlappingLabels=False)

    def _draw_bars(self, bars: Bars) -> None:
        import pyqtgraph as pg

        theme = colours()
        heights = [100 * chance for chance in bars.chances]
        tallest = max(1.0, max(heights, default=0))
        step = next((step for step in (1, 2, 5, 10) if tallest <= 4 * step), 25)
        self._set_y_axis(0, tallest * (1.25 if bars.labels else 1.1), step)
        self._set_x_axis(bars.xs, bars.labels or [str(abs(x)) for x in bars.xs])
        if heights:
            brushes = [getattr(theme, tone) for tone in bars.tones]
            self.plot.addItem(
                pg.BarGraphItem(x=bars.xs, height=heights, width=0.8, brushes=brushes, pen=pg.mkPen(None))
            )
        if bars.labels:
            for x, height in zip(bars.xs, heights, strict=True):
                figure = pg.TextItem(_percent(height), color=theme.text, anchor=(0.5, 0.85))
                figure.setFont(self._small)
                figure.setPos(x, height)
                self.plot.addItem(figure)

    def _draw_lines(self, lines: Lines) -> None:
        import pyqtgraph as pg

        theme = colours()
        count = max(map(len, lines.series.values()), default=0)
        names = lines.ticks or [str(index) for index in range(count)]
        self._set_y_axis(-9, 109, 25)  # Room for a ring around 0% or 100%.
        self._set_x_axis(range(len(names)), names)
        size = 7 if count <= 25 else 4
        legend = []
        for (name, chances), (tone, symbol, letter) in zip(lines.series.items(), cycle(_LINE_STYLES)):
            colour = getattr(theme, tone)
            xs, ys = list(range(len(chances))), [100 * chance for chance in chances]
            self.plot.addItem(pg.PlotCurveItem(xs, ys, pen=pg.mkPen(colour, width=1.5), antialias=True))
            self.plot.addItem(pg.ScatterPlotItem(xs, ys, symbol=symbol, size=size, pen=colour, brush=colour))
            legend.append((f"{letter} {name}", colour))
        if len(legend) > 1:
            self._set_legend(legend)
        if lines.mark:
            name, index = lines.mark
            y = 100 * lines.series[name][index]
            self.plot.addItem(pg.ScatterPlotItem([index], [y], size=15, pen=pg.mkPen(theme.text, width=2), brush=None))

    def _set_legend(self, entries: Sequence[tuple[str, str]]) -> None:
        """On one row if it fits, and otherwise on two."""
        widths = [QFontMetrics(self._small).horizontalAdvance(text) + 6 for text, _ in entries]
        one_row = sum(widths) <= self.width()
        columns = len(entries) if one_row else math.ceil(len(entries) / 2)
        for index in range(max(columns, self._legend.columnCount())):
            self._legend.setColumnStretch(index, 0 if index >= columns else widths[index] if one_row else 1)
        for index, (text, colour) in enumerate(entries):
            self._legend.addWidget(self._caption(text, colour), *divmod(index, columns))

    def _set_y_axis(self, low: float, high: float, step: int) -> None:
        levels = range(0, min(100, int(high * 0.96)) + 1, step)
        self.plot.setYRange(low, high, padding=0)
        self.plot.getAxis("left").setTicks([[(level, f"{level}%") for level in levels]])

    def _set_x_axis(self, xs: Sequence[int], names: Sequence[str]) -> None:
        """Names that would collide are set on two rows if they are few, and thinned out if they are many."""
        metrics = QFontMetrics(self._small)
        margin = max(0.7, len(xs) * 0.04)
        low, high = min(xs, default=0) - margin, max(xs, default=0) + margin
        slot = (self.width() - _AXIS_WIDTH) / (high - low)
        widest = max((metrics.size(0, name).width() for name in names), default=0) + 4
        ticks = list(zip(xs, names, strict=True))
        if widest > slot and len(ticks) > _MOST_NAMED_TICKS:
            stride = math.ceil((min(widest, 80) + 4) / slot)
            ticks = [(x, self._fitted(name, stride * slot)) for x, name in ticks if x % stride == 0]
        elif widest > slot and not any("\n" in name for name in names):
            ticks = [(x, "\n" * (x % 2) + self._fitted(name, min(2 * slot, 140))) for x, name in ticks]
            # The last name has no neighbour's room to spread into.
            high += max(0, (metrics.size(0, ticks[-1][1]).width() / 2 + 4) / slot - margin)
        else:
            ticks = [(x, self._fitted(name, slot)) for x, name in ticks]
        axis = self.plot.getAxis("bottom")
        axis.setTicks([ticks])
        axis.setHeight(max((name.count("\n") + 1 for _, name in ticks), default=1) * metrics.height() + 5)
        self.plot.setXRange(low, high, padding=0)

    def _fitted(self, text: str, width: float) -> str:
        metrics = QFontMetrics(self._small)
        return "\n".join(
            metrics.elidedText(line, Qt.TextElideMode.ElideRight, int(width) - 2) for line in text.split("\n")
        )

    def _caption(self, text: str, colour: str) -> Elided:
        caption = Elided()
        caption.setFont(self._small)
        caption.setStyleSheet(f"color: {colour}")
        caption.setAccessibleName(text)
        caption.say(text)
        return caption


def _percent(value: float) -> str:
    """Rounding must not make a long shot look impossible, or a near thing certain."""
    if 0 < value < 1:
        return "<1%"
    return ">99%" if 99 < value < 100 - 1e-9 else f"{value:.0f}%"
