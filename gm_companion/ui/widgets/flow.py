"""A row that goes on to another line where it doesn't fit, so that large text clips nothing."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QLayout, QLayoutItem, QSizePolicy

from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Item, add_items, row

_WORTH_SHOWING = 96  # The least width for whatever would shrink to nothing, such as a text box.
_NO_LIMIT = (1 << 19) - 1  # Qt's QLAYOUTSIZE_MAX.

_Placed = tuple[QLayoutItem, QRect]


def flow(*items: Item, fill: bool = False, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    """Each item keeps its own size, or with `fill` they share the whole of each line as those of a `row` do."""
    if fill and px(100) == 100:  # Such rows are designed to fit at 100%, and their panels make room for them.
        return row(*items, margin=margin, spacing=spacing)
    layout = Flow(fill)
    add_items(layout, items, margin, spacing)
    return layout


class _Piece(NamedTuple):
    item: QLayoutItem
    width: int  # What it needs, before anything spare is shared out.
    stretch: int = 0
    is_gap: bool = False


class Flow(QHBoxLayout):
    def __init__(self, fill: bool) -> None:
        super().__init__()
        self.fill = fill
        self._pieces: list[_Piece] | None = None
        self._places: dict[int, list[_Placed]] = {}  # By width: Qt asks several times a layout.

    def invalidate(self) -> None:
        self._pieces = None
        self._places = {}
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        if self.fill:
            return super().expandingDirections()
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        bottoms = [place.bottom() + 1 + self._margin for _, place in self._placed(width)]
        return max(bottoms, default=0)

    def minimumHeightForWidth(self, width: int) -> int:
        return self.heightForWidth(width)

    def minimumSize(self) -> QSize:
        widths = [piece.item.minimumSize().width() for piece in self._measured()]
        return QSize(max(widths, default=0) + 2 * self._margin, super().minimumSize().height())

    def maximumSize(self) -> QSize:
        return QSize(_NO_LIMIT, _NO_LIMIT)

    def setGeometry(self, rect: QRect) -> None:
        QLayout.setGeometry(self, rect)
        for item, place in self._placed(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def unbroken_width(self) -> int:
        pieces = self._measured()
        between = self.spacing() * (len(pieces) - 1)
        return sum(piece.width for piece in pieces) + between + 2 * self._margin

    @property
    def _margin(self) -> int:
        return self.contentsMargins().left()

    def _measured(self) -> list[_Piece]:
        if self._pieces is None:
            pieces = []
            for index in range(self.count()):
                item = self.itemAt(index)
                assert item is not None
                if item.spacerItem():
                    pieces.append(_Piece(item, width=0, stretch=1, is_gap=True))
                elif item.isEmpty():
                    continue
                elif self.fill:
                    pieces.append(_filling_piece(item, self.stretch(index)))
                else:
                    pieces.append(_Piece(item, item.sizeHint().width()))
            self._pieces = pieces
        return self._pieces

    def _placed(self, width: int) -> list[_Placed]:
        if width not in self._places:
            self._places[width] = self._place(width - 2 * self._margin)
        return self._places[width]

    def _place(self, room: int) -> list[_Placed]:
        placed = []
        lines = _lines(self._measured(), room, self.spacing())
        top = self._margin
        for line in lines:
            if self.fill:
                widths = _filled_widths(line, room, self.spacing(), only_line=len(lines) == 1)
            else:
                widths = [_own_width(piece, room) for piece in line]
            heights = [_height(piece.item, width) for piece, width in zip(line, widths, strict=True)]
            tallest = max(heights)
            left = self._margin
            for piece, width, height in zip(line, widths, heights, strict=True):
                if self.fill:
                    place = QRect(left, top, width, tallest)
                else:
                    place = QRect(left, top + (tallest - height) // 2, width, height)
                placed.append((piece.item, place))
                left += width + _space_after(piece, self.spacing())
            top += tallest + self.spacing()
        return placed


def _filling_piece(item: QLayoutItem, stretch: int) -> _Piece:
    widget = item.widget()
    inner = widget.layout() if widget else item.layout()
    gives_way = widget is not None and widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
    expands = not inner and Qt.Orientation.Horizontal in item.expandingDirections()
    if gives_way or expands:
        stretch = max(stretch, 1)
    width = item.minimumSize().width()
    if isinstance(inner, Flow) and inner.fill:  # It stays whole for as long as it can.
        width = inner.unbroken_width()
    elif inner and not stretch:
        width = max(width, item.sizeHint().width())
    if stretch:
        width = max(width, px(_WORTH_SHOWING))
    return _Piece(item, min(width, item.maximumSize().width()), stretch)


def _space_after(piece: _Piece, spacing: int) -> int:
    return 0 if piece.is_gap else spacing


def _lines(pieces: list[_Piece], room: int, spacing: int) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = []
    used = 0
    for piece in pieces:
        overflows = piece.width > 0 and used > 0 and used + piece.width > room
        if overflows or not lines:
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += piece.width + _space_after(piece, spacing)
    return lines


def _own_width(piece: _Piece, room: int) -> int:
    return min(piece.width, max(room, piece.item.minimumSize().width()))


def _filled_widths(line: list[_Piece], room: int, spacing: int, only_line: bool) -> list[int]:
    widths = [min(piece.width, room) for piece in line]
    between = sum(_space_after(piece, spacing) for piece in line) - spacing
    spare = max(0, room - sum(widths) - between)
    shares = _shares(line, widen_all=only_line or spare < room // 2)
    total = max(1, sum(shares))
    return [width + spare * share // total for width, share in zip(widths, shares, strict=True)]


def _shares(line: list[_Piece], widen_all: bool) -> list[int]:
    """What is spare goes to those that stretch, or else to the gaps, or else to all that can widen."""
    if any(piece.stretch and not piece.is_gap for piece in line):
        return [0 if piece.is_gap else piece.stretch for piece in line]
    if any(piece.is_gap for piece in line):
        return [int(piece.is_gap) for piece in line]
    return [int(widen_all and piece.item.maximumSize().width() > piece.width) for piece in line]


def _height(item: QLayoutItem, width: int) -> int:
    if item.hasHeightForWidth():
        return item.heightForWidth(width)
    return item.sizeHint().height()
