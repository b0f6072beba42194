"""A character's wounds against the clock: each one's window, and the first aid given in it."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gm_companion.campaign.moment import Moment
from gm_companion.features.chronicle.why.steps import Plot, Span
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.chart_loader import Drawing

LANE = 24
_TOP = -1.9  # In lanes. "now" has a line of its own, since it moves past "halt" and "death due".
_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 360, 720, 1440)  # Minutes between ticks.
_WORDS = {
    "window": "window",
    "bleed": "bleeding",
    "treated": "✓ treated",
    "treating": "under way",
    "broken": "✗ broken off",
}


class WoundChart(Drawing):
    """Along the plot, time is in minutes from its first span."""

    def __init__(self) -> None:
        super().__init__()
        self.shown = Plot()
        self.plot: Any = None  # A pyqtgraph.PlotWidget, once there has been something to draw.
        self._moment = Moment(0, 0)
        self._now_line: Any = None
        self._origin = 0
        self.setAccessibleName("Chart of wounds, their windows and their treatments")
        self.setLayout(column())

    def show_plot(self, plot: Plot, moment: Moment) -> None:
        self._moment = moment
        self.setVisible(bool(plot.spans))
        self.setFixedHeight(px(LANE) * len(plot.wounds) + px(58))
        if plot != self.shown:
            self.shown = plot
            self.redraw()
        elif self._now_line:
            self._now_line.setValue(self._x(moment.at))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def _x(self, instant: int) -> float:
        return (instant - self._origin) / 60_000

    def draw_now(self) -> None:
        import pyqtgraph as pg

        theme, shown = colours(), self.shown
        if not shown.spans:
            return
        self._prepare()
        self._origin = min(span.start for span in shown.spans)
        end = max(
            1.0, self._x(max(*(span.end for span in shown.spans), min(shown.death or 0, self._origin + 3_600_000)))
        )
        left = self._name_lanes()
        per_minute = (self.width() - left) / (end * 1.08)
        self.plot.setRange(xRange=(-0.02 * end, 1.06 * end), yRange=(_TOP, len(shown.wounds) - 0.5), padding=0)
        self._mark_time(end, per_minute)
        lanes = {wound: lane for lane, (wound, _) in enumerate(shown.wounds)}
        for span in sorted(shown.spans, key=lambda span: (span.kind != "halt", span.kind not in ("window", "bleed"))):
            self._draw_span(span, lanes.get(span.wound, 0), per_minute)
        if shown.death is not None:
            self.plot.addItem(pg.InfiniteLine(self._x(shown.death), pen=pg.mkPen(theme.danger, width=2)))
            self._write(
                "death due", self._x(shown.death), -0.85, theme.danger, 1 if self._x(shown.death) > end / 4 else 0
            )
        pen = pg.mkPen(theme.accent, width=2, style=Qt.PenStyle.DashLine)
        label = {
            "position": 0.4 / (len(shown.wounds) - 0.5 - _TOP),
            "color": theme.accent,
            "anchors": [(0, 0.5), (0, 0.5)],
        }
        self._now_line = pg.InfiniteLine(self._x(self._moment.at), pen=pen, label="now", labelOpts=label)
        self._now_line.label.setFont(self._font())
        self.plot.addItem(self._now_line)

    def _font(self) -> QFont:
        font = QFont(self.font())
        font.setPixelSize(px(11))
        return font

    def _prepare(self) -> None:
        import pyqtgraph as pg

        if self.plot is None:
            self.plot = pg.PlotWidget(enableMenu=False)
            self.plot.setMouseEnabled(False, False)
            self.plot.hideButtons()
            self.plot.invertY(True)
            for widget in (self.plot, self.plot.viewport()):
                widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            if layout := self.layout():
                layout.addWidget(self.plot)
        self.plot.clear()
        self.plot.setBackground(colours().base)
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setPen(colours().line)
            axis.setTextPen(colours().text)
            axis.setStyle(tickFont=self._font(), tickLength=3, tickTextOffset=3)

    def _name_lanes(self) -> int:
        names = [name for _, name in self.shown.wounds]
        width = max(map(QFontMetrics(self._font()).horizontalAdvance, names)) + px(14)
        self.plot.getAxis("left").setTicks([list(enumerate(names))])
        self.plot.getAxis("left").setWidth(width)
        return width

    def _mark_time(self, end: float, per_minute: float) -> None:
        """On the watch's round minutes."""
        step = next((each for each in _STEPS if each * per_minute >= px(52)), int(end // 5) + 1)
        local = self._moment.local(self._origin)
        first = -(local.hour * 60 + local.minute + local.second / 60 + local.microsecond / 6e7) % step
        xs = [first + n * step for n in range(int(1.06 * end / step) + 1)]
        form = "%H:%M" if step < 720 else "%d %b"
        ticks = [(x, self._moment.local(self._origin + round(x * 60_000) + 1).strftime(form)) for x in xs]
        self.plot.getAxis("bottom").setTicks([ticks])
        self.plot.getAxis("bottom").setHeight(px(20))

    def _draw_span(self, span: Span, lane: int, per_minute: float) -> None:
        import pyqtgraph as pg

        theme, start, end = colours(), self._x(span.start), self._x(span.end)
        if span.kind == "halt":
            brush = QBrush(QColor(theme.line), Qt.BrushStyle.BDiagPattern)
            box = {"y0": [_TOP], "y1": [len(self.shown.wounds)], "pen": pg.mkPen(None), "brush": brush}
            self.plot.addItem(pg.BarGraphItem(x0=[start], x1=[end], **box))
            self._write("halt", (start + end) / 2, -0.85, theme.text, 0.5)
            return
        line, fill, ink = {
            "window": (theme.warning, theme.warning_wash, theme.warning),
            "bleed": (theme.danger, theme.danger_wash, theme.danger),
            "treated": (theme.good, theme.good, theme.base),
            "treating": (theme.good, theme.base, theme.good),
            "broken": (theme.muted, theme.raised, theme.muted),
        }[span.kind]
        window, words = span.kind in ("window", "bleed"), _WORDS[span.kind]
        if end == start:  # A binding reported as finished, or a wound that was fatal at once.
            self.plot.addItem(pg.ScatterPlotItem([start], [lane], symbol="d", size=px(13), pen=line, brush=line))
            self._write("no window" if window else words, start + px(5) / per_minute, lane, line, 0)
            return
        bar = {"y": [lane], "height": 0.86 if window else 0.66, "pen": line, "brush": fill}
        self.plot.addItem(pg.BarGraphItem(x0=[start], x1=[end], **bar))
        aid = [each.end for each in self.shown.spans if window and each.wound == span.wound and each is not span]
        room = (end - max([start, *map(self._x, aid)])) * per_minute - px(70) * bool(aid)
        if room >= QFontMetrics(self._font()).horizontalAdvance(words) + px(8):
            self._write(words, end if window else (start + end) / 2, lane, ink, 1 if window else 0.5)
        elif not window and room >= px(12) and span.kind != "treating":
            self._write(words[0], (start + end) / 2, lane, ink, 0.5)

    def _write(self, text: str, x: float, y: float, colour: str, anchor: float) -> None:
        import pyqtgraph as pg

        item = pg.TextItem(text, color=colour, anchor=(anchor, 0.5))
        item.setFont(self._font())
        item.setPos(x, y)
        self.plot.addItem(item)
