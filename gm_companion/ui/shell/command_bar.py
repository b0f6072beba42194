"""The command bar: completion, history, and a preview of the result before Enter.

Enter always empties it, since the next call may be on its way. A line that is refused is kept, to be mended.
"""

from itertools import islice

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from gm_companion.language.command import COMMANDS
from gm_companion.language.completion import Completions, complete
from gm_companion.language.effects import Job
from gm_companion.language.request import Request
from gm_companion.language.words import LONGEST_LINE
from gm_companion.rules.refusal import Offer
from gm_companion.rules.text import plain
from gm_companion.session.judging import is_accepted, working_offers
from gm_companion.session.outcome import Outcome
from gm_companion.session.overheard import is_an_open_call
from gm_companion.session.unrecorded import KeptLine, KeptLines
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.theme.style import cramped, digits
from gm_companion.ui.widgets.keyboard import BAR, is_typing

REMEMBERED = 500  # Lines, for Up.
LONGEST_SHOWN = 200  # Characters of a kept line.
MASKED = "(hidden for now)"
PROMPTLY = 15_000  # A line that is mended this soon counts from now.
_TAB_STEPS: dict[int, int] = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_RECALL_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


def _only_asks(outcome: Outcome) -> bool:
    """It is a query, which records nothing and writes no file."""
    writes_a_file = isinstance(outcome.effect, Job) and bool(outcome.effect.file)
    return outcome.data is not None and not outcome.kind and not writes_a_file


def _box_words(name: str) -> str:
    return f"“{name}”" if name else "a text box"


class CommandBar(QLineEdit):
    previewed = Signal(object)  # A reply, or None once the bar is empty.
    suggested = Signal(list)
    kept_changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setObjectName(BAR)
        self.setAccessibleName("Command")
        self._invitation = "Type a call: 17 3b 1la -4"
        if not cramped():
            self._invitation += "     (F1 for help)"
        self.setPlaceholderText(self._invitation)
        self.setFont(digits(18, bold=False))
        self.setMaxLength(LONGEST_LINE + 1)
        self._history = [line.words for line in controller.session.history.shown[-REMEMBERED:] if line.words]
        self._recalled = 0  # How far back Up has gone.
        self._draft = ""  # What was being typed before that.
        self._completions = Completions(0, [])
        self._before = ""  # The text up to the cursor, which the completions are for.
        self._tabs = 0  # Presses of Tab since, less those of Shift+Tab.
        self._previewing = False
        self.kept = KeptLines(controller.session)
        self._mending: KeptLine | None = None  # What is in the bar stands for this.
        self._refused: KeptLine | None = None  # The last reply was about this.
        self._last_reply: Reply | None = None
        self.textEdited.connect(self._edited)
        self.returnPressed.connect(self._enter)
        controller.replied.connect(self._replied)
        controller.secrecy_changed.connect(self._secrecy_changed)

    def put(self, text: str) -> None:
        self.setText(text)
        self.setFocus()
        self._edited()

    def may_show(self, line: str) -> bool:
        """While Hide secrets is ticked, nothing that was typed earlier is shown again unless it is an open call."""
        session = self._controller.session
        return not session.secrets_hidden or is_an_open_call(session.present(), line)

    def as_shown(self, line: str) -> str:
        return line[:LONGEST_SHOWN] if self.may_show(line) else MASKED

    def refresh(self) -> None:
        """The preview counts down too."""
        if self._previewing:
            self.previewed.emit(self._foreseen())

    def _foreseen(self) -> Reply:
        """The first letters of a command are no mistake: show the form of the one that Tab would give."""
        word = plain(self.text())
        begun = [name for name in self._completions.choices if name in COMMANDS and name.startswith(word)]
        if begun and word not in COMMANDS and self._completions.start == 0:
            return Reply(Request(self.text()), COMMANDS[begun[0]].usage, "unfinished")
        return self._controller.preview(self._dated(self.text(), self._mending))

    def _dated(self, line: str, kept: KeptLine | None) -> Request:
        """A line that has waited to be mended counts from when it came in, unless only the present will take it."""
        session = self._controller.session
        present = session.present()
        if kept and present.moment.at - kept.at >= PROMPTLY:
            as_it_came = Request(line, made=kept.at)
            if is_accepted(present, session.history, as_it_came):
                return as_it_came
        return Request(line)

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
            self._mending = None
            self._completions = Completions(0, [])
        self._preview()
        self.suggested.emit(self._completions.choices)

    def _preview(self) -> None:
        self._previewing = bool(self.text().strip())
        reply = self._foreseen() if self._previewing else None
        self.previewed.emit(reply)

    def _enter(self) -> None:
        line = self.text()
        if not line.strip():
            return
        kept = self._mending
        self._empty(line)
        reply = self._controller.submit(self._dated(line, kept))
        if reply.state == "done":
            self.dismiss(kept or self.kept.find(line))
        else:
            self._keep(line, reply.message, kept)

    def offers_with(self, reply: Reply) -> tuple[Offer, ...]:
        """As they would work now. Those in place of a kept line count from when it was entered."""
        if reply.state == "done" and reply.outcome:
            return reply.outcome.offers
        kept = self._mending if self._previewing else self._refused
        if not kept or not reply.offers:
            return reply.offers
        session = self._controller.session
        requests = [self._dated(offer.line, kept) for offer in reply.offers if offer.replaces_the_line]
        made = kept.at if any(request.made for request in requests) else None
        return working_offers(session.present(), session.history, reply.offers, made)

    def take(self, offer: Offer) -> None:
        """One that was made for what is being typed, or else with the last reply."""
        kept = self._refused
        if self._previewing:
            line = self.text()
            mending = self._mending
            self._empty(line)
            kept = self._keep(line, "An offer was taken, and this is still to be entered.", mending)
        if not offer.replaces_the_line:
            self._controller.run(offer.line)
            return
        outcome = self._controller.submit(self._dated(offer.line, kept)).outcome
        if outcome and kept:
            self._remember(offer.line)
            if not _only_asks(outcome):  # The line may have been a call, and that is still not recorded.
                self.dismiss(kept)

    def mend(self, kept: KeptLine | None) -> None:
        """Put a kept line back in the bar."""
        if kept and self.may_show(kept.line):
            self.start_afresh(kept.line, kept)

    def start_afresh(self, text: str, mending: KeptLine | None = None) -> None:
        """Anything that was being typed is kept."""
        draft = self.text()
        if draft.strip() and not self._mending:
            self._remember(draft)
            self._keep(draft, "It was typed, and not entered.")
        self._mending = mending
        self.put(text)

    def mend_next(self) -> None:
        in_turn = self.kept.in_turn_after(self._mending)
        self.mend(next((kept for kept in in_turn if self.may_show(kept.line)), None))

    def dismiss(self, kept: KeptLine | None) -> None:
        if not kept:
            return
        self.kept.discard(kept)
        if kept is self._mending:
            self.put("")
        if kept is self._refused:
            self._refused = None
            self._set_placeholder()
            self.previewed.emit(None)
        self.kept_changed.emit()

    def dismiss_current(self) -> None:
        """The line that is being mended, or else the one that was just refused."""
        self.dismiss(self._mending or self._refused)

    def catch(self, line: str, box: str) -> None:
        """A call was entered in another box. It is kept, with an offer to record it."""
        preview = self._controller.preview(Request(line))
        reason = f"That was typed into {_box_words(box)}, and is not recorded."
        if preview.state == "preview":
            offers: tuple[Offer, ...] = (Offer("Record it", line, "reading", preview.message),)
        else:
            reason = f"{reason} {preview.message}"
            offers = preview.offers
        self._controller.replied.emit(Reply(Request(line), reason, "refused", offers))
        self._remember(line)
        self._keep(line, reason)

    def went_elsewhere(self, line: str, box: str) -> None:
        """Something was entered in another box, which recorded nothing. The last tick must not seem to be for it."""
        preview = self._controller.preview(Request(line))
        would_record = bool(preview.outcome and preview.outcome.kind)
        told = f"“{line[:60]}” went into {_box_words(box)}, and nothing was recorded."
        if would_record and " " in line:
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
        self._mending = None
        self._completions = Completions(0, [])
        self.clear()

    def _remember(self, line: str) -> None:
        others = [old for old in self._history[-REMEMBERED:] if old != line]
        self._history = [*others, line]

    def _keep(self, line: str, reason: str, kept: KeptLine | None = None) -> KeptLine:
        """`kept`: the line that it was an attempt to mend."""
        if kept:
            self.kept.reword(kept, line, reason)
        else:
            kept = self.kept.keep(line, reason, self._controller.session.present().moment.at)
        self._refused = kept
        self._set_placeholder()
        self.kept_changed.emit()
        return kept

    def _set_placeholder(self) -> None:
        if not self._refused:
            self.setPlaceholderText(self._invitation)
        elif not self.may_show(self._refused.line):
            self.setPlaceholderText(f"Not recorded: {MASKED}")
        else:
            lead = "↑ to mend" if cramped() else "Not recorded (↑ to mend)"
            self.setPlaceholderText(f"{lead}: {self._refused.line[:LONGEST_SHOWN]}")

    def _secrecy_changed(self) -> None:
        """A line that was left in the bar is put away with the kept ones."""
        if not self.may_show(self.text()) and self.text().strip():
            self.start_afresh("")
        self._recalled = 0
        self._set_placeholder()
        self.kept_changed.emit()

    def _replied(self, reply: Reply) -> None:
        self._previewing = False
        self._refused = None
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
        latest_first = filter(self.may_show, reversed(self._history))
        passed = list(islice(latest_first, max(0, self._recalled + step)))
        self._recalled = len(passed)
        line = passed[-1] if passed else self._draft
        self._mending = self.kept.find(line)
        self.put(line)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if event.type() == QEvent.Type.ShortcutOverride and undoing and not self.text():
                return False  # With nothing typed, undo means the campaign's.
            if event.type() == QEvent.Type.KeyPress and self._key(event.key()):
                return True
            if event.type() == QEvent.Type.KeyPress and is_typing(event) and self.selectedText() == self.text():
                self._mending = None  # This is another line altogether.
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
