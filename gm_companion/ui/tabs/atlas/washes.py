"""Watercolour around a place. It thins out unevenly and has no edge, because the game draws no borders."""

import math
import random
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPolygonF, QTransform

from gm_companion.ui.tabs.atlas.inks import Inks

_MOST = 24  # To a tile, the widest first. Badges still tell of the rest.
_COATS = 7
_FURTHEST = 1.5  # Times its reach.
_STRIPE = 5


class Wash(NamedTuple):
    reach: float
    x: float
    y: float
    pigments: tuple[str, ...]


def draw_washes(painter: QPainter, washes: Iterable[Wash], area: QRectF, scale: float, inks: Inks) -> None:
    x, y = area.center().x() * scale, area.center().y() * scale
    half = area.width() * scale / 2
    near = (wash for wash in washes if max(abs(wash.x - x), abs(wash.y - y)) < half + _FURTHEST * wash.reach)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # A coat is too thin for its edge to show steps.
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setOpacity(1 - (1 - inks.strengths.wash) ** (1 / _COATS))
    for wash in islice(near, _MOST):
        painter.setBrush(_paint(wash.pigments, inks))
        placing = QTransform(wash.reach / scale, 0, 0, wash.reach / scale, wash.x / scale, wash.y / scale)
        for coat in _coats(round(wash.x + wash.y) % 6):
            painter.drawPolygon(placing.map(coat))
    painter.restore()


@lru_cache(6)
def _coats(pattern: int) -> list[QPolygonF]:
    """Ragged rings about the unit circle, alike in their large bays and unlike in their small ones."""
    dice = random.Random(pattern)
    coats = []
    bays = [(count, dice.uniform(0, math.tau), 0.07) for count in (2, 3, 5)]
    for coat in range(_COATS):
        waves = bays + [(count, dice.uniform(0, math.tau), 0.16 / count) for count in (4, 7, 13)]
        size = 0.74 + 0.4 * coat / (_COATS - 1)
        ring = []
        for turn in (math.tau * step / 64 for step in range(64)):
            out = size * (1 + sum(depth * math.sin(count * turn + phase) for count, phase, depth in waves))
            ring.append(QPointF(out * math.cos(turn), out * math.sin(turn)))
        coats.append(QPolygonF(ring))
    return coats


@lru_cache(64)
def _paint(pigments: tuple[str, ...], inks: Inks) -> QBrush:
    """A slanting stripe for each people of a place that has several."""
    if len(pigments) == 1:
        return QBrush(inks.pigment(pigments[0]))
    side = 2 * _STRIPE * len(pigments)
    pattern = QImage(side, side, QImage.Format.Format_RGB32)
    with QPainter(pattern) as painter:
        painter.shear(-1, 0)
        for number, pigment in enumerate(pigments * 2):
            painter.fillRect(number * 2 * _STRIPE, 0, 2 * _STRIPE, side, inks.pigment(pigment))
    return QBrush(pattern)
