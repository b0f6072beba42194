"""Drawing the chart of wounds, with pyqtgraph. Across it, time is in minutes from the first span; down it, lanes."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QSizePolicy

from gm_companion.campaign.moment import Moment
from gm_companion.features.chronicle.why.steps import Plot, Span
from gm_companion.ui.theme.style import colours, px

MINUTE = 60_000
HOUR = 60 * MINUTE
_TOP = -1.9  # "now" has a line of its own, since it moves past "halt" and "death due",
_CAPTIONS = -0.85  # which are on this one.
_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 360, 720, 1440)  # Minutes between ticks.
_WINDOWS = ("window", "bleed")
_WORDS = {
    "window": "window",
    "bleed": "bleeding",
    "treated": "✓ treated",
    "treating": "under way",
    "broken": "✗ broken off",
}
# Which part of a text is put at its place.
_START = 0.0
_MIDDLE = 0.5
_END = 1.0


class WoundPlot:
    def __init__(self) -> None:
        self.widget = pg.PlotWidget(enableMenu=False)
        self.widget.setMouseEnabled(False, False)
        self.widget.hideButtons()
        self.widget.invertY(True)
        for each in (self.widget, self.widget.viewport()):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._shown = Plot()
        self._origin = 0
        self._per_minute = 1.0  # Pixels.
        self._now_line: Any = None

    def draw(self, shown: Plot, moment: Moment, width: int) -> None:
        self._shown = shown
        self._origin = min(span.start for span in shown.spans)
        self._clear()
        end = self._end()
        self._per_minute = (width - self._name_lanes()) / (end * 1.08)
        bottom = len(shown.wounds) - 0.5
        self.widget.setRange(xRange=(-0.02 * end, 1.06 * end), yRange=(_TOP, bottom), padding=0)
        self._mark_time(moment, end)
        lanes = {wound: lane for lane, (wound, _) in enumerate(shown.wounds)}
        for span in sorted(shown.spans, key=_hindmost_first):
            if span.kind == "halt":
                self._draw_halt(span)
            else:
                self._draw_span(span, lanes[span.wound])
        if shown.death is not None:
            self._draw_death(self._x(shown.death), end)
        self._draw_now_line(moment, bottom)

    def move_now(self, moment: Moment) -> None:
        self._now_line.setValue(self._x(moment.at))

    def _x(self, instant: int) -> float:
        return (instant - self._origin) / MINUTE

    def _end(self) -> float:
        """Far enough for every span, and for a death within the hour."""
        death = min(self._shown.death or 0, self._origin + HOUR)
        last = max(death, *(span.end for span in self._shown.spans))
        return max(1.0, self._x(last))

    def _font(self) -> QFont:
        font = QFont(self.widget.font())
        font.setPixelSize(px(11))
        return font

    def _width_of(self, text: str) -> int:
        return QFontMetrics(self._font()).horizontalAdvance(text)

    def _clear(self) -> None:
        self.widget.clear()
        self.widget.setBackground(colours().base)
        for side in ("left", "bottom"):
            axis = self.widget.getAxis(side)
            axis.setPen(colours().line)
            axis.setTextPen(colours().text)
            axis.setStyle(tickFont=self._font(), tickLength=3, tickTextOffset=3)

    def _name_lanes(self) -> int:
        """Gives the width that the names take."""
        names = [name for _, name in self._shown.wounds]
        width = max(map(self._width_of, names)) + px(14)
        self.widget.getAxis("left").setTicks([list(enumerate(names))])
        self.widget.getAxis("left").setWidth(width)
        return width

    def _mark_time(self, moment: Moment, end: float) -> None:
        """On the watch's round minutes."""
        roomy = (each for each in _STEPS if each * self._per_minute >= px(52))
        step = next(roomy, int(end // 5) + 1)
        local = moment.local(self._origin)
        since_midnight = local.hour * 60 + local.minute + local.second / 60 + local.microsecond / 6e7
        first = -since_midnight % step
        form = "%H:%M" if step < 720 else "%d %b"
        ticks = []
        for count in range(int(1.06 * end / step) + 1):
            x = first + count * step
            instant = self._origin + round(x * MINUTE) + 1
            ticks.append((x, moment.local(instant).strftime(form)))
        self.widget.getAxis("bottom").setTicks([ticks])
        self.widget.getAxis("bottom").setHeight(px(20))

    def _draw_halt(self, span: Span) -> None:
        start = self._x(span.start)
        end = self._x(span.end)
        brush = QBrush(QColor(colours().line), Qt.BrushStyle.BDiagPattern)
        lanes = len(self._shown.wounds)
        self.widget.addItem(
            pg.BarGraphItem(x0=[start], x1=[end], y0=[_TOP], y1=[lanes], pen=pg.mkPen(None), brush=brush)
        )
        self._write("halt", (start + end) / 2, _CAPTIONS, colours().text, _MIDDLE)

    def _draw_span(self, span: Span, lane: int) -> None:
        start = self._x(span.start)
        end = self._x(span.end)
        line, fill, ink = _colours_of(span)
        is_window = span.kind in _WINDOWS
        if end == start:  # A binding reported as finished, or a wound that was fatal at once.
            self.widget.addItem(pg.ScatterPlotItem([start], [lane], symbol="d", size=px(13), pen=line, brush=line))
            words = "no window" if is_window else _WORDS[span.kind]
            self._write(words, start + px(5) / self._per_minute, lane, line, _START)
            return
        height = 0.86 if is_window else 0.66
        self.widget.addItem(pg.BarGraphItem(x0=[start], x1=[end], y=[lane], height=height, pen=line, brush=fill))
        if is_window:
            self._label_window(span, lane, ink)
        else:
            self._label_aid(span, lane, ink)

    def _label_window(self, span: Span, lane: int, ink: str) -> None:
        """At its end, if there is room after any first aid."""
        aid_ends = [each.end for each in self._shown.spans if each.wound == span.wound and each is not span]
        room = (span.end - max([span.start, *aid_ends])) / MINUTE * self._per_minute
        if aid_ends:
            room -= px(70)
        if room >= self._width_of(_WORDS[span.kind]) + px(8):
            self._write(_WORDS[span.kind], self._x(span.end), lane, ink, _END)

    def _label_aid(self, span: Span, lane: int, ink: str) -> None:
        """In full, or else with only its tick or cross."""
        words = _WORDS[span.kind]
        room = (span.end - span.start) / MINUTE * self._per_minute
        middle = (self._x(span.start) + self._x(span.end)) / 2
        if room >= self._width_of(words) + px(8):
            self._write(words, middle, lane, ink, _MIDDLE)
        elif room >= px(12) and span.kind != "treating":
            self._write(words[0], middle, lane, ink, _MIDDLE)

    def _draw_death(self, x: float, end: float) -> None:
        self.widget.addItem(pg.InfiniteLine(x, pen=pg.mkPen(colours().danger, width=2)))
        anchor = _END if x > end / 4 else _START
        self._write("death due", x, _CAPTIONS, colours().danger, anchor)

    def _draw_now_line(self, moment: Moment, bottom: float) -> None:
        pen = pg.mkPen(colours().accent, width=2, style=Qt.PenStyle.DashLine)
        label = {"position": 0.4 / (bottom - _TOP), "color": colours().accent, "anchors": [(0, 0.5), (0, 0.5)]}
        self._now_line = pg.InfiniteLine(self._x(moment.at), pen=pen, label="now", labelOpts=label)
        self._now_line.label.setFont(self._font())
        self.widget.addItem(self._now_line)

    def _write(self, text: str, x: float, y: float, colour: str, anchor: float) -> None:
        item = pg.TextItem(text, color=colour, anchor=(anchor, 0.5))
        item.setFont(self._font())
        item.setPos(x, y)
        self.widget.addItem(item)


def _hindmost_first(span: Span) -> int:
    if span.kind == "halt":
        return 0
    return 1 if span.kind in _WINDOWS else 2


def _colours_of(span: Span) -> tuple[str, str, str]:
    """Its outline, its fill and its text."""
    theme = colours()
    return {
        "window": (theme.warning, theme.warning_wash, theme.warning),
        "bleed": (theme.danger, theme.danger_wash, theme.danger),
        "treated": (theme.good, theme.good, theme.base),
        "treating": (theme.good, theme.base, theme.good),
        "broken": (theme.muted, theme.raised, theme.muted),
    }[span.kind]
