"""The part of the plan's chart that needs pyqtgraph, which is imported only once the chart has been opened."""

import math
from itertools import groupby
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from gm_companion.features.triage.lanes import Lanes, Mark, Span
from gm_companion.ui.theme.style import colours, px

_CENTRE = Qt.AlignmentFlag.AlignCenter
SMALLEST = 11  # Pixels.
FEWEST_LANES = 4  # Or one medic's bars would fill the chart.
TICKS = (1, 2, 5, 10, 30, 60)  # Minutes from one line of the grid to the next.
MOST_TICKS = 11
# Down a lane, as parts of its height. The deadlines are above the bars.
BAR_TOP = 0.48
BAR_HEIGHT = 0.44
FOOT_OF_A_DEATH = 0.85


class LanesPlot:
    """The axes, and the one item that paints all between them."""

    def __init__(self) -> None:
        plot = pg.PlotWidget(enableMenu=False)
        self.widget = plot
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
        every = _tick(last)
        reach = (int(last * 1.04 / every) + 1) * every
        count = max(len(lanes.names), FEWEST_LANES)
        frame = (lanes.names, reach, width, colours(), px(SMALLEST))
        if frame != self._frame:
            self._frame = frame
            self._set_axes(lanes.names, count, every, reach, width)
        self._work.show_lanes(lanes, QRectF(-reach, 0, 2 * reach, count))

    def who_at(self, lanes: Lanes, at: QPoint) -> str:
        """Whose bar, or else whose deadline, is at this point of the widget."""
        box = self.widget.getViewBox()
        spot = box.mapSceneToView(self.widget.mapToScene(at))
        lane = math.floor(spot.y())
        minute = spot.x()
        slack = px(8) * box.viewPixelSize()[0]
        bars = [(_distance(span, minute), span.who) for span in lanes.spans if span.lane == lane]
        signs = [(abs(mark.at - minute), mark.who) for mark in lanes.marks if mark.lane == lane]
        if spot.y() - lane >= BAR_TOP:
            return _nearest(bars, slack) or _nearest(signs, slack)
        return _nearest(signs, slack) or _nearest(bars, slack)

    def _set_axes(self, names: tuple[str, ...], count: int, every: int, reach: int, width: int) -> None:
        theme = colours()
        plot = self.widget
        font = QFont(plot.font())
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


def _tick(minutes: float) -> int:
    """The finest grid that a chart of this length has room for."""
    for every in TICKS:
        if minutes <= MOST_TICKS * every:
            return every
    return 60 * (int(minutes) // 600 + 1)


def _distance(span: Span, minute: float) -> float:
    return max(span.start - minute, minute - span.end, 0)


def _nearest(distances: list[tuple[float, str]], slack: float) -> str:
    """Whose is least, if anyone's is within the slack."""
    near = [(distance, who) for distance, who in distances if who and distance <= slack]
    if not near:
        return ""
    return min(near)[1]


class _Work(pg.GraphicsObject):  # type: ignore[misc]
    """Every bar, deadline and label as one item, since they all move each second and there may be hundreds."""

    def __init__(self) -> None:
        super().__init__()
        self._lanes = Lanes()
        self._bounds = QRectF()

    def show_lanes(self, lanes: Lanes, bounds: QRectF) -> None:
        self.prepareGeometryChange()
        self._lanes = lanes
        self._bounds = bounds
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_screen = painter.worldTransform()
        painter.setWorldMatrixEnabled(False)  # Text is drawn in pixels, not in minutes.
        lane_height = abs(to_screen.m22())
        font = QFont(painter.font())
        font.setPixelSize(max(SMALLEST, min(px(SMALLEST), int(lane_height / 4.5))))
        painter.setFont(font)
        for lane in range(len(self._lanes.names)):
            whole = to_screen.mapRect(QRectF(0, lane, self._bounds.right(), 1))
            painter.setPen(QColor(colours().line))
            painter.drawLine(whole.bottomLeft(), whole.bottomRight())
        for span in self._lanes.spans:
            box = QRectF(span.start, span.lane + BAR_TOP, span.end - span.start, BAR_HEIGHT)
            _bar(painter, to_screen.mapRect(box), span)
        for lane, marks in groupby(sorted(self._lanes.marks), lambda mark: mark.lane):
            band = to_screen.mapRect(QRectF(0, lane, self._bounds.right(), 1))
            _deadlines(painter, band, [(to_screen.map(QPointF(mark.at, 0)).x(), mark) for mark in marks])
        painter.setWorldMatrixEnabled(True)


def _bar(painter: QPainter, box: QRectF, span: Span) -> None:
    theme = colours()
    if span.kind == "busy":
        fill = theme.raised
        edge = theme.muted
        ink = theme.text
    else:
        fill = theme.warning if span.kind == "push" else theme.accent
        edge = fill
        ink = theme.base
    gap_after = 0 if box.width() < 4 else 1
    box = box.adjusted(1, 0, -gap_after, 0)
    painter.setBrush(QColor(fill))
    painter.setPen(QColor(edge))
    painter.drawRect(box)
    if span.chosen:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.text), 2))
        painter.drawRect(box.adjusted(-1, -2, 1, 2))
    painter.setPen(QColor(ink))
    metrics = painter.fontMetrics()
    text = span.text
    if span.short and metrics.horizontalAdvance(text) > box.width():
        text = span.short
    width = metrics.horizontalAdvance(text)
    tall = metrics.ascent() - 2
    if width <= box.width() + 1 and tall <= box.height():
        painter.drawText(box.adjusted(-9, -9, 9, 9), _CENTRE, text)
    elif width <= box.height() + 1 and tall <= box.width():  # A short treatment has its number on end.
        painter.save()
        painter.setWorldMatrixEnabled(True)
        painter.resetTransform()
        painter.translate(box.center())
        painter.rotate(-90)
        painter.drawText(QRectF(-99, -99, 198, 198), _CENTRE, text)
        painter.restore()


def _deadlines(painter: QPainter, band: QRectF, marks: list[tuple[float, Mark]]) -> None:
    """Each has its sign. Numbers go over them in as many tiers as there is room for, the selected one's first."""
    theme = colours()
    line = painter.fontMetrics().ascent()
    are_deaths = marks[0][1].lost
    sign = "✖" if are_deaths else "▼"
    depth = FOOT_OF_A_DEATH if are_deaths else BAR_TOP
    foot = band.top() + band.height() * depth
    tiers_above = int((foot - band.top()) / line) - 1
    # What is taken of each tier, by how many lines it is above the signs. In a thin lane, numbers go beside those.
    tiers: dict[int, list[tuple[float, float]]] = {height: [] for height in range(1, tiers_above + 1)}
    is_thin = not tiers
    if is_thin:
        tiers[0] = [(x - line / 2, x + line / 2) for x, _ in marks]
    for x, mark in dict.fromkeys(sorted(marks, key=lambda each: not each[1].chosen)):
        ink = QColor(theme.text)
        if mark.lost or mark.chosen:
            ink = QColor(theme.danger)
        if mark.chosen:
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, foot), QPointF(x, band.bottom()))
        painter.setPen(ink)
        _write(painter, x, foot, sign)
        half = painter.fontMetrics().horizontalAdvance(mark.text) / 2 + 1
        centre = x + half + line / 2 if is_thin else x
        centre = max(band.left() + half, min(centre, band.right() - half))
        for height, taken in tiers.items():
            if all(right <= centre - half + 1 or centre + half <= left for left, right in taken):
                taken.append((centre - half, centre + half))
                _write(painter, centre, foot - line * height, mark.text)
                break


def _write(painter: QPainter, centre: float, foot: float, text: str) -> None:
    line = painter.fontMetrics().ascent()
    painter.drawText(QRectF(centre - 400, foot - line - 9, 800, line + 18), _CENTRE, text)
