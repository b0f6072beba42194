"""What is drawn on the sheet besides names: the graticule, a compass rose, mountains, woods and a river.

Everything is in pixels, at `scale` kilometres to each.
"""

import math
import random
from functools import cache, lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from gm_companion.ui.tabs.atlas.inks import Inks, faded, mix, serif
from gm_companion.ui.tabs.atlas.places import Position, shipped
from gm_companion.ui.tabs.atlas.projection import POLE, project

_ROSE = (-6.3, 52.2)  # In the open water where our world has islands.
_ROSE_RADIUS = 40
_NORTH_ROOM = 16  # For its letter N.


def _at(position: Position, scale: float) -> QPointF:
    return QPointF(*project(*position)) / scale


def degrees_between_lines(scale: float) -> int:
    for beyond, degrees in ((5, 10), (1.6, 5), (0.7, 2)):
        if scale > beyond:
            return degrees
    return 1


@cache
def _graticule(step: int) -> tuple[list[float], list[float]]:
    """The meridians' slopes away from the pole, and the parallels' radii about it in kilometres."""
    meridians = (project(longitude, 0) for longitude in range(-60, 100, step))
    parallels = (project(0, latitude) for latitude in range(10, 80, step))
    return [x / (y - POLE) for x, y in meridians], [math.hypot(x, y - POLE) for x, y in parallels]


def draw_graticule(painter: QPainter, area: QRectF, scale: float, inks: Inks) -> None:
    slopes, radii = _graticule(degrees_between_lines(scale))
    pole = POLE / scale
    left, right = area.left(), area.right()
    top, bottom = area.top() - pole - 2, area.bottom() - pole + 2  # From the pole.
    painter.setPen(QPen(faded(inks.sepia, 0.24), 0))
    for slope in slopes:
        if min(slope * top, slope * bottom) <= right and max(slope * top, slope * bottom) >= left:
            painter.drawLine(QLineF(slope * top, pole + top, slope * bottom, pole + bottom))
    xs = [left + (right - left) * n / 8 for n in range(9)]
    nearest = math.hypot(min(map(abs, xs)), top)
    furthest = math.hypot(max(map(abs, xs)), bottom)
    for radius in (kilometres / scale for kilometres in radii):
        if nearest <= radius <= furthest:
            painter.drawPolyline([QPointF(x, pole + math.sqrt(radius**2 - x**2)) for x in xs if abs(x) < radius])


def rose_bounds(scale: float) -> QRectF:
    reach = _rose_radius(scale) + _NORTH_ROOM / 2
    return QRectF(-reach, -reach - _NORTH_ROOM / 2, 2 * reach, 2 * reach).translated(_at(_ROSE, scale))


def _rose_radius(scale: float) -> float:
    return _ROSE_RADIUS * min(2, max(0.7, (7 / scale) ** 0.5))


def draw_rose(painter: QPainter, area: QRectF, scale: float, inks: Inks) -> None:
    """With its rhumb lines, which go under the land."""
    centre = _at(_ROSE, scale)
    radius = _rose_radius(scale)
    painter.save()
    painter.translate(centre)
    painter.rotate(90 - QLineF(centre, QPointF(0, POLE / scale)).angle())
    colours = (faded(inks.water, 0.2), faded(inks.rubric, 0.1))
    for point in range(32):
        painter.setPen(QPen(colours[point % 2], 0))
        painter.drawLine(QLineF.fromPolar(3200 / scale, point * 360 / 32))
    if rose_bounds(scale).adjusted(-20, -20, 20, 20).intersects(area):
        painter.setPen(QPen(inks.ink, 0.7))
        painter.setBrush(inks.paper)
        for part in (0.8, 0.7):
            painter.drawEllipse(QPointF(), radius * part, radius * part)
        for tick in range(64):
            painter.drawLine(*(QLineF.fromPolar(radius * part, tick * 360 / 64).p2() for part in (0.7, 0.8)))
        for count, turn, length, shade in (
            (8, 22.5, 0.56, inks.water),
            (4, 45, 0.74, inks.rubric),
            (4, 0, 1, inks.ink),
        ):
            tip = QPointF(0, -radius * length)
            waist = radius * length * 0.15
            for point in range(count):
                painter.save()
                painter.rotate(turn + point * 360 / count)
                for side, fill in ((1, shade), (-1, inks.paper)):
                    painter.setBrush(fill)
                    painter.drawPolygon([QPointF(), tip, QPointF(side * waist, -waist)])
                painter.restore()
        north = serif(13, bold=True)
        north.setPixelSize(14)  # It is part of the picture, and doesn't grow with the text.
        painter.setFont(north)
        painter.setPen(inks.rubric)
        painter.drawText(QRectF(-12, -radius - _NORTH_ROOM, 24, _NORTH_ROOM + 2), Qt.AlignmentFlag.AlignCenter, "N")
    painter.restore()


def draw_rivers(painter: QPainter, scale: float, inks: Inks) -> None:
    for place in shipped().values():
        if points := [_at(position, scale) for position in place.course]:
            path = QPainterPath(points[0])
            for bend, following in pairwise(points[1:]):
                path.quadTo(bend, (bend + following) / 2)
            path.lineTo(points[-1])
            painter.strokePath(path, QPen(faded(inks.water, 0.7), min(1.8, 0.8 + 1.2 / scale)))


def draw_relief(painter: QPainter, area: QRectF, scale: float, inks: Inks) -> None:
    near = area.adjusted(-30, -30, 30, 30)
    for y, x, size, is_tree in _relief(scale):
        if near.contains(x, y):
            painter.save()
            painter.translate(x, y)
            painter.scale(size, size)
            draw = _draw_tree if is_tree else _draw_peak
            draw(painter, inks, 0.8 / size)
            painter.restore()


@lru_cache(4)
def _relief(scale: float) -> list[tuple[float, float, float, bool]]:
    """From the back to the front. They grow more slowly than the land does, so there are more of them close to."""
    dice = random.Random(2)
    size = min(17, 6.5 * (7 / scale) ** 0.4)
    found: dict[tuple[int, int, bool], tuple[float, float, float, bool]] = {}

    def add(x: float, y: float, size: float, is_tree: bool) -> None:
        found.setdefault((int(x / size), int(y / size), is_tree), (y, x, size * dice.uniform(0.8, 1.2), is_tree))

    for place in shipped().values():
        bulk = size * 0.75  # For hills.
        spread = 5 / scale
        if place.look == "range":
            bulk = size
            spread = 21 / scale
        for a, b in (pair for ridge in place.ridges for pair in pairwise(ridge)):
            line = QLineF(_at(a, scale), _at(b, scale))
            count = max(1, round(line.length() / (1.35 * bulk) * max(1, 1.1 * spread / bulk)))
            for number in range(count):
                at = line.pointAt((number + 0.5) / count)
                add(at.x(), at.y() + bulk / 2 + dice.uniform(-spread, spread), bulk, False)
        for longitude, latitude, kilometres in place.woods:
            centre = _at((longitude, latitude), scale)
            radius = kilometres / scale
            count = max(2, round((radius / size) ** 2 * 1.7))
            for number in range(count):  # As a sunflower sets its seeds.
                out = QLineF.fromPolar(radius * ((number + 0.5) / count) ** 0.5, number * 137.5 + dice.uniform(-9, 9))
                add(centre.x() + out.x2(), centre.y() + out.y2() * 0.8 + size / 3, size * 0.6, True)
    return sorted(found.values())


def _draw_peak(painter: QPainter, inks: Inks, line: float) -> None:
    outline = QPainterPath(QPointF(-1, 0))
    outline.cubicTo(-0.55, -0.25, -0.35, -0.9, -0.05, -1.15)
    outline.cubicTo(0.3, -0.85, 0.5, -0.25, 1, 0)
    shadow = QPainterPath(QPointF(-0.05, -1.15))
    shadow.cubicTo(0.3, -0.85, 0.5, -0.25, 1, 0)
    for x, y in ((0.25, 0.05), (0.02, -0.35), (0.1, -0.6)):
        shadow.lineTo(x, y)
    painter.fillPath(outline, inks.land)
    painter.fillPath(shadow, mix(inks.land, inks.sepia, 0.38))
    painter.strokePath(outline, QPen(mix(inks.land, inks.sepia, 0.8), line))


def _draw_tree(painter: QPainter, inks: Inks, line: float) -> None:
    painter.setPen(QPen(mix(inks.land, inks.leaf, 0.8), line))
    painter.drawLine(QLineF(0, 0, 0, -0.5))
    painter.drawLine(QLineF(-0.15, 0, 0.5, 0))
    crown = QPainterPath(QPointF(0, -0.4))
    crown.cubicTo(-0.75, -0.3, -0.7, -0.95, -0.35, -1)
    crown.cubicTo(-0.4, -1.6, 0.4, -1.6, 0.35, -1)
    crown.cubicTo(0.7, -0.95, 0.75, -0.3, 0, -0.4)
    painter.setBrush(mix(inks.land, inks.leaf, 0.3))
    painter.drawPath(crown)
