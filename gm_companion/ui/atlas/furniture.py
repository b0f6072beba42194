"""What stays put while the sheet moves under it: the frame, the cartouche with its scale, and the credit."""

import math
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPainterPath, QPen

from gm_companion.ui.atlas.inks import Inks, faded, serif
from gm_companion.ui.theme import px

APPROXIMATE, CREDIT = "Positions are approximate", "Coasts from Natural Earth"
_BORDER, _BAND = 9, 4
_MILE = 1.609344
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


def inside(whole: QRectF) -> QRectF:
    return whole.adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER - px(15))


def draw_frame(
    painter: QPainter, whole: QRectF, inks: Inks, bands_at: Callable[[QPointF], tuple[float, float]]
) -> None:
    """`bands_at` is the longitude and latitude of a point, counted in the frame's dark and light bands."""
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
    dark = faded(inks.ink, 0.45 if inks.dark else 0.78)
    for y, top in ((inner.top(), outer.top()), (inner.bottom(), inner.bottom())):
        for start, end in _dark_bands(QLineF(inner.left(), y, inner.right(), y), lambda at: bands_at(at)[0]):
            painter.fillRect(QRectF(inner.left() + start, top, end - start, _BAND), dark)
    for x, left in ((inner.left(), outer.left()), (inner.right(), inner.right())):
        for start, end in _dark_bands(QLineF(x, inner.top(), x, inner.bottom()), lambda at: bands_at(at)[1]):
            painter.fillRect(QRectF(left, inner.top() + start, _BAND, end - start), dark)
    painter.setPen(QPen(dark, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for rule in (inner.adjusted(-1, -1, 0, 0), outer.adjusted(-1, -1, 0, 0), whole.adjusted(0, 0, -1, -1)):
        painter.drawRect(rule)
    font, foot = serif(11, italic=True), QRectF(inner.left(), outer.bottom(), inner.width(), height - outer.bottom())
    if (spare := foot.width() / QFontMetrics(font).horizontalAdvance(f"{APPROXIMATE}    {CREDIT}")) < 1:
        font.setPixelSize(max(6, int(font.pixelSize() * spare)))
    painter.setFont(font)
    painter.setPen(inks.ink)
    painter.drawText(foot, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, APPROXIMATE)
    painter.drawText(foot, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, CREDIT)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _dark_bands(edge: QLineF, band_at: Callable[[QPointF], float], pieces: int = 12) -> list[tuple[float, float]]:
    """As distances along the edge. Over each piece of it, the count is taken to change evenly."""
    bands, length = [], edge.length() / pieces
    for piece, (a, b) in enumerate(pairwise(band_at(edge.pointAt(n / pieces)) for n in range(pieces + 1))):
        for band in range(2 * math.floor(min(a, b) / 2), math.ceil(max(a, b)), 2):
            start, end = sorted(min(1, max(0, (side - a) / (b - a or 1e-9))) for side in (band, band + 1))
            bands.append((round((piece + start) * length), round((piece + end) * length)))
    return [(start, end) for start, end in bands if start < end]


def cartouche_bounds(whole: QRectF) -> QRectF:
    """On a small map there is room only for the scale."""
    titled = whole.width() >= px(480) and whole.height() >= px(330)
    return QRectF(_BORDER + 8, _BORDER + 8, px(150), px(88 if titled else 36))


def draw_cartouche(painter: QPainter, whole: QRectF, scale: float, inks: Inks) -> None:
    box = cartouche_bounds(whole)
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
    miles, length = scale_bar(scale, box.width() - px(34))
    bar = QRectF(round(box.center().x() - length / 2) + 0.5, box.bottom() - px(27) + 0.5, length, px(4))
    painter.setPen(QPen(inks.ink, 0.8))
    for part in range(5):
        painter.setBrush(inks.paper if part % 2 else inks.ink)
        painter.drawRect(QRectF(bar.left() + part * length / 5, bar.top(), length / 5, bar.height()))
    painter.setFont(serif(11))
    painter.drawText(QRectF(box.left(), bar.bottom() + px(2), box.width(), px(14)), _CENTRED, f"{miles:,} miles")


def scale_bar(scale: float, room: float) -> tuple[int, float]:
    """The most round miles that fit, and their length in pixels."""
    rounds = (5, 10, 15, 25, 50, 75, 100, 150, 250, 500, 750, 1000, 1500)
    miles = max((miles for miles in rounds if miles * _MILE / scale <= room), default=rounds[0])
    return miles, miles * _MILE / scale


def _notched(box: QRectF) -> QPainterPath:
    radius, path = px(7), QPainterPath()
    corners = (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())
    path.moveTo(box.left(), box.top() + radius)
    for number, corner in enumerate(corners):
        path.arcTo(QRectF(corner.x() - radius, corner.y() - radius, 2 * radius, 2 * radius), 270 - 90 * number, 90)
    path.closeSubpath()
    return path
