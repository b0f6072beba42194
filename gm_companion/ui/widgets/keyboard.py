"""The keyboard belongs to the command bar, because a radio call can come at any moment.

A control has it only when the user tabbed there or clicked into its text, and gives it back when its job is done.
"""

import re
from typing import TypeGuard

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QLineEdit, QMenu, QMenuBar, QWidget

BAR = "command bar"
_START_OF_A_CALL = re.compile("(#?[0-9][0-9,]*|hit|down|dying|dead|bind|cauteri[sz]e) ")
ANY_TYPING = re.compile(".")
_FOR_SHORTCUTS = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier


def to_the_bar(widget: QWidget) -> None:
    """Give the keyboard back to the command bar. Nothing happens in a dialog, which has no bar."""
    if bar := widget.window().findChild(QLineEdit, BAR):
        bar.setFocus()


def after_a_click(pressed: QWidget) -> None:
    """A button that has the keyboard was pressed with it, and keeps it."""
    if pressed.underMouse() and not pressed.hasFocus():
        to_the_bar(pressed)


def is_typing(event: QKeyEvent) -> bool:
    return bool(event.text().strip()) and event.text().isprintable()


def _is_key_press(event: QEvent) -> TypeGuard[QKeyEvent]:
    return event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)


def _type_at_end_of(bar: QLineEdit) -> None:
    bar.activateWindow()
    bar.setFocus()
    bar.end(False)


def _bar_behind(window: QWidget) -> QLineEdit | None:
    """That of the window which a dialog or a menu belongs to."""
    owner = window.parentWidget()
    while owner:
        if bar := owner.window().findChild(QLineEdit, BAR):
            return bar
        owner = owner.window().parentWidget()
    return None


class PopupCalls(QObject):
    """For a menu or an open list: typing that isn't meant for it shuts it, and goes to the bar."""

    def __init__(self, popup: QWidget, start: re.Pattern[str] = _START_OF_A_CALL) -> None:
        super().__init__(popup)
        self._start = start
        self._typed = ""
        self._by_mouse = False
        popup.installEventFilter(self)

    def eventFilter(self, popup: QObject, event: QEvent) -> bool:
        if not isinstance(popup, QWidget):
            return False
        if event.type() == QEvent.Type.Show:
            self._typed = ""
            self._by_mouse = _is_opened_by_mouse(popup)
        if not _is_key_press(event) or not event.text().isprintable() or event.modifiers() & _FOR_SHORTCUTS:
            return False
        self._typed = (self._typed + event.text()).lstrip()
        bar = _bar_behind(popup.window())
        if not bar or not self._typed or self._is_meant_for(popup):
            return False
        typed = self._typed
        _shut_popups()
        _type_at_end_of(bar)
        for letter in typed:
            QApplication.sendEvent(bar, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter))
        return True

    def _is_meant_for(self, popup: QWidget) -> bool:
        """It is a menu's underlined letter, for someone who came by keyboard; or the start of an item in a list."""
        if self._start.fullmatch(self._typed):
            return False
        typed = self._typed.casefold()
        if isinstance(popup, QMenu):
            letters = [QKeySequence.mnemonic(action.text()).toString() for action in popup.actions()]
            return not self._by_mouse and f"Alt+{typed.upper()}" in letters
        if " " not in typed:
            return True
        if not isinstance(popup, QAbstractItemView):
            return False
        model = popup.model()
        return any(str(model.index(row, 0).data()).casefold().startswith(typed) for row in range(model.rowCount()))


def _is_opened_by_mouse(popup: QWidget) -> bool:
    owner = popup.parentWidget()
    return bool(QApplication.mouseButtons()) or (isinstance(owner, QMenuBar) and owner.underMouse())


def _shut_popups() -> None:
    while popup := QApplication.activePopupWidget():
        owner = popup.parentWidget()
        if isinstance(owner, QComboBox):
            owner.hidePopup()
        popup.close()
        if isinstance(owner, QMenuBar):
            owner.clearFocus()


class StrayCalls(QObject):
    """For a dialog: whatever is typed in it outside a text box goes to the bar, as it does in the window."""

    def __init__(self, dialog: QWidget) -> None:
        super().__init__(dialog)
        self._diverted = False  # The window takes a moment to get the keyboard, and more keys may come first.
        dialog.installEventFilter(self)

    def eventFilter(self, dialog: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate:
            self._diverted = False
        if not (_is_key_press(event) and isinstance(dialog, QWidget)):
            return False
        bar = _bar_behind(dialog)
        midway = self._diverted or (event.text() == " " and dialog.focusWidget() is dialog)
        if not bar or not (is_typing(event) or (midway and event.text() in (" ", "\r", "\b"))):
            return False
        self._diverted = True
        dialog.setFocus()  # Or a space that is on its way would press a button.
        _type_at_end_of(bar)
        QApplication.sendEvent(bar, QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))
        return True
