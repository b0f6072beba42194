"""What the referee can do with the tray, whether from the bar, the strip under it, the panel or a key."""

from PySide6.QtCore import QObject, Signal

from gm_companion.campaign.subjects import Subject
from gm_companion.features.chronicle.commands import undo
from gm_companion.features.field.doubts.views import doubt_views
from gm_companion.language.effects import Job
from gm_companion.language.request import Request
from gm_companion.session.outcome import Outcome
from gm_companion.session.overheard import is_an_open_call
from gm_companion.session.tray.choices import Choice, Question, in_spite_of, offered_for
from gm_companion.session.tray.file import WaitingLine
from gm_companion.session.tray.questions import Item, Questions, key_of
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.keys import Key

LONGEST_SHOWN = 200  # Characters of a line.
MASKED = "(hidden for now)"


class TrayActions(QObject):
    """Knows what is in the tray, and which item is open: the one whose choices are on show."""

    changed = Signal()
    arrived = Signal(str)  # The key of an item that has just come of what was done here.
    asked_for = Signal(str)  # The key of one that the referee wants to see.

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self._session = controller.session
        self._tray = controller.session.tray
        self._revision = -1
        self._questions = Questions(controller.session)
        self._just_thrown_out: list[WaitingLine] = []  # Since anything was last recorded.
        self._under_way: list[Request] = []  # Typed lines that may yet be refused.
        self.items: dict[str, Item] = {}  # Oldest first.
        self.open: Item | None = None
        self.refused: WaitingLine | None = None  # The last reply was about this.
        controller.changed.connect(self._hear)
        controller.replied.connect(self._replied)
        controller.doubt_wanted.connect(self._show_doubt)

    # What there is.

    @property
    def lines(self) -> list[WaitingLine]:
        return [item for item in self.items.values() if isinstance(item, WaitingLine)]

    def may_show(self, text: str) -> bool:
        """While Hide secrets is ticked, nothing that was typed earlier is shown again unless it is an open call."""
        return not self._session.secrets_hidden or is_an_open_call(self._session.present(), text)

    def as_shown(self, text: str) -> str:
        return text[:LONGEST_SHOWN] if self.may_show(text) else MASKED

    def question(self, item: Item, edited: str = "") -> Question:
        """`edited`: the words in the bar that stand for a line."""
        return self._questions.about(item, edited)

    def choices_after(self, reply: Reply) -> tuple[Choice, ...]:
        """Those that go with the last reply."""
        if reply.outcome:
            return tuple(offered_for(reply.request, offer) for offer in reply.outcome.offers)
        answers: tuple[Choice, ...] = ()
        if reply.caution and reply.caution.doubts:
            answers = self.question(reply.caution.doubts[0]).choices
        if self.refused and reply.state != "told":
            return (*answers, *self.question(self.refused).choices)
        if reply.caution:
            return (*answers, *in_spite_of(reply.caution, reply.request))
        return tuple(offered_for(reply.request, offer) for offer in reply.offers)

    # What can be done.

    def enter(self, text: str, line: WaitingLine | None = None) -> None:
        """What is typed is recorded, or else waits. `line`: the waiting one of which it is an edit."""
        if line:
            self._enter_an_edit(text, line)
            return
        reply = self._controller.submit(Request(text))
        if reply.is_waiting and reply.request not in self._under_way:
            self._under_way.append(reply.request)
        elif reply.state != "done":
            self._keep_refused(reply)

    def keep(self, text: str, reason: str, line: WaitingLine | None = None) -> WaitingLine:
        """For words that were never submitted. `line`: the waiting one of which they are an edit."""
        if line:
            self._tray.reword(line, text, reason)
        else:
            request = self._controller.with_reporter(Request(text))
            line = self._tray.keep(request, reason, self._session.timeline.now().at)
        self._list_items()
        self.arrived.emit(key_of(line))
        return line

    def catch(self, text: str, reason: str) -> None:
        """The same, with the reason and its readings under the bar."""
        line = self.keep(text, reason)
        self._controller.replied.emit(Reply(Request(text), reason, "refused"))
        self.refused = line
        self.changed.emit()

    def take(self, choice: Choice, item: Item | None) -> None:
        """It is judged afresh."""
        if not isinstance(item, WaitingLine) or not choice.settles or self._only_asks(choice.request):
            self._controller.submit(choice.request, insisting=choice.insists)
            return
        reply = self._settle(item, choice.request, choice.insists)
        if reply.state == "held":
            self._tray.reword(item, choice.request.line, reply.message)
        if reply.state != "done":
            self._still_waits(item, reply)

    def throw_out(self, line: WaitingLine) -> None:
        self._tray.throw_out(line)
        self._just_thrown_out.append(line)
        self._list_items()
        self._tell(f"Thrown out: “{self.as_shown(line.text)}”. Undo ({Key.UNDO}) brings it back.")

    def bring_back(self) -> None:
        line = self._tray.last_thrown_out
        if not line:
            self._tell("Nothing has been thrown out of the tray.")
            return
        self._tray.bring_back(line)
        self._list_items()
        self._tell(f"Back in the tray: “{self.as_shown(line.text)}”.")
        self.asked_for.emit(key_of(line))

    def undo(self) -> None:
        """A hand that has just slipped in the tray must not take back a call instead."""
        if any(line.thrown_out for line in self._just_thrown_out):
            self.bring_back()
        else:
            self._controller.submit(undo.request())

    def open_item(self, key: str) -> None:
        self.open = self.items.get(key, self.open)
        self.changed.emit()

    def in_turn_after(self, item: Item | None) -> list[Item]:
        """All of them, in the order to deal with them: from the one after this, or else from the oldest."""
        keys = list(self.items)
        place = 0
        if item and key_of(item) in keys:
            place = keys.index(key_of(item)) + 1
        return [self.items[key] for key in keys[place:] + keys[:place]]

    def _enter_an_edit(self, text: str, line: WaitingLine) -> None:
        if self._only_asks(line.request(text)):
            self._controller.submit(Request(text))
            return
        reply = self._settle(line, line.request(text))
        if reply.is_waiting:  # If it is stopped or refused in the end, it comes back as edited.
            self._tray.reword(line, text, line.reason)
        elif reply.state != "done":
            self._tray.reword(line, text, reply.message)
            self._still_waits(line, reply)

    def _settle(self, line: WaitingLine, request: Request, insisting: bool = False) -> Reply:
        if not self._tray.is_waiting(line):
            return self._tell("That line has left the tray, so nothing was done.")
        reply = self._controller.submit(self._tray.settling(line, request), insisting=insisting)
        if reply.outcome:
            self._tray.settled(line, reply.outcome)
            self._list_items()
        return reply

    def _keep_refused(self, reply: Reply) -> None:
        if reply.caution and reply.caution.pinned:  # After a wait, the same words would mean something else.
            return
        line = self._tray.keep(reply.request, reply.message, self._session.timeline.now().at)
        self._still_waits(line, reply)

    def _still_waits(self, line: WaitingLine, reply: Reply) -> None:
        self.refused = line
        self._list_items()
        if not reply.caution:  # Then it is what the caution is about that has come forward.
            self.arrived.emit(key_of(line))

    def _only_asks(self, request: Request) -> bool:
        """Such a request leaves the line waiting, since that may have been a call."""
        try:
            outcome = self._session.preview(request)
        except Exception:  # Submitting it will say what is wrong, be that a refusal or a fault of ours.
            return False
        return _is_a_query(outcome)

    def _tell(self, message: str) -> Reply:
        reply = Reply(Request(), message, "told")
        self._controller.replied.emit(reply)
        return reply

    def _show_doubt(self, character_id: str | None = None) -> None:
        if theirs := doubt_views(self._session.present(), character_id):
            self.asked_for.emit(key_of(theirs[0]))

    def _hear(self, subjects: frozenset[Subject]) -> None:
        """The window refreshes itself after this, so `changed` is spared while the same doubts are all there is."""
        self._questions.tick()
        if not subjects - {Subject.DEADLINES} and self._revision == self._tray.revision:
            return
        known = self.items
        is_first_look = self._revision < 0
        self._find_items()
        if self.lines or list(self.items) != list(known):
            self.changed.emit()
        newcomers = [key for key in self.items if key not in known]
        if newcomers and not is_first_look and not self._is_from_a_phone(newcomers[-1]):
            self.arrived.emit(newcomers[-1])

    def _is_from_a_phone(self, key: str) -> bool:
        """Then it must not take the place of the open item, for which a key may be on its way down."""
        item = self.items[key]
        if isinstance(item, WaitingLine):
            return bool(item.phone)
        latest = self._session.history.shown[-1:]
        return any(line.phone for line in latest)

    def _replied(self, reply: Reply) -> None:
        self.refused = None
        if reply.request in self._under_way and not reply.is_waiting:
            self._under_way.remove(reply.request)
            if reply.state in ("refused", "held"):
                self._keep_refused(reply)
        if reply.outcome and reply.outcome.kind in ("entry", "undo", "redo"):
            self._just_thrown_out = []
        if reply.caution:
            in_the_way: list[Item] = [*reply.caution.doubts, *reply.caution.lines]
            if in_the_way:
                self.asked_for.emit(key_of(in_the_way[0]))
        elif reply.outcome and reply.outcome.about is Subject.DOUBTS:
            self._show_doubt()

    def _list_items(self) -> None:
        self._find_items()
        self.changed.emit()

    def _find_items(self) -> None:
        """When the open item goes, the next in turn is opened."""
        in_turn = [key_of(item) for item in self.in_turn_after(self.open)]
        if self.open:
            in_turn.insert(0, key_of(self.open))
        items: list[Item] = [*self._tray.waiting, *doubt_views(self._session.present())]
        self.items = {key_of(item): item for item in sorted(items, key=lambda item: item.at)}
        self._revision = self._tray.revision
        self.open = next((self.items[key] for key in (*in_turn, *self.items) if key in self.items), None)


def _is_a_query(outcome: Outcome) -> bool:
    """It records nothing and writes no file."""
    writes_a_file = isinstance(outcome.effect, Job) and bool(outcome.effect.file)
    return outcome.data is not None and not outcome.kind and not writes_a_file
