"""One Fudging Blades fighter's wound boxes, under the names of their levels."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.rules.blades.tables import WOUND_TRACK
from gm_companion.ui.theme.style import colours, px

_BOX = 12
_LINE = 15
_SHORT_NAMES = ("Scratch", "Hurt", "V. Hurt", "Incap.", "N. Death")


class WoundTrack(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._levels: list[tuple[int, int]] = []  # Boxes ticked, and how many there are.
        self.setFixedHeight(px(_LINE + _BOX) + 3)
        self.setAccessibleName("Wound boxes")

    def show_boxes(self, ticked: Sequence[int], boxes: Sequence[int]) -> None:
        self._levels = list(zip(ticked, boxes, strict=True))
        levels = zip(WOUND_TRACK, ticked, boxes, strict=True)
        self.setAccessibleDescription(", ".join(f"{level.name} {some} of {most}" for level, some, most in levels))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        font = QFont(self.font())
        font.setPixelSize(px(11))
        with QPainter(self) as painter:
            painter.setFont(font)
            names: Sequence[str] = [level.name for level in WOUND_TRACK]
            if sum(self._widths(painter, names)) > self.width():
                names = _SHORT_NAMES
            widths = self._widths(painter, names)
            left = 0
            for name, width, (ticked, boxes) in zip(names, widths, self._levels, strict=False):
                room = QRect(left, 0, width * self.width() // sum(widths), px(_LINE))
                self._paint_level(painter, room, name, ticked, boxes)
                left += room.width()

    def _widths(self, painter: QPainter, names: Sequence[str]) -> list[int]:
        """What each level needs, for its name or its boxes."""
        needs = zip(map(painter.fontMetrics().horizontalAdvance, names), self._levels, strict=False)
        return [max(name, boxes * (px(_BOX) + 2)) + 6 for name, (_, boxes) in needs]

    def _paint_level(self, painter: QPainter, room: QRect, name: str, ticked: int, boxes: int) -> None:
        theme = colours()
        painter.setPen(QColor(theme.danger if ticked else theme.muted))
        name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignLeft, name)
        step = min(px(_BOX) + 2, room.width() // max(1, boxes))
        for number in range(boxes):
            box = QRect(room.left() + number * step, room.bottom() + 1, step - 3, px(_BOX))
            painter.fillRect(box, QColor(theme.danger if number < ticked else theme.base))
            painter.setPen(QColor(theme.muted))
            painter.drawRect(box)
            if number < ticked:
                painter.setPen(QColor(theme.base))
                painter.drawText(box.adjusted(1, 0, 0, 0), Qt.AlignmentFlag.AlignCenter, "✖")
