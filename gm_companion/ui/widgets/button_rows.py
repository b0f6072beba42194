"""A table whose rows carry their own buttons. They are painted, so that no row costs a layout."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter

from gm_companion.campaign.cells import Cell
from gm_companion.ui.theme.style import Colours, px
from gm_companion.ui.widgets.cell_delegate import CellDelegate, RowToPaint
from gm_companion.ui.widgets.table import Rows

_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def button_box(cell: QRect) -> QRect:
    """Where a cell's button lies: at its right, and no larger than an ordinary button."""
    box = QRect(0, 0, min(cell.width() - 6, px(78)), min(cell.height() - 4, px(26)))
    box.moveCenter(cell.center())
    box.moveRight(cell.right() - 4)
    return box


class ButtonDelegate(CellDelegate):
    """Plain rows with a fine line between them. A button with any tone is the row's main action."""

    def ground(self, theme: Colours, row: RowToPaint) -> str:
        if row.selected:
            return theme.selected
        return theme.base

    def rule_off(self, painter: QPainter, box: QRect, theme: Colours) -> None:
        line = QColor(theme.line)
        line.setAlpha(80)
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, line)

    def draw(self, painter: QPainter, box: QRect, cell: Cell, column: int, theme: Colours) -> None:
        if cell.button:
            self._draw_button(painter, button_box(box), cell, theme)
        else:
            super().draw(painter, box, cell, column, theme)

    def _draw_button(self, painter: QPainter, box: QRect, cell: Cell, theme: Colours) -> None:
        face = theme.raised
        ink = theme.text
        if cell.tone:
            face = theme.accent
            ink = theme.base
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.line))
        painter.setBrush(QColor(face))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        self.pen().write(painter, box, cell.text, ink, Qt.AlignmentFlag.AlignCenter)
        painter.restore()


class ButtonRows(Rows):
    """Whatever a row's buttons do is in its menu too, which is how the keyboard gets there."""

    pushed = Signal(object, int, QRect)  # A row's key, the button's column, and its place on the screen.
    menu_wanted = Signal(object, QRect)  # A row's key, and the place on the screen that the menu belongs to.

    def __init__(
        self, name: str, columns: dict[str, int], cells: Callable[[Any], Sequence[Cell]], empty: str, height: int
    ) -> None:
        super().__init__(name, columns, cells, empty, height)
        self.delegate = ButtonDelegate(self)
        self.horizontalHeader().hide()

    def _on_screen(self, box: QRect) -> QRect:
        return QRect(self.viewport().mapToGlobal(box.topLeft()), box.size())

    def _button_at(self, point: QPoint) -> QModelIndex | None:
        index = self.indexAt(point)
        if not index.isValid() or not self.rows.cell(index.row(), index.column()).button:
            return None
        if not button_box(self.visualRect(index)).contains(point):
            return None
        return index

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._button_at(event.position().toPoint())
        if index is None or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        box = self._on_screen(button_box(self.visualRect(index)))
        self.pushed.emit(self.rows.keys[index.row()], index.column(), box)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have turned a button into its opposite, which the second mustn't press."""
        if self._button_at(event.position().toPoint()) is None:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._button_at(event.position().toPoint()) is None:
            self.viewport().unsetCursor()
            super().mouseMoveEvent(event)
        else:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self._ask_for_menu()
            return
        index = self.indexAt(event.pos())
        if index.isValid():
            self.menu_wanted.emit(self.rows.keys[index.row()], QRect(event.globalPos(), event.globalPos()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in _OPENING_KEYS:
            self._ask_for_menu()

    def _ask_for_menu(self) -> None:
        index = self.currentIndex()
        if index.isValid():
            first = self.visualRect(index.siblingAtColumn(0))
            self.menu_wanted.emit(self.rows.keys[index.row()], self._on_screen(first))
