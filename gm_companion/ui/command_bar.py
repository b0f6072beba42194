"""The command bar: completion, history, and a preview of the result before Enter."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from gm_companion.commands.completion import Completions, complete
from gm_companion.commands.grammar import COMMANDS
from gm_companion.commands.interpreter import LONGEST_LINE, is_blank
from gm_companion.rules.text import plain
from gm_companion.ui.desk import Desk, Reply
from gm_companion.ui.keyboard import BAR
from gm_companion.ui.theme import digits

REMEMBERED = 500


class CommandBar(QLineEdit):
    previewed = Signal(object)  # A reply, or None once the bar is empty.
    suggested = Signal(list)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setObjectName(BAR)
        self.setAccessibleName("Command")
        self.setPlaceholderText("Type a call: 17 3b 1la -4     (F1 for help)")
        self.setFont(digits(18, bold=False))
        self.setMaxLength(LONGEST_LINE + 1)
        self._history = [line.words for line in desk.session.history.shown[-REMEMBERED:] if line.words]
        self._recalled, self._draft = 0, ""  # How far back Up has gone, and what was being typed.
        self._completions, self._before, self._tabs = Completions(0, []), "", 0
        self._previewing = False
        self.textEdited.connect(self._edited)
        self.returnPressed.connect(self._enter)
        desk.replied.connect(self._replied)

    def put(self, text: str) -> None:
        self.setText(text)
        self.setFocus()
        self._edited()

    def refresh(self) -> None:
        """The preview counts down too."""
        if self._previewing:
            self.previewed.emit(self._foreseen())

    def _foreseen(self) -> Reply:
        """The first letters of a command are no mistake: show the form of the one that Tab would give."""
        word = plain(self.text())
        begun = [name for name in self._completions.choices if name in COMMANDS and name.startswith(word)]
        if begun and word not in COMMANDS and self._completions.start == 0:
            return Reply(self.text(), COMMANDS[begun[0]].usage, "unfinished")
        return self._desk.preview(self.text())

    def accept_suggestion(self, choice: str) -> None:
        start, after = self._completions.start, self.text()[self.cursorPosition() :]
        self.put(self._before[:start] + choice + ("" if choice.endswith("=") else " ") + after.lstrip())

    def _edited(self) -> None:
        self._before, self._tabs = self.text()[: self.cursorPosition()], 0
        session = self._desk.session
        blank = is_blank(self.text())
        self._completions = Completions(0, []) if blank else complete(session.present(), session.history, self._before)
        self._preview()
        self.suggested.emit(self._completions.choices)

    def _preview(self) -> None:
        self._previewing = not is_blank(self.text())
        self.previewed.emit(self._foreseen() if self._previewing else None)

    def _enter(self) -> None:
        if not is_blank(self.text()):
            self.run(self.text())

    def run(self, line: str) -> None:
        """What is typed, or an offer made in its place. A refused line stays, to be mended."""
        self._previewing = False
        if self._desk.run(line).state == "done":
            self._history = [*(old for old in self._history[-REMEMBERED:] if old != line), line]
            self._recalled = 0
            self.clear()
            self._completions = Completions(0, [])
        elif line != self.text():
            self.setText(line)

    def _replied(self, _: Reply) -> None:
        self._previewing = False

    def _tab(self, step: int) -> None:
        """One choice is taken outright; several are stepped through."""
        start, choices = self._completions
        if len(choices) == 1:
            self.accept_suggestion(choices[0])
            return
        self._tabs += step
        after = self.text()[self.cursorPosition() :]
        chosen = self._before[:start] + choices[(self._tabs - (self._tabs > 0)) % len(choices)]
        self.setText(chosen + after)
        self.setCursorPosition(len(chosen))
        self._preview()

    def _recall(self, step: int) -> None:
        if self._recalled == 0:
            self._draft = self.text()
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self.put(self._history[-self._recalled] if self._recalled else self._draft)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if event.type() == QEvent.Type.ShortcutOverride and undoing and not self.text():
                return False  # With nothing typed, undo means the campaign's.
            if event.type() == QEvent.Type.KeyPress and self._key(event.key()):
                return True
        return super().event(event)

    def _key(self, key: int) -> bool:
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and self._completions.choices:
            if not self._tabs and self._before != self.text()[: self.cursorPosition()]:
                self._edited()  # The cursor has moved.
            if self._completions.choices:
                self._tab(1 if key == Qt.Key.Key_Tab else -1)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Escape:
            self._recalled = 0
            self.put("")
        else:
            return False
        return True
