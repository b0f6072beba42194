"""A window that may stay open beside the main one for a long while."""

from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from gm_companion.ui.widgets.keyboard import BAR

Dialog = TypeVar("Dialog", bound=QDialog)


class SideDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        if bar := parent.window().findChild(QLineEdit, BAR):
            bar.installEventFilter(self)

    def eventFilter(self, bar: QObject, event: QEvent) -> bool:
        """A call takes the keyboard away to the bar. Once that is empty, Esc there closes this too."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape and isinstance(bar, QLineEdit) and not bar.text():
            self.close()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # It would press whichever button is first.
            super().keyPressEvent(event)


def bring_forward(parent: QWidget, kind: type[Dialog]) -> Dialog | None:
    """The dialog of this kind that is open already, if there is one."""
    for dialog in parent.findChildren(kind):
        if dialog.isVisible():
            dialog.raise_()
            dialog.activateWindow()
            return dialog
    return None
