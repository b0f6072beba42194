"""One of several panels at a time. Unlike Qt's stack, it asks only for the room that the one showing needs."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from gm_companion.ui.keyboard import to_the_bar
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import column, row


class Pages(QWidget):
    def __init__(self, grown: Callable[[], object]) -> None:
        """`grown` is called when a panel is shown for the first time."""
        super().__init__()
        self._grown, self._column = grown, column()
        self.current: QWidget | None = None
        self.setLayout(self._column)

    def turn_to(self, page: QWidget) -> None:
        if page is self.current:
            return
        old, self.current = self.current, page
        if old:
            if (focus := old.focusWidget()) and focus.hasFocus():  # Qt would hand the keyboard to the next control.
                to_the_bar(self)
            old.hide()
        if page.parentWidget() is not self:
            self._column.addWidget(page)
            self._grown()
        page.setVisible(page is self.current)  # Leaving a box saves it, which may have turned the page again.


class Beside(QWidget):
    """Two panels side by side, or one over the other where large text leaves them less than `least` pixels."""

    def __init__(self, *panels: tuple[QWidget | QLayout, int], least: int = 560, tall: int = 230) -> None:
        """Each panel comes with its share of the width. One over the other, each is `tall` pixels high at least."""
        super().__init__()
        self._least, self._tall, self._panels = least, tall, list[QWidget]()
        self._box = row(spacing=12)
        for panel, share in panels:
            holder = QWidget()
            holder.setLayout(panel if isinstance(panel, QLayout) else column(panel))
            self._panels.append(holder)
            self._box.addWidget(holder, share)
        self.setLayout(self._box)
        self.setMinimumWidth(px(least // 2))  # Else it could never be made narrow enough to turn.

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < px(self._least)
        direction = QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight
        if direction != self._box.direction():
            self._box.setDirection(direction)
            for panel in self._panels:
                panel.setMinimumHeight(px(self._tall) if narrow else 0)
