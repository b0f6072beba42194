"""A window that may stay open beside the main one for a long while."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit

from gm_companion.ui.keyboard import BAR, is_typing


class Beside(QDialog):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A call can come at any moment: whatever is typed outside a text box goes to the bar."""
        parent = self.parentWidget()
        typing = is_typing(event) or (self.focusWidget() is self and event.text() == " ")
        if typing and parent and (bar := parent.window().findChild(QLineEdit, BAR)):
            self.setFocus()  # A space that is already on its way must not press a button or pick a row.
            bar.activateWindow()
            bar.setFocus()
            bar.end(False)
            bar.insert(event.text())
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # It would press whichever button is first.
            super().keyPressEvent(event)
