"""Where each name, line and label goes. The same relationships in the same room always give the same drawing."""

from collections import Counter
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPainterPath, QPainterPathStroker

from gm_companion.features.canon.relationships import Relationship, Web
from gm_companion.ui.theme.style import px

MOST_AT_ONCE = 40  # Names in the drawing of everyone.
_MOST_LABELLED = 14  # With more lines than this, only those of the chosen name have their words.
_MARGIN = 8
_BOX_HEIGHT = 26
_ROW = 32
_WIDEST_ROW = 110
_ROOM_FOR_TWO_SIDES = 620
_ALONG = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.14, 0.86)  # Where on its line a label is tried.


class Box(NamedTuple):
    party: str
    rect: QRectF
    more: int = 0  # How many others they are tied to, who aren't drawn.


class Line(NamedTuple):
    relationship: Relationship
    path: QPainterPath  # From its source to its target.
    label: QRectF | None
    trunk: QPainterPath | None = None  # Joins it to the name in the centre, and is shared with other lines.


class Sheet(NamedTuple):
    boxes: list[Box]
    lines: list[Line]
    height: int


def words_of(relationship: Relationship) -> str:
    if relationship.secret:
        return f"{relationship.label} †"
    return relationship.label


def everyone(web: Web, chosen: str | None, room: QSize, metrics: QFontMetrics) -> Sheet:
    """Two columns of names, with the lines between them."""
    sides = _two_sides(web)
    height = max(room.height(), max(map(len, sides)) * px(_ROW) + 2 * px(_MARGIN))
    width = min(px(170), room.width() // 4)
    lefts = (px(_MARGIN), room.width() - px(_MARGIN) - width)
    rects = {}
    for left, side in zip(lefts, sides, strict=True):
        step = min(px(_WIDEST_ROW), (height - 2 * px(_MARGIN)) / max(1, len(side)))
        top = (height - step * (len(side) - 1)) / 2
        for row, party in enumerate(side):
            rects[party] = _box(left, top + row * step, width)
    drawn = [each for each in web.relationships if each.source in rects and each.target in rects]
    ends = _spread_ends(drawn, rects, room.width() / 2)
    paths = []
    pairs: Counter[frozenset[str]] = Counter()
    for number, each in enumerate(drawn):
        pair = frozenset((each.source, each.target))
        paths.append(_curve(ends[number, each.source], ends[number, each.target], room.width() / 2, pairs[pair]))
        pairs[pair] += 1
    labelled = {
        number: paths[number]
        for number, each in enumerate(drawn)
        if len(drawn) <= _MOST_LABELLED or chosen in (each.source, each.target)
    }
    outlines = {number: QPainterPathStroker().createStroke(path) for number, path in labelled.items()}
    lines = []
    taken = list(rects.values())
    for number, each in enumerate(drawn):
        label = None
        if number in labelled:
            wanted = min(px(190), metrics.horizontalAdvance(words_of(each)) + px(8))
            others = [outline for other, outline in outlines.items() if other != number]
            label = _clearest_place(paths[number], wanted, taken, others)
            taken.append(label)
        lines.append(Line(each, paths[number], label))
    return Sheet([Box(party, rect) for party, rect in rects.items()], lines, height)


def _two_sides(web: Web) -> tuple[list[str], list[str]]:
    """Those who are tied go near each other, and on opposite sides while there is room."""
    sides: tuple[list[str], list[str]] = ([], [])
    unplaced = set(web.ours)
    most = (len(unplaced) + 1) // 2

    def place(party: str, side: int) -> None:
        if len(sides[side]) >= most:
            side = 1 - side
        sides[side].append(party)
        unplaced.remove(party)
        for other in web.neighbours(party):
            if other in unplaced:
                place(other, 1 - side)

    for party in web.ours:
        if party in unplaced:
            place(party, int(len(sides[0]) > len(sides[1])))
    return sides


def _spread_ends(drawn: list[Relationship], rects: dict[str, QRectF], middle: float) -> dict[tuple[int, str], QPointF]:
    """Where each line meets each of its boxes: spread down the inner edge, so that the arrowheads stay apart."""
    meeting: dict[str, list[tuple[float, int]]] = {}
    for number, each in enumerate(drawn):
        meeting.setdefault(each.source, []).append((rects[each.target].top(), number))
        meeting.setdefault(each.target, []).append((rects[each.source].top(), number))
    ends = {}
    for party, lines in meeting.items():
        rect = rects[party]
        x = rect.right() if rect.left() < middle else rect.left()
        for place, (_, number) in enumerate(sorted(lines)):
            ends[number, party] = QPointF(x, rect.top() + rect.height() * (place + 0.5) / len(lines))
    return ends


def _curve(start: QPointF, end: QPointF, middle: float, earlier: int) -> QPainterPath:
    """`earlier` lines join the same two, and this one bows clear of them."""
    path = QPainterPath(start)
    if start.x() == end.x():
        reach = min(1.1, 0.4 + abs(start.y() - end.y()) / px(700) + earlier * 0.3)
        x = start.x() + (middle - start.x()) * reach
        path.cubicTo(QPointF(x, start.y()), QPointF(x, end.y()), end)
    else:
        bow = QPointF(0, earlier * px(30))
        third = (end - start) / 3
        path.cubicTo(start + third + bow, end - third + bow, end)
    return path


def _clearest_place(path: QPainterPath, width: float, taken: list[QRectF], lines: list[QPainterPath]) -> QRectF:
    """Off other words; and off other lines, whose label it might be taken for."""

    def overlap(place: QRectF) -> tuple[float, int]:
        shared = [place.intersected(other) for other in taken]
        return sum(each.width() * each.height() for each in shared), sum(line.intersects(place) for line in lines)

    places = []
    for along in _ALONG:
        place = QRectF(0, 0, width, px(18))
        place.moveCenter(path.pointAtPercent(along))
        places.append(place)
    return min(places, key=overlap)


def centred(web: Web, centre: str, room: QSize) -> Sheet:
    """One name, with a row to its left or right for each of its relationships."""
    others = web.neighbours(centre)
    inside = room.width() - 2 * px(_MARGIN)
    if room.width() >= px(_ROOM_FOR_TWO_SIDES):
        width = min(px(190), inside * 21 // 100)
        half = (len(others) + 1) // 2
        sides = {1: others[:half], -1: others[half:]}
        left = (room.width() - width) // 2
    else:
        width = inside * 30 // 100
        sides = {1: others}
        left = px(_MARGIN)
    rows = {way: sum(len(web.between(centre, other)) for other in side) for way, side in sides.items()}
    height = max(room.height(), max(rows.values()) * px(_ROW) + 2 * px(_MARGIN))
    hub = _box(left, room.height() / 2, width)
    sheet = Sheet([Box(centre, hub)], [], height)
    for way, side in sides.items():
        step = min(px(2 * _ROW), (height - 2 * px(_MARGIN)) / max(1, rows[way]))
        y = (room.height() - step * (rows[way] - 1)) / 2
        y = max(y, px(_MARGIN + _ROW // 2))
        left = room.width() - px(_MARGIN) - width if way > 0 else px(_MARGIN)
        for other in side:
            rect = _box(left, y, width)
            for each in web.between(centre, other):
                sheet.lines.append(_branch(each, hub, rect, y, outwards=each.source == centre))
                rect = rect.united(_box(left, y, width))
                y += step
            sheet.boxes.append(Box(other, rect, len(web.neighbours(other)) - 1))
    return sheet


def _branch(relationship: Relationship, hub: QRectF, other: QRectF, y: float, outwards: bool) -> Line:
    """Along a trunk beside the hub, and then level to the other, with its words above."""
    if other.left() > hub.left():
        root = QPointF(hub.right(), hub.center().y())
        near = QPointF(root.x() + px(10), y)
        far = QPointF(other.left(), y)
    else:
        root = QPointF(hub.left(), hub.center().y())
        near = QPointF(root.x() - px(10), y)
        far = QPointF(other.right(), y)
    trunk = QPainterPath(root)
    trunk.lineTo(near.x(), root.y())
    trunk.lineTo(near)
    label = QRectF(near - QPointF(0, px(21)), far - QPointF(0, px(4))).normalized().adjusted(3, 0, -3, 0)
    path = QPainterPath(near)
    path.lineTo(far)
    if not outwards:
        path = path.toReversed()
    return Line(relationship, path, label, trunk)


def _box(left: float, middle: float, width: float) -> QRectF:
    return QRectF(left, middle - px(_BOX_HEIGHT) / 2, width, px(_BOX_HEIGHT))
