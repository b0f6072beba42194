"""A small plot of chances.

Only the axes and the data are pyqtgraph's. It reads titles and legends as HTML, so those are ordinary labels.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStackedLayout

from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import Elided, column, label
from gm_companion.ui.widgets.chart_data import LINE_STYLES, Bars, Lines
from gm_companion.ui.widgets.chart_loader import Drawing, drawing_queue

__all__ = ["Bars", "Chart", "Lines"]

_SMALL_PIXELS = 11


class Chart(Drawing):
    """Chances are given from 0 to 1. `shown` is what was last given: `Bars`, `Lines` or the text of a message."""

    def __init__(self, title: str, x_label: str) -> None:
        super().__init__()
        self.shown: Bars | Lines | str = ""
        self.plot: Any = None  # A `chart_plot.Plot`, once there has been something to draw.
        self._small = QFont(self.font())
        self._small.setPixelSize(px(_SMALL_PIXELS))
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
        """`xs` are numbered outwards from 0, towards one side or the other. `tones` are fields of `style.Colours`.
        `labels` replace the numbers below, and put a figure on each bar."""
        names = None if labels is None else tuple(labels)
        self._show(Bars(tuple(xs), tuple(chances), tuple(tones), names))

    def show_lines(
        self,
        series: Mapping[str, Sequence[float]],
        ticks: Sequence[str] | None = None,
        mark: tuple[str, int] | None = None,
    ) -> None:
        """Points are numbered from 0 unless `ticks` names them. `mark` rings one: a series' name and an index."""
        lines = {name: tuple(chances) for name, chances in series.items()}
        names = None if ticks is None else tuple(ticks)
        self._show(Lines(lines, names, mark))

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
        queue = drawing_queue()  # Even a message starts the loading: a plot will follow.
        if isinstance(self.shown, str):
            self._show_words(self.shown)
            return
        if not queue.is_loaded:
            self._show_words("Drawing…")
        queue.add(self)

    def draw_now(self) -> None:
        from gm_companion.ui.widgets.chart_plot import Plot  # It needs pyqtgraph: see chart_loader.

        if isinstance(self.shown, str):
            self._show_words(self.shown)
            return
        self._small.setPixelSize(px(_SMALL_PIXELS))
        self._clear_legend()
        if self.plot is None:
            self.plot = Plot()
            self._pages.addWidget(self.plot)
        self.plot.start_afresh(self._small, self.width())
        if isinstance(self.shown, Bars):
            self.plot.draw_bars(self.shown)
        else:
            self.plot.draw_lines(self.shown)
            if len(self.shown.series) > 1:
                styled = zip(self.shown.series, cycle(LINE_STYLES))
                self._set_legend([(f"{letter} {name}", getattr(colours(), tone)) for name, (tone, _, letter) in styled])
        self._x_label.setFont(self._small)
        self._pages.setCurrentWidget(self.plot)
        self._x_label.setStyleSheet(f"color: {colours().muted}")
        self._x_label.setVisible(bool(self._x_label.accessibleName()))

    def _show_words(self, text: str) -> None:
        self._clear_legend()
        self._message.setText(text)
        self._pages.setCurrentWidget(self._message)
        self._x_label.hide()

    def _clear_legend(self) -> None:
        while (entry := self._legend.takeAt(0)) is not None:
            if old := entry.widget():
                old.hide()
                old.deleteLater()

    def _set_legend(self, entries: Sequence[tuple[str, str]]) -> None:
        """On one row if it fits, and otherwise on two."""
        stretches = [QFontMetrics(self._small).horizontalAdvance(text) + 6 for text, _ in entries]
        if sum(stretches) > self.width():
            stretches = [1] * math.ceil(len(entries) / 2)
        for index in range(self._legend.columnCount()):
            self._legend.setColumnStretch(index, 0)
        for index, stretch in enumerate(stretches):
            self._legend.setColumnStretch(index, stretch)
        for index, (text, colour) in enumerate(entries):
            self._legend.addWidget(self._caption(text, colour), *divmod(index, len(stretches)))

    def _caption(self, text: str, colour: str) -> Elided:
        caption = Elided()
        caption.setFont(self._small)
        caption.setStyleSheet(f"color: {colour}")
        caption.setAccessibleName(text)
        caption.say(text)
        return caption
