"""A table whose rows can be dragged into another order."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from gm_companion.ui.theme.style import colours
from gm_companion.ui.widgets.menu_rows import MenuRows

NO_ROW = -1
DROP_LINE_HEIGHT = 3


class DraggedRows(MenuRows):
    """A row can be dragged to another place. It only says so: the rows stay until they are shown again."""

    dropped = Signal(int)
    _from = NO_ROW
    _to = NO_ROW

    def _begin_drag(self, place: int) -> None:
        self._from = place
        self._to = place

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._begin_drag(self.rowAt(int(event.position().y())))
        else:
            self._begin_drag(NO_ROW)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from != NO_ROW:
            self._to = self._nearest_row(int(event.position().y()))
            self.scrollTo(self.rows.index(self._to, 0))
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def _nearest_row(self, y: int) -> int:
        if y < 0:
            return max(0, self.rowAt(y))
        place = self.rowAt(y)
        if place == NO_ROW:
            return len(self.rows.keys) - 1
        return place

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        to = self._to
        has_moved = to != self._from
        self._begin_drag(NO_ROW)
        self.viewport().unsetCursor()
        self.viewport().update()
        if has_moved:
            self.dropped.emit(to)
        else:
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._to == self._from:
            return
        y = self.rowViewportPosition(self._to)
        if self._to > self._from:
            y += self.rowHeight(self._to) - DROP_LINE_HEIGHT
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, y, self.viewport().width(), DROP_LINE_HEIGHT, QColor(colours().accent))
