"""The part of the plan's chart that needs pyqtgraph, which is imported only once the chart has been opened."""

import math
from itertools import groupby
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from gm_companion.features.triage.board import Lanes, Mark, Span
from gm_companion.ui.theme.style import colours, px

_CENTRE = Qt.AlignmentFlag.AlignCenter
SMALLEST = 11  # Pixels.
FEWEST_LANES = 4  # Or one medic's bars would fill the chart.


class LanesPlot:
    def __init__(self) -> None:
        self.widget = plot = pg.PlotWidget(enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.disableAutoRange()
        plot.invertY(True)
        for each in (plot, plot.viewport()):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # The wheel scrolls the page.
        plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        plot.showGrid(x=True, alpha=0.35)
        plot.getAxis("bottom").setZValue(-1000)
        self._work = _Work()
        plot.addItem(self._work)
        self._frame: object = None

    def draw(self, lanes: Lanes, width: int) -> None:
        last = max([*(span.end for span in lanes.spans), *(mark.at for mark in lanes.marks), 1])
        every = next((n for n in (1, 2, 5, 10, 30, 60) if last <= 11 * n), 60 * (int(last) // 600 + 1))
        reach, count = (int(last * 1.04 / every) + 1) * every, max(len(lanes.names), FEWEST_LANES)
        if (frame := (lanes.names, reach, width, colours(), px(SMALLEST))) != self._frame:
            self._frame = frame
            self._set_axes(lanes.names, count, every, reach, width)
        self._work.show_lanes(lanes, QRectF(-reach, 0, 2 * reach, count))

    def who_at(self, lanes: Lanes, at: QPoint) -> str:
        """Whose bar, or else whose deadline, is at this point of the widget."""
        box = self.widget.getViewBox()
        spot = box.mapSceneToView(self.widget.mapToScene(at))
        lane, slack = math.floor(spot.y()), px(8) * box.viewPixelSize()[0]
        bars = [(max(s.start - spot.x(), spot.x() - s.end, 0), s.who) for s in lanes.spans if s.lane == lane]
        signs = [(abs(mark.at - spot.x()), mark.who) for mark in lanes.marks if mark.lane == lane]
        for some in (bars, signs) if spot.y() - lane >= 0.48 else (signs, bars):
            if near := [each for each in some if each[0] <= slack and each[1]]:
                return str(min(near)[1])
        return ""

    def _set_axes(self, names: tuple[str, ...], count: int, every: int, reach: int, width: int) -> None:
        theme, plot, font = colours(), self.widget, QFont(self.widget.font())
        font.setPixelSize(px(SMALLEST))
        metrics = QFontMetrics(font)
        room = min(width // 4, max(map(metrics.horizontalAdvance, names)) + 2)
        plot.setBackground(theme.base)
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.setPen(theme.line)
            axis.setTextPen(theme.text)
            axis.setStyle(tickFont=font, tickLength=0, tickTextOffset=3, hideOverlappingLabels=False)
        labels = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for name in names]
        plot.getAxis("left").setWidth(room + 8)
        plot.getAxis("left").setTicks([[(lane + 0.7, text) for lane, text in enumerate(labels)]])
        plot.getAxis("bottom").setHeight(metrics.height() + 6)
        plot.getAxis("bottom").setTicks([[(n, str(n)) for n in range(every, reach, every)]])
        plot.setRange(xRange=(0, reach), yRange=(0, count), padding=0)


class _Work(pg.GraphicsObject):  # type: ignore[misc]
    """Every bar, deadline and label as one item, since they all move each second and there may be hundreds."""

    def __init__(self) -> None:
        super().__init__()
        self._lanes, self._bounds = Lanes(), QRectF()

    def show_lanes(self, lanes: Lanes, bounds: QRectF) -> None:
        self.prepareGeometryChange()
        self._lanes, self._bounds = lanes, bounds
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_screen, font = painter.worldTransform(), QFont(painter.font())
        painter.setWorldMatrixEnabled(False)  # Text is drawn in pixels, not in minutes.
        font.setPixelSize(max(SMALLEST, min(px(SMALLEST), int(abs(to_screen.m22()) / 4.5))))  # To fit a lane.
        painter.setFont(font)
        for lane in range(len(self._lanes.names)):
            whole = to_screen.mapRect(QRectF(0, lane, self._bounds.right(), 1))
            painter.setPen(QColor(colours().line))
            painter.drawLine(whole.bottomLeft(), whole.bottomRight())
        for span in self._lanes.spans:
            _bar(painter, to_screen.mapRect(QRectF(span.start, span.lane + 0.48, span.end - span.start, 0.44)), span)
        for lane, marks in groupby(sorted(self._lanes.marks), lambda mark: mark.lane):
            band = to_screen.mapRect(QRectF(0, lane, self._bounds.right(), 1))
            _deadlines(painter, band, [(to_screen.map(QPointF(mark.at, 0)).x(), mark) for mark in marks])
        painter.setWorldMatrixEnabled(True)


def _bar(painter: QPainter, box: QRectF, span: Span) -> None:
    theme = colours()
    fill = {"step": theme.accent, "push": theme.warning, "busy": theme.raised}[span.kind]
    box = box.adjusted(1, 0, 0 if box.width() < 4 else -1, 0)
    painter.setBrush(QColor(fill))
    painter.setPen(QColor(theme.muted if span.kind == "busy" else fill))
    painter.drawRect(box)
    if span.chosen:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.text), 2))
        painter.drawRect(box.adjusted(-1, -2, 1, 2))
    painter.setPen(QColor(theme.text if span.kind == "busy" else theme.base))
    metrics = painter.fontMetrics()
    width, tall = metrics.horizontalAdvance(span.text), metrics.ascent() - 2
    if width <= box.width() + 1 and tall <= box.height():
        painter.drawText(box.adjusted(-9, -9, 9, 9), _CENTRE, span.text)
    elif width <= box.height() + 1 and tall <= box.width():  # A short treatment has its number on end.
        painter.save()
        painter.setWorldMatrixEnabled(True)
        painter.resetTransform()
        painter.translate(box.center())
        painter.rotate(-90)
        painter.drawText(QRectF(-99, -99, 198, 198), _CENTRE, span.text)
        painter.restore()


def _deadlines(painter: QPainter, band: QRectF, marks: list[tuple[float, Mark]]) -> None:
    """Each has its sign. Numbers go over them in as many tiers as there is room for, the selected one's first."""
    theme, metrics = colours(), painter.fontMetrics()
    line = metrics.ascent()
    foot = band.top() + band.height() * (0.85 if marks[0][1].lost else 0.48)
    above = int((foot - band.top()) / line) - 1
    tiers: list[list[tuple[float, float]]] = [[] for _ in range(max(1, above))]
    for x, mark in dict.fromkeys(sorted(marks, key=lambda each: not each[1].chosen)):
        ink = QColor(theme.danger if mark.lost or mark.chosen else theme.text)
        if mark.chosen:
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, foot), QPointF(x, band.bottom()))
        painter.setPen(ink)
        painter.drawText(QRectF(x - 20, foot - line - 9, 40, line + 18), _CENTRE, "✖" if mark.lost else "▼")
        half = metrics.horizontalAdvance(mark.text) / 2 + 1
        x += 0 if above > 0 else half + line / 2  # In a thin lane, beside the sign.
        for height, taken in enumerate(tiers, 0 if above > 0 else -1):
            signs = [] if above > 0 else [(at - line / 2, at + line / 2) for at, _ in marks]
            if all(right <= x - half + 1 or x + half <= left for left, right in (*taken, *signs)):
                taken.append((x - half, x + half))
                painter.drawText(QRectF(x - 40, foot - line * (height + 2) - 9, 80, line + 18), _CENTRE, mark.text)
                break
