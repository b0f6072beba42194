"""Showing a refusal beside the control that caused it, on any tab that doesn't do so itself."""

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QTabWidget, QWidget

from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.shell.pointer import Pointer
from gm_companion.ui.widgets.popups import RefusalNote, on_screen

_ENOUGH_TO_KNOW = 30  # Letters of a message, which a label may have cut short.


class TabRefusals(RefusalNote):
    """It makes way for the pointer, since the same words stay under the bar."""

    def __init__(self, area: QWidget, tabs: QTabWidget, controller: Controller, pointer: Pointer) -> None:
        super().__init__(area)
        self._tabs = tabs
        self._pointer = pointer
        controller.replied.connect(self._replied)
        controller.secrecy_changed.connect(self.hide)
        controller.selected.connect(self.hide)
        tabs.currentChanged.connect(self.hide)

    def _replied(self, reply: Reply) -> None:
        self.hide()
        is_from_a_control = bool(reply.request.command) and self.isActiveWindow()
        if reply.state != "refused" or not is_from_a_control or self._tabs.currentWidget().findChild(RefusalNote):
            return
        if cause := self._cause():
            QTimer.singleShot(0, self, lambda: self._say_once(reply.message, cause))

    def _say_once(self, message: str, cause: QRect) -> None:
        """By now a form that has a place of its own for a refusal has put it there."""
        labels = self._tabs.currentWidget().findChildren(QLabel)
        if not any(each.isVisible() and message[:_ENOUGH_TO_KNOW] in each.text() for each in labels):
            self.say(message, cause)

    def _cause(self) -> QRect | None:
        """On the screen. A click gives the keyboard to the bar, so a control that has it was worked by keys."""
        page = self._tabs.currentWidget()
        focused = QApplication.focusWidget()
        if focused and page.isAncestorOf(focused):
            return on_screen(focused)
        if self._pointer.place is None:
            return None
        pointed = self._page.childAt(self._pointer.place)
        if not pointed or not page.isAncestorOf(pointed):
            return None
        if isinstance(pointed, QAbstractButton | QComboBox):
            return on_screen(pointed)
        spot = self._page.mapToGlobal(self._pointer.place)
        return QRect(spot, spot)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.hide()
