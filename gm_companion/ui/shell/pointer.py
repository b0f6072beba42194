"""Where the pointer is, and whether it may be on its way to a click."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHoverEvent
from PySide6.QtWidgets import QApplication, QWidget

from gm_companion.ui.widgets.table import POINTER_AT_REST


class Pointer(QObject):
    """Watches a widget from the top of `first` down. An open menu keeps the pointer where it opened that."""

    left = Signal()

    def __init__(self, area: QWidget, first: QWidget, now: Callable[[], int]) -> None:
        super().__init__(area)
        self._first = first
        self._now = now
        self._moved_at = 0
        self.place: QPoint | None = None  # In the area. None if it is elsewhere, or the hand has gone to the keys.
        area.setAttribute(Qt.WidgetAttribute.WA_Hover)
        area.installEventFilter(self)

    @property
    def is_busy(self) -> bool:
        if self.place is None:
            return False
        if QApplication.activePopupWidget() or QApplication.mouseButtons():
            return True
        return self._now() - self._moved_at < POINTER_AT_REST

    def let_go(self) -> None:
        """It has gone elsewhere, or the hand has gone to the keyboard."""
        if self.place is not None:
            self.place = None
            self.left.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHoverEvent):
            return False
        if event.type() == QEvent.Type.HoverLeave:
            if not QApplication.activePopupWidget():
                self.let_go()
        elif event.position().y() < self._first.y():
            self.let_go()
        elif event.type() == QEvent.Type.HoverMove:
            self.place = event.position().toPoint()
            self._moved_at = self._now()
        return True  # Or Qt would paint the whole area again as the pointer came and went.
