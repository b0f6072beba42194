"""The keyboard belongs to the command bar, because a radio call can come at any moment.

A control has it only when the user tabbed there or clicked into its text, and gives it back when its job is done.
"""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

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
