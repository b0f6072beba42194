"""Draws a table's cells. One call a cell costs far less than Qt asking a Python model for each role."""

import re
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gm_companion.ui.theme import Colours, colours, digits
from gm_companion.views.cells import Bar, Cell

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_ELIDE = Qt.TextElideMode.ElideRight
_SELECTED = QStyle.StateFlag.State_Selected
_SUFFIX = re.compile(r"( [0-9]+)?( \(\w+\)| \?)?$")
BOX = 15


@cache
def ink(theme: Colours, tone: str) -> QColor:
    return QColor(getattr(theme, tone or "text"))


def draw_text(painter: QPainter, box: QRect, text: str, font: QFont, colour: QColor, align: int = LEFT) -> None:
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, align, QFontMetrics(font).elidedText(text.replace("\n", " "), _ELIDE, box.width()))


def shortened(text: str, font: QFont, width: int, ending: re.Pattern[str] = _SUFFIX) -> str:
    """Cut short before its ending, which is what tells it from its neighbours."""
    metrics, found = QFontMetrics(font), ending.search(text)
    at = found.start() if found else len(text)
    room = max(width // 3, width - metrics.horizontalAdvance(text[at:]))
    return metrics.elidedText(text[:at], _ELIDE, room) + text[at:]


def draw_below(painter: QPainter, box: QRect, text: str, font: QFont, theme: Colours) -> QRect:
    """Draws a cell's second line, if it has one, and returns the room for its first."""
    if not text:
        return box
    half = box.height() // 2
    draw_text(painter, box.adjusted(0, half - 1, 0, -1), text, font, ink(theme, "muted"))
    return box.adjusted(0, 1, 0, -half)


class CellPainter(QStyledItemDelegate):
    def __init__(self, view: QWidget, cell: Callable[[int, int], Cell]) -> None:
        super().__init__(view)
        self._view, self.cell = view, cell
        self._figures, self._small, self._tiny = digits(14, bold=False), digits(12), digits(10, bold=False)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        cell, theme, box = self.cell(index.row(), index.column()), colours(), option.rect
        if option.state & _SELECTED:
            painter.fillRect(box, QColor(theme.selected))
            if index.column() == 0:
                painter.fillRect(
                    box.x(), box.y(), 4 if self._view.hasFocus() else 2, box.height(), ink(theme, "accent")
                )
        elif index.row() % 2:
            painter.fillRect(box, QColor(theme.raised))
        box = box.adjusted(5, 0, -2, 0)
        if cell.bars:
            self._draw_bars(painter, box, cell.bars, theme)
        elif cell.boxes:
            self._draw_boxes(painter, box, cell.boxes, theme)
        elif cell.text:
            box = draw_below(painter, box, cell.below, self._view.font(), theme)
            font = QFont(self._figures if cell.digits else self._view.font())
            font.setBold(cell.bold)
            font.setStrikeOut(cell.struck)
            text = shortened(cell.text, font, box.width()) if cell.name else cell.text
            draw_text(painter, box, text, font, ink(theme, cell.tone))

    def _draw_boxes(
        self, painter: QPainter, box: QRect, levels: tuple[tuple[str, int, int], ...], theme: Colours
    ) -> None:
        """A ticked box is crossed; an empty one shows its level's letter."""
        step = min(BOX + 2, (box.width() - 4 * len(levels)) // sum(count for _, _, count in levels))
        square = QRect(box.left(), box.center().y() - BOX // 2, step - 2, BOX)
        painter.setFont(self._tiny)
        for letter, ticked, count in levels:
            for number in range(count):
                painter.fillRect(square, ink(theme, "danger" if number < ticked else "base"))
                painter.setPen(ink(theme, "muted"))
                painter.drawRect(square)
                painter.setPen(ink(theme, "base" if number < ticked else "muted"))
                painter.drawText(square.adjusted(1, 1, 0, 0), _CENTRE, "✖" if number < ticked else letter)
                square.translate(step, 0)
            square.translate(4, 0)

    def _draw_bars(self, painter: QPainter, box: QRect, bars: tuple[Bar, ...], theme: Colours) -> None:
        left, metrics = box.left(), QFontMetrics(self._small)
        for count, bar in enumerate(bars):
            width = metrics.horizontalAdvance(bar.text) + 6
            if left + width + (20 if count < len(bars) - 1 else 0) > box.right():
                rest = QRect(left, box.top(), box.right() - left, box.height())
                draw_text(painter, rest, f"+{len(bars) - count}", self._small, ink(theme, ""))
                return
            colour = ink(theme, bar.tone)
            draw_text(painter, QRect(left, box.top() + 1, width, box.height() - 8), bar.text, self._small, colour)
            painter.fillRect(left, box.bottom() - 6, width - 6, 4, ink(theme, "line"))
            painter.fillRect(left, box.bottom() - 6, round((width - 6) * bar.fraction), 4, colour)
            left += width + 4
