"""Land and sea as an engraver would have them: a shaded shore, lines that ripple out from it, and laid paper."""

import math
import random
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from gm_companion.ui.tabs.atlas.inks import Inks, faded, mix

# How far from the coast its shading goes, in pixels on an ordinary screen.
SEAWARD = 20
INLAND = 9
_RIPPLES = ((2.9, 0.36), (5.9, 0.26), (9.7, 0.18), (14.6, 0.11))  # How far out, and how strong.
_SEA_SHADES = 200  # Of 256. The rest are the land's.
_GRAIN = 512


def margin(ratio: float) -> int:
    """A coast this many pixels outside a picture still shades it."""
    return math.ceil(SEAWARD * ratio) + 2


def sea_and_land(land: QPainterPath, area: QRect, ratio: float, inks: Inks) -> tuple[QImage, QImage]:
    """Two pictures of the area, of which the land's is clear where there is sea."""
    edge = margin(ratio)
    mask = QImage(area.width() + 2 * edge, area.height() + 2 * edge, QImage.Format.Format_Grayscale8)
    mask.fill(0)
    with QPainter(mask) as painter:
        painter.translate(edge - area.x(), edge - area.y())
        painter.fillPath(land, Qt.GlobalColor.white)
    dry = np.frombuffer(mask.constBits(), np.uint8).reshape(mask.height(), -1)[:, : mask.width()] > 0
    if dry.all() or not dry.any():
        shade = -1 if dry.any() else _SEA_SHADES - 1
        return _pictures(np.full((area.height(), area.width()), shade), inks)
    out = _distances(dry, edge, edge - 2) / (SEAWARD * ratio) * (_SEA_SHADES - 1)
    inland = _distances(~dry, edge, math.ceil(INLAND * ratio)) / (INLAND * ratio) * (255 - _SEA_SHADES)
    on_land = dry[edge:-edge, edge:-edge]
    shades = np.where(on_land, np.minimum(_SEA_SHADES + inland, 255), np.minimum(out, _SEA_SHADES - 1))
    return _pictures(shades.astype(np.intp), inks)


def _pictures(shades: Any, inks: Inks) -> tuple[QImage, QImage]:
    sea, land = tones(inks)
    return _picture(sea.take(shades)), _picture(land.take(shades))


def _distances(targets: Any, edge: int, furthest: int) -> Any:
    """From each pixel inside the edge to the nearest target, smoothed: first down the columns, then along the rows."""
    height, width = targets.shape
    rows = np.arange(height, dtype=np.int16)[:, None]
    above = rows - np.maximum.accumulate(np.where(targets, rows, np.int16(-9999)), axis=0)
    below = np.minimum.accumulate(np.where(targets, rows, np.int16(9999))[::-1], axis=0)[::-1] - rows
    squares = np.minimum(np.minimum(above, below), furthest)[edge - 1 : 1 - edge] ** 2
    nearest = squares[:, edge - 1 : 1 - edge].copy()
    for shift in range(-furthest, furthest + 1):
        np.minimum(nearest, squares[:, edge - 1 + shift : width + 1 - edge + shift] + shift**2, out=nearest)
    far = np.sqrt(nearest, dtype=np.float32)
    far = far[:-2] + far[1:-1] + far[2:]
    return (far[:, :-2] + far[:, 1:-1] + far[:, 2:]) / 9


@lru_cache(2)
def tones(inks: Inks) -> tuple[Any, Any]:
    """The sea's colour and the land's, for each distance from the coast."""
    sea = []
    land = []
    for shade in range(_SEA_SHADES):
        out = SEAWARD * shade / (_SEA_SHADES - 1)
        ripple = sum(strength * math.exp(-(((out - at) / 0.6) ** 2)) for at, strength in _RIPPLES)
        wash = inks.strengths.shallows * (1 - out / SEAWARD) ** 2
        sea.append(mix(inks.sea, inks.water, wash + ripple * inks.strengths.ripples).rgba())
        land.append(0)
    for shade in range(256 - _SEA_SHADES):
        sea.append(sea[0])
        depth = (1 - shade / (255 - _SEA_SHADES)) ** 2
        land.append(mix(inks.land, inks.sepia, inks.strengths.inland * depth).rgba())
    return np.array(sea, np.uint32), np.array(land, np.uint32)


def _picture(pixels: Any) -> QImage:
    height, width = pixels.shape
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()


@lru_cache(2)
def grain(inks: Inks) -> QImage:
    """Mottling to lay over everything. It repeats without a seam."""
    most = inks.strengths.grain
    table = np.array([faded(inks.sepia, most * level / 63).rgba() for level in range(64)], np.uint32)
    return QImage(table.take(mottle()).tobytes(), _GRAIN, _GRAIN, QImage.Format.Format_ARGB32).convertToFormat(
        QImage.Format.Format_ARGB32_Premultiplied
    )


@cache
def mottle() -> Any:
    dice = random.Random(1)
    total = np.zeros((_GRAIN, _GRAIN), np.float32)
    for cells, weight in ((4, 0.3), (16, 0.2), (64, 0.15), (_GRAIN, 0.35)):
        noise = np.frombuffer(dice.randbytes(cells * cells), np.uint8).reshape(cells, cells).astype(np.float32)
        if cells < _GRAIN:
            at = np.arange(_GRAIN, dtype=np.float32) * cells / _GRAIN
            cell = at.astype(int)
            part = (at % 1)[:, None]
            for _ in range(2):
                noise = (noise[cell] * (1 - part) + noise[(cell + 1) % cells] * part).T
        total += weight * noise
    return (total / 4).astype(np.uint8)
