"""A call can come while the keyboard is in a search box, a form or a dialog. Once entered there, it must not vanish."""

import re
import time
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from gm_companion.session.overheard import sounds_like_a_call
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
        if isinstance(application := QApplication.instance(), QApplication):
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
        if not isinstance(watched, QWidget) or not (box := _box_of(watched)):
            return False
        if event.key() in _ENTER:
            return self._entered(box, watched.accessibleName() or "a text box")
        now = time.monotonic()
        if is_typing(event) and (not self._starts or now - self._last_key > PAUSE or _selected(box)):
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
        """The last thing typed that reads as a call. A pause after a space or a comma was only for breath."""
        run_on = [Start(found.start(), typed[: found.start()]) for found in _NUMBER_RUN_ON.finditer(typed)]
        afresh = [start for start in starts[1:] if typed[start.place - 1 : start.place] not in (" ", ",")]
        whole = Start(0, "")
        present = self._controller.session.present()
        for start in [*reversed(afresh), starts[0], *reversed(starts[1:]), whole, *reversed(run_on[-3:])]:
            if sounds_like_a_call(present, self._controller.session.history, typed[start.place :]):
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
    return box if isinstance(box, QLineEdit | QPlainTextEdit) and not box.isReadOnly() else None


def _text(box: Box) -> str:
    """Of longer writing, the paragraph that is being typed."""
    return box.text() if isinstance(box, QLineEdit) else box.textCursor().block().text()


def _cursor(box: Box) -> int:
    return _in_letters(box, box.cursorPosition() if isinstance(box, QLineEdit) else box.textCursor().positionInBlock())


def _selected(box: Box) -> bool:
    return box.hasSelectedText() if isinstance(box, QLineEdit) else box.textCursor().hasSelection()


def _selection_start(box: Box) -> int:
    if isinstance(box, QLineEdit):
        return _in_letters(box, box.selectionStart()) if box.hasSelectedText() else _cursor(box)
    cursor = QTextCursor(box.textCursor())
    cursor.setPosition(cursor.selectionStart())
    return _in_letters(box, cursor.positionInBlock())


def _in_letters(box: Box, position: int) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(_text(box).encode("utf-16-le", "replace")[: 2 * position].decode("utf-16-le", "ignore"))
