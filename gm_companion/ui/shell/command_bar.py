"""The command bar: completion, history, and a preview of the result before Enter.

Enter always empties it, since the next call may be on its way. A line that isn't recorded waits in the tray.
"""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from gm_companion.language.command import COMMANDS
from gm_companion.language.completion import Completions, complete
from gm_companion.language.english.translation import preparing
from gm_companion.language.request import Request
from gm_companion.language.words import LONGEST_LINE
from gm_companion.rules.refusal import Offer
from gm_companion.rules.text import plain
from gm_companion.session.tray.choices import Choice, offered_for
from gm_companion.session.tray.file import WaitingLine
from gm_companion.session.tray.questions import key_of
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.shell.tray.actions import TrayActions
from gm_companion.ui.theme.style import cramped, digits
from gm_companion.ui.widgets.keyboard import BAR, is_typing
from gm_companion.ui.widgets.slices import Slices

REMEMBERED = 500  # Lines, for Up.
PREVIEW_LASTS = 300  # Milliseconds.
PREPARE_AFTER = 1000  # Milliseconds, by when the window has been painted.
LONGEST_SEARCH = 3  # Words.
INVITATION = "Type it as heard: Odile took a triple to the chest"
BRIEF_INVITATION = "17 took a triple"
TABLE_INVITATION = "Type a command, such as: duel Ann vs Bob"
_TAB_STEPS: dict[int, int] = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_RECALL_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


def _box_words(name: str) -> str:
    return f"“{name}”" if name else "a text box"


class CommandBar(QLineEdit):
    previewed = Signal(object)  # A reply, or None once the bar is empty.
    suggested = Signal(list)

    def __init__(self, controller: Controller, tray: TrayActions) -> None:
        super().__init__()
        self._controller = controller
        self._tray = tray
        self._is_live = True
        self.setObjectName(BAR)
        self.setAccessibleName("Command")
        self._set_placeholder()
        self.setFont(digits(16, bold=False))
        self.setMaxLength(LONGEST_LINE + 1)
        self._history = [line.words for line in controller.session.history.shown[-REMEMBERED:] if line.words]
        self._recalled = 0  # How far back Up has gone.
        self._draft = ""  # What was being typed before that.
        self._completions = Completions(0, [])
        self._before = ""  # The text up to the cursor, which the completions are for.
        self._tabs = 0  # Presses of Tab since, less those of Shift+Tab.
        self._previewing = False
        self._previewed_at = 0  # The instant of the last keystroke's preview.
        self.editing: WaitingLine | None = None  # What is in the bar stands for this.
        self._last_reply: Reply | None = None
        self._preparing = Slices(self)
        QTimer.singleShot(PREPARE_AFTER, self, self._prepare)
        self.textEdited.connect(self._edited)
        self.returnPressed.connect(self._enter)
        tray.changed.connect(self._tray_changed)
        controller.replied.connect(self._replied)
        controller.secrecy_changed.connect(self._secrecy_changed)

    def set_live(self, is_live: bool) -> None:
        """Whether it invites radio calls."""
        self._is_live = is_live
        self._set_placeholder()

    def put(self, text: str) -> None:
        self.setText(text)
        self.setFocus()
        self._edited()

    def refresh(self, changed: bool) -> None:
        """The preview counts down too. While keys are being pressed, each of them sees to that."""
        is_fresh = self._controller.session.timeline.now().at - self._previewed_at < PREVIEW_LASTS
        if self._previewing and (changed or not is_fresh):
            self.previewed.emit(self._foreseen())

    def _prepare(self) -> None:
        self._preparing.run_soon(self._first_use())

    def _first_use(self) -> Iterator[object]:
        """The grammar and the cast's names are read between keys, so that the first call doesn't wait for them."""
        session = self._controller.session
        yield from preparing(session.campaign)
        yield complete(session.present(), session.history, "a")

    def _foreseen(self) -> Reply:
        """The first letters of a command are no mistake: show the form of the one that Tab would give."""
        request = self.editing.request(self.text()) if self.editing else Request(self.text())
        reply = self._controller.preview(request)
        word = plain(self.text())
        begun = [name for name in self._completions.choices if name in COMMANDS and name.startswith(word)]
        if begun and not reply.outcome and word not in COMMANDS and self._completions.start == 0:
            return Reply(request, COMMANDS[begun[0]].usage, "unfinished")
        return reply

    def accept_suggestion(self, choice: str) -> None:
        before = self._before[: self._completions.start]
        after = self.text()[self.cursorPosition() :].lstrip()
        space = "" if choice.endswith("=") else " "
        self.put(before + choice + space + after)

    def _edited(self) -> None:
        self._before = self.text()[: self.cursorPosition()]
        self._tabs = 0
        session = self._controller.session
        if self.text().strip():
            self._completions = complete(session.present(), session.history, self._before)
        else:
            self.editing = None
            self._completions = Completions(0, [])
        self._preview()
        self.suggested.emit(self._completions.choices)

    def _preview(self) -> None:
        self._previewing = bool(self.text().strip())
        self._previewed_at = self._controller.session.timeline.now().at
        reply = self._foreseen() if self._previewing else None
        self.previewed.emit(reply)

    def _enter(self) -> None:
        line = self.text()
        if not line.strip():
            return
        editing = self.editing
        self._empty(line)
        self._tray.enter(line, editing)

    def choices_with(self, reply: Reply) -> tuple[Choice, ...]:
        """Those for what is being typed, or else for the last reply."""
        if not self._previewing:
            return self._tray.choices_after(reply)
        if self.editing and not reply.outcome:
            return self._tray.question(self.editing, self.text()).choices
        return tuple(offered_for(reply.request, offer) for offer in reply.offers)

    def take(self, choice: Choice) -> None:
        """One of `choices_with`."""
        line = self._tray.refused
        if self._previewing:
            text = self.text()
            editing = self.editing
            self._empty(text)
            line = self._tray.keep(text, "An offer was taken, and this is still to be entered.", editing)
        if line and choice.settles:
            self._remember(choice.request.line)
        self._tray.take(choice, line)

    def edit(self, line: WaitingLine) -> None:
        """Put a waiting line back in the bar."""
        if self._tray.may_show(line.text):
            self.start_afresh(line.text, line)

    def start_afresh(self, text: str, editing: WaitingLine | None = None) -> None:
        """Anything new that was being typed goes to the tray."""
        draft = self.text()
        if draft.strip() and not self.editing:
            self._remember(draft)
            self._tray.keep(draft, "It was typed, and not entered.")
        self._stand_for(editing)
        self.put(text)

    def _stand_for(self, line: WaitingLine | None) -> None:
        self.editing = line
        if line:
            self._tray.asked_for.emit(key_of(line))

    def catch(self, line: str, box: str) -> None:
        """A call was entered in another box. It goes to the tray, with an offer to record it."""
        self._remember(line)
        self._tray.catch(line, f"That was typed into {_box_words(box)}, and is not recorded.")

    def went_elsewhere(self, line: str, box: str) -> None:
        """Something was entered in another box, which recorded nothing. The last tick must not seem to be for it."""
        preview = self._controller.preview(Request(line))
        would_record = bool(preview.outcome and preview.outcome.kind)
        told = f"“{line[:60]}” went into {_box_words(box)}, and nothing was recorded."
        has_readings = len(line.split()) > LONGEST_SEARCH and any(offer.kind == "reading" for offer in preview.offers)
        if has_readings or (would_record and " " in line):
            self.catch(line, box)
        elif would_record:  # `dawn` is as likely a search.
            offer = Offer("Run it as a command", line, "reading", preview.message)
            self._controller.replied.emit(Reply(Request(line), told, "told", (offer,)))
        elif self._last_reply and self._last_reply.state == "done":
            self._controller.replied.emit(Reply(Request(line), told, "told"))

    def _empty(self, line: str) -> None:
        self._remember(line)
        self._recalled = 0
        self._previewing = False
        self.editing = None
        self._completions = Completions(0, [])
        self.clear()

    def _remember(self, line: str) -> None:
        others = [old for old in self._history[-REMEMBERED:] if old != line]
        self._history = [*others, line]

    def _set_placeholder(self) -> None:
        if self._tray.refused:
            lead = "↑ to edit" if cramped() else "In the tray (↑ to edit)"
            self.setPlaceholderText(f"{lead}: {self._tray.as_shown(self._tray.refused.text)}")
        elif not self._is_live:
            self.setPlaceholderText(TABLE_INVITATION)
        else:
            self.setPlaceholderText(BRIEF_INVITATION if cramped() else INVITATION)

    def _tray_changed(self) -> None:
        """A line that has been settled or thrown out can't stay in the bar, where Enter would record it again."""
        if self.editing and self.editing not in self._tray.lines:
            self._empty(self.text())
            self.suggested.emit([])
        self._set_placeholder()

    def _secrecy_changed(self) -> None:
        """A line that was left in the bar is put away in the tray."""
        if not self._tray.may_show(self.text()) and self.text().strip():
            self.start_afresh("")
        self._recalled = 0
        self._set_placeholder()

    def _replied(self, reply: Reply) -> None:
        self._previewing = False
        self._last_reply = reply
        self._set_placeholder()

    def _tab(self, step: int) -> None:
        """One choice is taken outright; several are stepped through."""
        start, choices = self._completions
        if len(choices) == 1:
            self.accept_suggestion(choices[0])
            return
        self._tabs += step
        after = self.text()[self.cursorPosition() :]
        place = self._tabs - 1 if self._tabs > 0 else self._tabs  # Tab starts at the first, Shift+Tab at the last.
        chosen = self._before[:start] + choices[place % len(choices)]
        self.setText(chosen + after)
        self.setCursorPosition(len(chosen))
        self._preview()

    def _recall(self, step: int) -> None:
        if self._recalled == 0:
            self._draft = self.text()
        latest_first = filter(self._tray.may_show, reversed(self._history))
        passed = list(islice(latest_first, max(0, self._recalled + step)))
        self._recalled = len(passed)
        line = passed[-1] if passed else self._draft
        waiting = [each for each in self._tray.lines if passed and each.text == line and not each.phone]
        self._stand_for(waiting[-1] if waiting else None)
        self.put(line)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if event.type() == QEvent.Type.ShortcutOverride and undoing and not self.text():
                return False  # With nothing typed, undo means the campaign's.
            if event.type() == QEvent.Type.KeyPress and self._key(event.key()):
                return True
            if event.type() == QEvent.Type.KeyPress and is_typing(event) and self.selectedText() == self.text():
                self.editing = None  # This is another line altogether.
        return super().event(event)

    def _key(self, key: int) -> bool:
        if key in _TAB_STEPS and self._completions.choices:
            if not self._tabs and self._before != self.text()[: self.cursorPosition()]:
                self._edited()  # The cursor has moved.
            if self._completions.choices:
                self._tab(_TAB_STEPS[key])
        elif key in _RECALL_STEPS:
            self._recall(_RECALL_STEPS[key])
        elif key == Qt.Key.Key_Escape:
            self._recalled = 0
            self.put("")
        else:
            return False
        return True
