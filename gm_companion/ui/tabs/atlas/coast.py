"""The coasts of resources/map, cut to size for whatever is being drawn."""

from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from gm_companion.resources import resource_path
from gm_companion.ui.tabs.atlas.projection import project

_ROUNDED_BELOW = 1.5  # Kilometres to the pixel at which the survey's straight lines would begin to show.


class _File(msgspec.Struct):
    steps_to_a_degree: int
    rings: list[list[int]]


class Rings(NamedTuple):
    """Every coast end to end. `ring` numbers each point by the coast that it is on."""

    x: Any
    y: Any
    ring: Any

    def where(self, kept: Any) -> "Rings":
        return Rings(self.x[kept], self.y[kept], self.ring[kept])


@cache
def survey() -> Rings:
    file = msgspec.json.decode(resource_path("map", "coast.json").read_bytes(), type=_File)
    lengths = np.array([len(ring) // 2 for ring in file.rings])
    totals = np.fromiter(chain.from_iterable(file.rings), np.int32).reshape(-1, 2).cumsum(axis=0)
    before = np.vstack([(0, 0), totals[lengths.cumsum()[:-1] - 1]])  # Each ring's steps start afresh from 0, 0.
    degrees = (totals - before.repeat(lengths, axis=0)) / file.steps_to_a_degree
    return Rings(*project(degrees[:, 0], degrees[:, 1], np), np.arange(len(lengths)).repeat(lengths))


def for_scale(scale: float) -> Rings:
    if scale < _ROUNDED_BELOW:
        return rounded()
    return _thinned(scale)


def land_within(area: QRectF, scale: float) -> QPainterPath:
    """In pixels, at `scale` kilometres to each. It is true only inside the area."""
    rings = for_scale(scale)
    left, top, right, bottom = (edge * scale for edge in (area.left(), area.top(), area.right(), area.bottom()))
    zone = np.zeros(len(rings.x), np.uint8)  # A bit for each side that a point is beyond.
    for bit, beyond in enumerate((rings.x < left, rings.x > right, rings.y < top, rings.y > bottom)):
        zone += beyond.view(np.uint8) * np.uint8(2**bit)
    # A run of points that are all out of sight on the same side may as well be one straight line.
    changes = (np.diff(zone) != 0) | (np.diff(rings.ring) != 0)
    near = _drawable(rings.where((zone == 0) | np.r_[True, changes] | np.r_[changes, True]))
    if not len(near.x):
        return QPainterPath()
    starts, ends = _ends(near)
    x, y = (np.insert(axis, ends + 1, axis[starts]) / scale for axis in (near.x, near.y))
    joined = np.insert(np.ones(len(near.x), np.int32), ends + 1, 0)
    path: QPainterPath = pg.arrayToQPath(x, y, connect=joined, finiteCheck=False)
    return path


def _ends(rings: Rings) -> tuple[Any, Any]:
    breaks = np.flatnonzero(np.diff(rings.ring))
    return np.r_[0, breaks + 1], np.r_[breaks, len(rings.ring) - 1]


def _drawable(rings: Rings, fewest: int = 3) -> Rings:
    return rings.where(np.bincount(rings.ring)[rings.ring] >= fewest)


@lru_cache(4)
def _thinned(scale: float) -> Rings:
    """Without detail or islets too small to see, which would only blot."""
    whole = survey()
    moves = (np.diff(whole.x // (1.6 * scale)) != 0) | (np.diff(whole.y // (1.6 * scale)) != 0)
    return _cut_corners(_drawable(whole.where(np.r_[True, moves]), 5), cuts=[0.5])


@cache
def rounded() -> Rings:
    return _cut_corners(survey(), cuts=[0.25, 0.75])


def _cut_corners(rings: Rings, cuts: list[float]) -> Rings:
    """Chaikin's method: each side gives way to the points at these fractions of its length."""
    starts, ends = _ends(rings)
    following = np.arange(1, len(rings.x) + 1)
    following[ends] = starts
    parts = np.array(cuts)
    x, y = ((axis[:, None] + np.outer(axis[following] - axis, parts)).ravel() for axis in (rings.x, rings.y))
    return Rings(x.astype(np.float32), y.astype(np.float32), rings.ring.repeat(len(parts)).astype(np.int16))
