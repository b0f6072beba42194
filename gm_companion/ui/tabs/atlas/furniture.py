"""What stays put while the sheet moves under it: the frame, the cartouche (title and scale), and the credit."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QImage, QPainter, QPainterPath, QPen

from gm_companion.ui.tabs.atlas.inks import Inks, clear_picture, faded, serif
from gm_companion.ui.tabs.atlas.projection import unproject
from gm_companion.ui.tabs.atlas.scenery import degrees_between_lines
from gm_companion.ui.theme.style import px

APPROXIMATE = "Positions are approximate"
CREDIT = "Coasts from Natural Earth"
_BORDER = 9
_BAND = 4
_PIECES = 8  # Of each edge, along which degrees are taken to change evenly.
_MILE = 1.609344
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


def inside(whole: QRectF) -> QRectF:
    return whole.adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER - px(15))


def draw_frame(painter: QPainter, whole: QRectF, corner: QPointF, scale: float, inks: Inks) -> None:
    """It is banded by longitude and latitude. `corner` is the place on the sheet that is at the top left."""
    inner = inside(whole)
    outer = inner.adjusted(-_BAND, -_BAND, _BAND, _BAND)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    width, height = whole.width(), whole.height()
    for margin in (
        QRectF(0, 0, width, inner.top()),
        QRectF(0, inner.bottom(), width, height),
        QRectF(0, 0, inner.left(), height),
        QRectF(inner.right(), 0, width, height),
    ):
        painter.fillRect(margin, inks.paper)
    dark = faded(inks.ink, inks.strengths.frame)
    for band in _frame_bands(inner, corner, scale):
        painter.fillRect(band, dark)
    painter.setPen(QPen(dark, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for rule in (inner.adjusted(-1, -1, 0, 0), outer.adjusted(-1, -1, 0, 0), whole.adjusted(0, 0, -1, -1)):
        painter.drawRect(rule)
    _write_foot(painter, QRectF(inner.left(), outer.bottom(), inner.width(), height - outer.bottom()), inks)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _write_foot(painter: QPainter, foot: QRectF, inks: Inks) -> None:
    font = serif(11, italic=True)
    part_that_fits = foot.width() / QFontMetrics(font).horizontalAdvance(f"{APPROXIMATE}    {CREDIT}")
    if part_that_fits < 1:
        font.setPixelSize(max(6, int(font.pixelSize() * part_that_fits)))
    painter.setFont(font)
    painter.setPen(inks.ink)
    painter.drawText(foot, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, APPROXIMATE)
    painter.drawText(foot, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, CREDIT)


def _frame_bands(inner: QRectF, corner: QPointF, scale: float) -> Iterator[QRectF]:
    """The dark ones, four bands to each line of the graticule."""
    degrees = degrees_between_lines(scale) / 4
    xs = [inner.left() + inner.width() * piece / _PIECES for piece in range(_PIECES + 1)]
    ys = [inner.top() + inner.height() * piece / _PIECES for piece in range(_PIECES + 1)]

    def position(x: float, y: float) -> tuple[float, float]:
        return unproject(corner.x() + x * scale, corner.y() + y * scale)

    for y, top in ((inner.top(), inner.top() - _BAND), (inner.bottom(), inner.bottom())):
        counts = [position(x, y)[0] / degrees for x in xs]
        for start, end in _dark_bands(xs, counts):
            yield QRectF(start, top, end - start, _BAND)
    for x, left in ((inner.left(), inner.left() - _BAND), (inner.right(), inner.right())):
        counts = [position(x, y)[1] / degrees for y in ys]
        for start, end in _dark_bands(ys, counts):
            yield QRectF(left, start, _BAND, end - start)


def _dark_bands(places: list[float], counts: list[float]) -> Iterator[tuple[int, int]]:
    """Where along an edge the count of bands is even. Between the places given, it is taken to change evenly."""
    for (here, there), (a, b) in zip(pairwise(places), pairwise(counts), strict=True):
        low, high = sorted((a, b))
        pace = (there - here) / (b - a or 1e-9)
        for band in range(2 * math.floor(low / 2), math.ceil(high), 2):
            if band + 1 > low:
                start = round(here + (max(low, band) - a) * pace)
                end = round(here + (min(high, band + 1) - a) * pace)
                yield min(start, end), max(start, end)


def cartouche_bounds(whole: QRectF) -> QRectF:
    """On a small map there is room only for the scale, and on a very small one not even for that."""
    if whole.width() >= px(480) and whole.height() >= px(330):
        return QRectF(_BORDER + 8, _BORDER + 8, px(150), px(88))
    if whole.height() >= px(170):
        return QRectF(_BORDER + 3, _BORDER + 3, px(96), px(34))
    return QRectF(-9, -9, 0, 0)


def draw_cartouche(painter: QPainter, whole: QRectF, scale: float, inks: Inks) -> None:
    box = cartouche_bounds(whole)
    if box.isEmpty():
        return
    ratio = painter.device().devicePixelRatioF()
    painter.drawImage(box.topLeft() - QPointF(1, 1), _cartouche(box.width(), box.height(), scale, inks, ratio))


@lru_cache(4)
def _cartouche(width: float, height: float, scale: float, inks: Inks, ratio: float) -> QImage:
    image = clear_picture(width + 4, height + 4, ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _letter_cartouche(painter, QRectF(1, 1, width, height), scale, inks)
    return image


def _letter_cartouche(painter: QPainter, box: QRectF, scale: float, inks: Inks) -> None:
    painter.fillPath(_notched(box.translated(2, 2)), faded(inks.paper.darker(300), 0.22))
    painter.fillPath(_notched(box), inks.paper)
    painter.strokePath(_notched(box), QPen(inks.sepia, 1.4))
    painter.strokePath(_notched(box.adjusted(3, 3, -3, -3)), QPen(inks.sepia, 0.6))
    if box.height() > px(60):
        for text, font, ink, top in (
            ("A chart of", serif(11, italic=True), inks.ink, 7),
            ("EUROPE", serif(21, bold=True, spacing=2.5), inks.rubric, 24),
            ("in the world of Lace & Steel", serif(10, italic=True), inks.ink, 41),
        ):
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(QRectF(box.left(), box.top() + px(top), box.width(), px(14)), _CENTRED, text)
    miles, length = scale_bar(scale, box.width() * 0.77)
    bar = QRectF(round(box.center().x() - length / 2) + 0.5, box.bottom() - px(27) + 0.5, length, px(4))
    painter.setPen(QPen(inks.ink, 0.8))
    for part in range(5):
        painter.setBrush((inks.ink, inks.paper)[part % 2])
        painter.drawRect(QRectF(bar.left() + part * length / 5, bar.top(), length / 5, bar.height()))
    painter.setFont(serif(11))
    painter.drawText(QRectF(box.left(), bar.bottom() + px(2), box.width(), px(14)), _CENTRED, f"{miles:,} miles")


def scale_bar(scale: float, room: float) -> tuple[int, float]:
    """The most round miles that fit, and their length in pixels."""
    rounds = (5, 10, 15, 25, 50, 75, 100, 150, 250, 500, 750, 1000, 1500)
    miles = max((miles for miles in rounds if miles * _MILE / scale <= room), default=rounds[0])
    return miles, miles * _MILE / scale


def _notched(box: QRectF) -> QPainterPath:
    radius = px(7)
    path = QPainterPath()
    corners = (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())
    path.moveTo(box.left(), box.top() + radius)
    for number, corner in enumerate(corners):
        path.arcTo(QRectF(corner.x() - radius, corner.y() - radius, 2 * radius, 2 * radius), 270 - 90 * number, 90)
    path.closeSubpath()
    return path
