"""The command bar: completion, history, and a preview of the result before Enter.

Enter always empties it, since the next call may be on its way. A line that is refused is kept, to be mended.
"""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from gm_companion.language.command import COMMANDS
from gm_companion.language.completion import Completions, complete
from gm_companion.language.request import Request
from gm_companion.language.words import LONGEST_LINE
from gm_companion.rules.refusal import Offer
from gm_companion.rules.text import plain
from gm_companion.session.judging import is_accepted, working_offers
from gm_companion.session.unrecorded import KeptLine, KeptLines
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.theme.style import cramped, digits
from gm_companion.ui.widgets.keyboard import BAR, is_typing

REMEMBERED = 500
PROMPTLY = 15_000  # A line that is mended this soon counts from now.


class CommandBar(QLineEdit):
    previewed = Signal(object)  # A reply, or None once the bar is empty.
    suggested = Signal(list)
    kept_changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setObjectName(BAR)
        self.setAccessibleName("Command")
        self._invitation = "Type a call: 17 3b 1la -4" if cramped() else "Type a call: 17 3b 1la -4     (F1 for help)"
        self.setPlaceholderText(self._invitation)
        self.setFont(digits(18, bold=False))
        self.setMaxLength(LONGEST_LINE + 1)
        self._history = [line.words for line in controller.session.history.shown[-REMEMBERED:] if line.words]
        self._recalled, self._draft = 0, ""  # How far back Up has gone, and what was being typed.
        self._completions, self._before, self._tabs = Completions(0, []), "", 0
        self._previewing = False
        self.kept = KeptLines(controller.session)
        self._mending: KeptLine | None = None  # What is in the bar stands for this.
        self._refused: KeptLine | None = None  # The last reply was about this.
        self._last_reply: Reply | None = None
        self.textEdited.connect(self._edited)
        self.returnPressed.connect(self._enter)
        controller.replied.connect(self._replied)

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
        start, after = self._completions.start, self.text()[self.cursorPosition() :]
        self.put(self._before[:start] + choice + ("" if choice.endswith("=") else " ") + after.lstrip())

    def _edited(self) -> None:
        self._before, self._tabs = self.text()[: self.cursorPosition()], 0
        session = self._controller.session
        blank = not self.text().strip()
        if blank:
            self._mending = None
        self._completions = Completions(0, []) if blank else complete(session.present(), session.history, self._before)
        self._preview()
        self.suggested.emit(self._completions.choices)

    def _preview(self) -> None:
        self._previewing = bool(self.text().strip())
        self.previewed.emit(self._foreseen() if self._previewing else None)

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
        made = [self._dated(offer.line, kept).made for offer in reply.offers if offer.replaces_the_line]
        return working_offers(session.present(), session.history, reply.offers, next(filter(None, made), None))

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
        elif self._controller.submit(self._dated(offer.line, kept)).state == "done" and kept:
            self._remember(offer.line)
            self.dismiss(kept)

    def mend(self, kept: KeptLine | None) -> None:
        """Put a kept line back in the bar."""
        if kept:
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
        self.mend(self.kept.after(self._mending))

    def dismiss(self, kept: KeptLine | None) -> None:
        if not kept:
            return
        self.kept.discard(kept)
        if kept is self._mending:
            self.put("")
        if kept is self._refused:
            self._refused = None
            self.setPlaceholderText(self._invitation)
            self.previewed.emit(None)
        self.kept_changed.emit()

    def dismiss_current(self) -> None:
        """The line that is being mended, or else the one that was just refused."""
        self.dismiss(self._mending or self._refused)

    def catch(self, line: str, box: str) -> None:
        """A call was entered in another box. It is kept, with an offer to record it."""
        preview = self._controller.preview(line)
        reason = f"That was typed into “{box}”, and is not recorded."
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
        preview = self._controller.preview(line)
        would_record = bool(preview.outcome and preview.outcome.kind)
        told = f"“{line[:60]}” went into “{box}”, and nothing was recorded."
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
        self._history = [*(old for old in self._history[-REMEMBERED:] if old != line), line]

    def _keep(self, line: str, reason: str, kept: KeptLine | None = None) -> KeptLine:
        """`kept`: the line that it was an attempt to mend."""
        if kept:
            self.kept.reword(kept, line, reason)
        else:
            kept = self.kept.keep(line, reason, self._controller.session.present().moment.at)
        self._refused = kept
        lead = "↑ to mend" if cramped() else "Not recorded (↑ to mend)"
        self.setPlaceholderText(f"{lead}: {line[:200]}")
        self.kept_changed.emit()
        return kept

    def _replied(self, reply: Reply) -> None:
        self._previewing = False
        self._refused = None
        self._last_reply = reply
        self.setPlaceholderText(self._invitation)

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
        line = self._history[-self._recalled] if self._recalled else self._draft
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
