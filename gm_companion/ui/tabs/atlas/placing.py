"""Finding each name a place where it touches no other.

It is done for the whole sheet at one scale, so that no name jumps about as the map is panned.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from gm_companion.ui.tabs.atlas.lettering import Label, size_of, symbol_radius
from gm_companion.ui.tabs.atlas.places import Mark
from gm_companion.ui.tabs.atlas.projection import SHEET

_CELL = 64
_MARGIN = 24  # At the edge of the sheet, for the frame.
_COURTESIES = 300  # Names step aside for this many of the chief points.
# Kilometres to the pixel at which what is somewhere in an area, or in a town, is named.
_CLOSE_TO_AN_AREA = 2.3
_CLOSE_TO_A_POINT = 1.2
_GOLDEN_ANGLE = 2.39996  # A spiral that turns by this leaves no gaps.


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def of(rect: QRectF) -> "Box":
        return Box(rect.left(), rect.top(), rect.right(), rect.bottom())

    @property
    def middle(self) -> QPointF:
        return QPointF(self.left + self.right, self.top + self.bottom) / 2

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Placed(NamedTuple):
    mark: Mark
    label: Label
    box: Box
    symbol: Box | None
    astray: bool  # Too far from its place to do without a line back to it.


class _Taken:
    """Boxes, filed by the cells of a grid so that each is compared only with its neighbours."""

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._cells: dict[tuple[int, int], set[Box]] = defaultdict(set)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for cell in _cells(box):
            self._cells[cell].add(box)

    def meets(self, box: Box) -> bool:
        return any(box.meets(other) for cell in _cells(box) for other in self._cells.get(cell, ()))


def _cells(box: Box) -> list[tuple[int, int]]:
    columns = range(int(box.left // _CELL), int(box.right // _CELL) + 1)
    rows = range(int(box.top // _CELL), int(box.bottom // _CELL) + 1)
    return [(column, row) for column in columns for row in rows]


class Placer:
    """Places the names for one scale, in pixels of the sheet."""

    def __init__(self, scale: float, label_of: Callable[[Mark], Label], keep_clear: Box) -> None:
        self._scale = scale
        self._label_of = label_of
        self._radius = symbol_radius()
        self._sheet = Box(*(edge / scale for edge in Box.of(SHEET)))
        self._taken = _Taken([keep_clear])
        self._spread: dict[tuple[int, int], int] = {}  # How far out each crowd has gone: the next starts from there.

    def placings(self, marks: Sequence[Mark], needed: Collection[str]) -> Iterator[Placed | None]:
        """In the order given, with None for work that placed nothing. The `needed` are lettered whatever it takes."""
        chief_points = _Taken(self._symbol(mark) for mark in marks[:_COURTESIES] if mark.is_point)
        for mark in marks:
            if mark.entry.id in needed and mark.is_point:
                self._taken.add(self._symbol(mark))
                yield None
        for mark in marks:
            is_needed = mark.entry.id in needed
            if is_needed or self._is_worth_trying(mark):
                yield from self._place(mark, is_needed, chief_points)
            else:
                yield None

    def _place(self, mark: Mark, is_needed: bool, chief_points: _Taken) -> Iterator[Placed | None]:
        label = self._label_of(mark)
        width, height = size_of(label)
        box = self._best_of(self._near(mark, width, height, is_needed), chief_points)
        astray = box is None
        if astray and is_needed:
            for choice in self._ever_further(mark, width, height):
                if self._fits(choice):
                    box = choice
                    break
                yield None
        if box is None:
            yield None
            return
        self._taken.add(box)
        symbol = None
        if mark.is_point:
            symbol = self._symbol(mark)
            self._taken.add(symbol)
        yield Placed(mark, label, box, symbol, astray)

    def _is_worth_trying(self, mark: Mark) -> bool:
        if mark.is_point:
            return not self._taken.meets(self._symbol(mark))
        if mark.within:
            furthest = _CLOSE_TO_AN_AREA if mark.reach else _CLOSE_TO_A_POINT
            return self._scale <= furthest
        return mark.look != "subdivision" or mark.reach / self._scale >= 13

    def _symbol(self, mark: Mark) -> Box:
        x, y = round(mark.x / self._scale), round(mark.y / self._scale)
        return Box(x - self._radius, y - self._radius, x + self._radius, y + self._radius)

    def _near(self, mark: Mark, width: int, height: int, is_needed: bool) -> list[Box]:
        """Where its name would need no line back to it, the best first."""
        if mark.is_point:
            return _beside(self._symbol(mark), width, height)
        reach = mark.reach / self._scale
        dwarfs_the_place = width >= 5 * reach
        if dwarfs_the_place and not (is_needed or mark.within or mark.entry.kind == "realm"):
            return []
        slack = reach * 0.75
        if mark.within:
            slack = max(slack, 3 * height)
        return _over(mark.x / self._scale, mark.y / self._scale, width, height, slack)

    def _best_of(self, choices: list[Box], chief_points: _Taken) -> Box | None:
        """The first that fits and hides no chief point, or else the first that fits."""
        second_best = None
        for box in filter(self._fits, choices):
            if not chief_points.meets(box):
                return box
            second_best = second_best or box
        return second_best

    def _ever_further(self, mark: Mark, width: int, height: int) -> Iterator[Box]:
        """Along a spiral, until it is wider than the sheet."""
        x, y = mark.x / self._scale, mark.y / self._scale
        crowd = (int(x // 24), int(y // 24))
        while True:
            step = self._spread[crowd] = self._spread.get(crowd, 0) + 1
            out = 11 * math.sqrt(step)
            if out > self._sheet.right - self._sheet.left:
                return
            turn = step * _GOLDEN_ANGLE
            yield _centred(x + 1.5 * out * math.cos(turn), y + out * math.sin(turn), width, height)

    def _fits(self, box: Box) -> bool:
        sheet = self._sheet
        to_the_edge = min(
            box.left - sheet.left, box.top - sheet.top, sheet.right - box.right, sheet.bottom - box.bottom
        )
        return to_the_edge >= _MARGIN and not self._taken.meets(box)


def _centred(x: float, y: float, width: int, height: int) -> Box:
    left, top = round(x - width / 2), round(y - height / 2)
    return Box(left, top, left + width, top + height)


def _beside(symbol: Box, width: int, height: int) -> list[Box]:
    right = symbol.right
    left = symbol.left - width
    above = symbol.top - height
    below = symbol.bottom
    x, y = (symbol.left + symbol.right - width) // 2, (symbol.top + symbol.bottom - height) // 2
    corners = (
        (right, y),
        (left, y),
        (x, above),
        (x, below),
        (right, above + 4),
        (right, below - 4),
        (left, above + 4),
        (left, below - 4),
    )
    return [Box(a, b, a + width, b + height) for a, b in corners]


_NUDGES = sorted(
    ((x / 2, y / 4) for x in range(-2, 3) for y in range(-4, 5) if math.hypot(x / 2, y / 4) <= 1),
    key=lambda nudge: (math.hypot(*nudge), -nudge[1]),
)


def _over(x: float, y: float, width: int, height: int, slack: float) -> list[Box]:
    slack = min(slack, 4 * height)
    return [_centred(x + across * slack, y + down * slack, width, height) for across, down in _NUDGES]
