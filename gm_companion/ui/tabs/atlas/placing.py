"""Finding each name a place where it touches no other.

It is done for the whole sheet at one scale, so that no name jumps about as the map is panned.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from gm_companion.ui.tabs.atlas.lettering import Label, size_of, symbol_radius
from gm_companion.ui.tabs.atlas.places import Mark
from gm_companion.ui.tabs.atlas.projection import SHEET

_CELL = 64
_MARGIN = 24  # At the edge of the sheet, for the frame.
_COURTESIES = 300  # Names step aside for this many of the chief points.
# Kilometres to the pixel at which what is somewhere in an area, or in a town, is named.
_CLOSE_TO_AN_AREA, _CLOSE_TO_A_POINT = 2.3, 1.2


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]


class Placed(NamedTuple):
    mark: Mark
    label: Label
    box: Box
    symbol: Box | None
    astray: bool  # Too far from its place to do without a line back to it.


class _Taken:
    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._cells: dict[tuple[int, int], set[Box]] = defaultdict(set)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for cell in _cells(box):
            self._cells[cell].add(box)

    def meets(self, box: Box) -> bool:
        left, top, right, bottom = box
        for cell in _cells(box):
            for other in self._cells.get(cell, ()):
                if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                    return True
        return False


def _cells(box: Box) -> list[tuple[int, int]]:
    rows = range(int(box[1] // _CELL), int(box[3] // _CELL) + 1)
    return [(column, row) for column in range(int(box[0] // _CELL), int(box[2] // _CELL) + 1) for row in rows]


def placings(
    marks: Sequence[Mark], scale: float, label_of: Callable[[Mark], Label], needed: Collection[str], clear: Box
) -> Iterator[Placed | None]:
    """In the order given, with None for work that placed nothing. The `needed` are lettered whatever it takes."""
    radius, taken = symbol_radius(), _Taken([clear])
    sheet = Box(*(edge / scale for edge in (SHEET.left(), SHEET.top(), SHEET.right(), SHEET.bottom())))

    def symbol_of(mark: Mark) -> Box:
        x, y = round(mark.x / scale), round(mark.y / scale)
        return Box(x - radius, y - radius, x + radius, y + radius)

    def fits(box: Box) -> bool:
        inside = min(box[0] - sheet[0], box[1] - sheet[1], sheet[2] - box[2], sheet[3] - box[3]) >= _MARGIN
        return inside and not taken.meets(box)

    points = _Taken(symbol_of(mark) for mark in marks[:_COURTESIES] if mark.is_point)
    for mark in marks:
        if mark.entry.id in needed and mark.is_point:
            taken.add(symbol_of(mark))
            yield None
    tried: dict[tuple[int, int], int] = {}  # How far out each crowd has spread, so that the next starts from there.
    for mark in marks:
        must, symbol = mark.entry.id in needed, symbol_of(mark) if mark.is_point else None
        if not must and (taken.meets(symbol) if symbol else not _is_close_enough(mark, scale)):
            yield None
            continue
        label, x, y = label_of(mark), mark.x / scale, mark.y / scale
        width, height = size_of(label)
        if symbol:
            choices = _beside(symbol, width, height)
        elif must or mark.within or mark.entry.kind == "realm" or width < 5 * mark.reach / scale:
            choices = _over(x, y, width, height, max(mark.reach / scale * 0.75, 3 * height * bool(mark.within)))
        else:
            choices = []
        box = next((box for box in choices if fits(box) and not points.meets(box)), None)
        box = box or next(filter(fits, choices), None)
        astray, crowd = box is None, (int(x // 24), int(y // 24))
        while must and box is None:
            tried[crowd] = step = tried.get(crowd, 0) + 1
            out, turn = 11 * math.sqrt(step), step * 2.39996  # The golden angle, which leaves no gaps.
            choice = _centred(x + 1.5 * out * math.cos(turn), y + out * math.sin(turn), width, height)
            if out > sheet.right - sheet.left:
                break
            box = choice if fits(choice) else None
            yield None
        if box:
            for each in filter(None, (box, symbol)):
                taken.add(each)
        yield box and Placed(mark, label, box, symbol, astray)


def _is_close_enough(mark: Mark, scale: float) -> bool:
    if mark.within:
        return scale <= (_CLOSE_TO_AN_AREA if mark.reach else _CLOSE_TO_A_POINT)
    return mark.look != "subdivision" or mark.reach / scale >= 13


def _centred(x: float, y: float, width: int, height: int) -> Box:
    left, top = round(x - width / 2), round(y - height / 2)
    return Box(left, top, left + width, top + height)


def _beside(symbol: Box, width: int, height: int) -> list[Box]:
    right, left, above, below = symbol.right, symbol.left - width, symbol.top - height, symbol.bottom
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
