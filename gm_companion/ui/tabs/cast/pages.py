"""One of several panels at a time. Unlike Qt's stack, it asks only for the room that the one showing needs."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.keyboard import to_the_bar


class Pages(QWidget):
    def __init__(self, grown: Callable[[], object]) -> None:
        """`grown` is called when a panel is shown for the first time."""
        super().__init__()
        self._grown = grown
        self._column = column()
        self.current: QWidget | None = None
        self.setLayout(self._column)

    def turn_to(self, page: QWidget) -> None:
        if page is self.current:
            return
        old = self.current
        self.current = page
        if old:
            focus = old.focusWidget()
            if focus and focus.hasFocus():  # Qt would hand the keyboard to the next control.
                to_the_bar(self)
            old.hide()
        if page.parentWidget() is not self:
            self._column.addWidget(page)
            self._grown()
        page.setVisible(page is self.current)  # Leaving a box saves it, which may have turned the page again.
