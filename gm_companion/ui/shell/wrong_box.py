"""A call can come while the keyboard is in a search box, a form or a dialog. Once entered there, it must not vanish."""

import re
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from gm_companion.session.overheard import is_surely_a_call, may_be_a_call
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.widgets.keyboard import is_typing

PAUSE = 1.5  # Seconds without a key, after which what is typed may be something new.
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_NUMBER_RUN_ON = re.compile(r"(?<=[^\W\d])(?=[0-9])")  # As in `odile17 3b`.

Box = QLineEdit | QPlainTextEdit


class Start(NamedTuple):
    """Where some typing began, and what the box held until then."""

    place: int
    before: str


class WrongBox(QObject):
    """Watches whichever text box has the keyboard."""

    def __init__(self, controller: Controller, bar: CommandBar) -> None:
        super().__init__(bar)
        self._controller = controller
        self._bar = bar
        self._starts: list[Start] = []
        self._last_key = 0.0
        self._caught = ("", "")  # The box's name and the text. Entered there a second time, it is meant for the box.
        self._replied = False
        controller.replied.connect(self._note_reply)
        controller.strayed.connect(bar.catch)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._follow)

    def _note_reply(self, _: Reply) -> None:
        self._replied = True

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        self._starts = []
        if new and not isinstance(new, CommandBar) and _box_of(new):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if not isinstance(watched, QWidget):
            return False
        box = _box_of(watched)
        if not box:
            return False
        if event.key() in _ENTER:
            return self._entered(box, watched.accessibleName())
        now = time.monotonic()
        starts_anew = not self._starts or now - self._last_key > PAUSE or _selected(box)
        if is_typing(event) and starts_anew:
            self._starts.append(Start(_selection_start(box), _text(box)))
        self._last_key = now
        return False

    def _entered(self, box: Box, name: str) -> bool:
        """Says whether the box is to hear nothing of it."""
        starts = self._starts
        self._starts = []
        if not starts:
            return False
        typed = _text(box)[: _cursor(box)]
        call = self._call_among(typed, starts)
        if call and self._caught != (name, typed[call.place :]):
            self._caught = (name, typed[call.place :])
            return self._catch(box, name, call)
        if not call and isinstance(box, QLineEdit):
            self._replied = False
            line = typed[starts[0].place :].strip() or typed.strip()
            QTimer.singleShot(0, self, lambda: self._if_unanswered(line, name))
        return False

    def _call_among(self, typed: str, starts: list[Start]) -> Start | None:
        """Where a call begins. What was just typed is tried before anything that the box held already."""
        first, *others = starts
        # A pause after a space or a comma was only for breath.
        afresh = [start for start in others if not typed[: start.place].endswith((" ", ","))]
        just_typed = [*reversed(afresh), first, *reversed(others)]
        numbers = _NUMBER_RUN_ON.finditer(typed, first.place)
        run_on = [Start(number.start(), typed[: number.start()]) for number in numbers]
        whole = Start(0, first.before)
        session = self._controller.session
        is_sure = partial(is_surely_a_call, session.present(), session.history)
        attempts: list[tuple[Callable[[str], bool], list[Start]]] = [
            (is_sure, [*reversed(run_on[-3:]), *just_typed]),
            (may_be_a_call, just_typed),
            (is_sure, [whole]),
            (may_be_a_call, [whole]),
        ]
        for is_a_call, candidates in attempts:
            for start in candidates:
                if is_a_call(typed[start.place :]):
                    return start
        return None

    def _catch(self, box: Box, name: str, call: Start) -> bool:
        """Longer writing is left alone, and keeps the keyboard, since its words may well belong there too."""
        line = _text(box)[call.place : _cursor(box)].strip()
        if isinstance(box, QLineEdit):
            box.setText(call.before)
            self._bar.activateWindow()
            self._bar.setFocus()
        self._bar.catch(line, name)
        return isinstance(box, QLineEdit)

    def _if_unanswered(self, line: str, name: str) -> None:
        if line and not self._replied:
            self._bar.went_elsewhere(line, name)


def _box_of(widget: QWidget) -> Box | None:
    """A number box is none: it hands a call on by itself."""
    box = widget.lineEdit() if isinstance(widget, QComboBox) else widget
    if isinstance(box, QLineEdit | QPlainTextEdit) and not box.isReadOnly():
        return box
    return None


def _text(box: Box) -> str:
    """Of longer writing, the paragraph that is being typed."""
    if isinstance(box, QLineEdit):
        return box.text()
    return box.textCursor().block().text()


def _cursor(box: Box) -> int:
    if isinstance(box, QLineEdit):
        return _in_letters(box, box.cursorPosition())
    return _in_letters(box, box.textCursor().positionInBlock())


def _selected(box: Box) -> bool:
    if isinstance(box, QLineEdit):
        return box.hasSelectedText()
    return box.textCursor().hasSelection()


def _selection_start(box: Box) -> int:
    if isinstance(box, QLineEdit):
        return _in_letters(box, box.selectionStart()) if box.hasSelectedText() else _cursor(box)
    cursor = QTextCursor(box.textCursor())
    cursor.setPosition(cursor.selectionStart())
    return _in_letters(box, cursor.positionInBlock())


def _in_letters(box: Box, position: int) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    units = _text(box).encode("utf-16-le", "replace")
    return len(units[: 2 * position].decode("utf-16-le", "ignore"))
