"""The keyboard belongs to the command bar, because a radio call can come at any moment.

A control has it only when the user tabbed there or clicked into its text, and gives it back when its job is done.
"""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

BAR = "command bar"


def to_the_bar(widget: QWidget) -> None:
    """Nothing happens in a dialog, which has no bar."""
    if bar := widget.window().findChild(QLineEdit, BAR):
        bar.setFocus()


def after_a_click(pressed: QWidget) -> None:
    """A button that has the keyboard was pressed with it, and keeps it."""
    if pressed.underMouse() and not pressed.hasFocus():
        to_the_bar(pressed)


def is_typing(event: QKeyEvent) -> bool:
    return bool(event.text().strip()) and event.text().isprintable()


class StrayCalls(QObject):
    """For a dialog: whatever is typed in it outside a text box goes to the bar, as it does in the window."""

    def __init__(self, dialog: QWidget) -> None:
        super().__init__(dialog)
        self._diverted = False  # The window takes a moment to get the keyboard, and more keys may come first.
        dialog.installEventFilter(self)

    def eventFilter(self, dialog: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate:
            self._diverted = False
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and isinstance(dialog, QWidget)):
            return False
        bar, owner = None, dialog.parentWidget()
        while owner and not (bar := owner.window().findChild(QLineEdit, BAR)):
            owner = owner.window().parentWidget()
        midway = self._diverted or (event.text() == " " and dialog.focusWidget() is dialog)
        if not bar or not (is_typing(event) or (midway and event.text() in (" ", "\r", "\b"))):
            return False
        self._diverted = True
        dialog.setFocus()  # Or a space that is on its way would press a button.
        bar.activateWindow()
        bar.setFocus()
        bar.end(False)
        QApplication.sendEvent(bar, QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))
        return True
