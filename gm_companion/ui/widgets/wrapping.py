"""A row that breaks into lines where large text leaves it no room. Unlike a flow's, its boxes fill their line."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QLayout, QLayoutItem, QSizePolicy

from gm_companion.ui.theme.style import px

_WORTH_SHOWING = 96  # The least width for whatever would shrink to nothing, such as a text box.
_NO_LIMIT = (1 << 19) - 1


class _Piece(NamedTuple):
    item: QLayoutItem
    least: int
    grows: int
    is_gap: bool


class Wrapping(QHBoxLayout):
    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[_Piece] | None = None
        self._places: dict[int, list[tuple[QLayoutItem, QRect]]] = {}

    def invalidate(self) -> None:
        self._pieces, self._places = None, {}
        super().invalidate()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 + self._margin for _, place in self._placed(width)), default=0)

    def minimumHeightForWidth(self, width: int) -> int:
        return self.heightForWidth(width)

    def minimumSize(self) -> QSize:
        widest = max((piece.item.minimumSize().width() for piece in self._measured()), default=0)
        return QSize(widest + 2 * self._margin, super().minimumSize().height())

    def maximumSize(self) -> QSize:
        return QSize(_NO_LIMIT, _NO_LIMIT)

    def setGeometry(self, rect: QRect) -> None:
        QLayout.setGeometry(self, rect)
        for item, place in self._placed(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def unbroken_width(self) -> int:
        return sum(piece.least + self.spacing() for piece in self._measured()) - self.spacing() + 2 * self._margin

    @property
    def _margin(self) -> int:
        return self.contentsMargins().left()

    def _measured(self) -> list[_Piece]:
        if self._pieces is None:
            items = ((self.itemAt(index), self.stretch(index)) for index in range(self.count()))
            self._pieces = [
                _measure(item, n) for item, n in items if item and (item.spacerItem() or not item.isEmpty())
            ]
        return self._pieces

    def _placed(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width not in self._places:
            placed, margin, spacing = [], self._margin, self.spacing()
            y, room = margin, width - 2 * margin
            for line in (lines := _lines(self._measured(), room, spacing)):
                sized = list(zip(line, _widths(line, room, spacing, alone=len(lines) == 1), strict=True))
                x, height = margin, max(_height(piece.item, wide) for piece, wide in sized)
                for piece, wide in sized:
                    placed.append((piece.item, QRect(x, y, wide, height)))
                    x += wide + spacing * (not piece.is_gap)
                y += height + spacing
            self._places[width] = placed
        return self._places[width]


def _measure(item: QLayoutItem, stretch: int) -> _Piece:
    if item.spacerItem():
        return _Piece(item, 0, 1, True)
    widget, least = item.widget(), item.minimumSize().width()
    inner = widget.layout() if widget else item.layout()
    gives_way = bool(widget and widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored)
    grows = stretch or int(gives_way or (not inner and Qt.Orientation.Horizontal in item.expandingDirections()))
    if isinstance(inner, Wrapping):  # It stays whole for as long as it can.
        least = inner.unbroken_width()
    elif not grows:
        least = max(least, item.sizeHint().width() if inner else 0)
    return _Piece(item, min(max(least, px(_WORTH_SHOWING) * bool(grows)), item.maximumSize().width()), grows, False)


def _lines(pieces: list[_Piece], room: int, spacing: int) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = []
    used = 0
    for piece in pieces:
        if not lines or (piece.least and used and used + piece.least > room):
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += piece.least + spacing * (not piece.is_gap)
    return lines


def _widths(line: list[_Piece], room: int, spacing: int, alone: bool) -> list[int]:
    """What is spare goes to those that grow, or else to the gaps, or else to all alike, but not to an overflow."""
    least = [min(piece.least, room) for piece in line]
    spare = max(0, room - sum(least) - spacing * (sum(not piece.is_gap for piece in line) - 1))
    shares = [piece.grows * (not piece.is_gap) for piece in line]
    if not any(shares):
        alike = (alone or spare < room // 2) and not any(piece.is_gap for piece in line)
        shares = [piece.is_gap or (alike and piece.item.maximumSize().width() > piece.least) for piece in line]
    return [wide + spare * share // max(1, sum(shares)) for wide, share in zip(least, shares, strict=True)]


def _height(item: QLayoutItem, width: int) -> int:
    return item.heightForWidth(width) if item.hasHeightForWidth() else item.sizeHint().height()
