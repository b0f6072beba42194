"""What the referee should be asked before a death is ruled, the event is ended or a phone's call is undone.

None of it refuses the command.
"""

from typing import NamedTuple

from gm_companion.campaign.history import History, Line
from gm_companion.features.chronicle.commands import undo, void
from gm_companion.features.events.commands import end
from gm_companion.features.field.doubts.views import DoubtView, doubt_views
from gm_companion.language.request import Request
from gm_companion.rules.lace.facts import Dead
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.session.outcome import Outcome
from gm_companion.session.session import Session
from gm_companion.session.tray.file import WaitingLine

LOOK_BACK = 30  # Entries, for the latest that was made at this computer.


class Caution(NamedTuple):
    message: str
    doubts: list[DoubtView]
    lines: list[WaitingLine]
    insisting: str  # What to call going ahead without settling them,
    result: str  # and what that would do.
    pinned: Request | None = None  # For going ahead, if the request itself might mean something else by then.
    instead: tuple[Offer, ...] = ()


class Held(Exception):
    """A request was not carried out, since there is something to ask first."""

    def __init__(self, caution: Caution) -> None:
        super().__init__(caution.message)
        self.caution = caution


def hold_if_in_doubt(session: Session, outcome: Outcome) -> None:
    caution = caution_before(session, outcome)
    if caution and outcome.rolled:  # That roll won't be made.
        raise Held(caution._replace(result="The dice are rolled when you take it."))
    if caution:
        raise Held(caution)


def caution_before(session: Session, outcome: Outcome) -> Caution | None:
    """`outcome` has yet to be recorded."""
    if outcome.command == end.name:
        return _before_the_end(session, outcome)
    if outcome.command == undo.name:
        return _before_undoing(session, outcome)
    doubts = [doubt for who in ruled_dead(outcome) for doubt in doubt_views(session.present(), who)]
    if not doubts:
        return None
    message = f"Before you rule a death: {doubts[0].question}"
    if len(doubts) > 1:
        message += f" After that, {counted(len(doubts) - 1, 'more doubt')}."
    return Caution(message, doubts, [], "Rule dead anyway", outcome.message)


def ruled_dead(outcome: Outcome) -> list[str]:
    """The ids of those whom it rules dead. An undo or a redo rules nothing."""
    if outcome.kind != "entry":
        return []
    added = [change.after for change in outcome.changes if not change.before]
    return [fact.who for fact in added if isinstance(fact, Dead)]


def phone_call_to_undo(history: History) -> Line | None:
    """The entry that undo would take back, if a phone sent it."""
    return next((line for line in history.undoable[-1:] if line.phone), None)


def _before_undoing(session: Session, outcome: Outcome) -> Caution | None:
    """A phone's call can arrive between a slip at this computer and the undo that was meant for it."""
    line = phone_call_to_undo(session.history)
    if not line:
        return None
    return Caution(
        f"Nothing is undone yet. The latest change is {line.phone}'s call, by phone: {line.summary}.",
        doubts=[],
        lines=[],
        insisting=f"Take back {line.phone}'s call",
        result=outcome.message,
        pinned=Request(f"{undo.name} e{line.entry}"),
        instead=_striking_out_own_entry(session),
    )


def _striking_out_own_entry(session: Session) -> tuple[Offer, ...]:
    """The offer for the latest that was made at this computer, if that can be struck out on its own."""
    own = [line for line in session.history.undoable[-LOOK_BACK:] if not line.phone]
    if not own:
        return ()
    entry = f"e{own[-1].entry}"
    try:
        outcome = session.preview(void.request(entry))
    except Refusal:
        return ()
    return (Offer(f"Strike out my own {entry}", outcome.words, "reading", outcome.message),)


def _before_the_end(session: Session, outcome: Outcome) -> Caution | None:
    doubts = doubt_views(session.present())
    lines = [line for line in session.tray.waiting if not _is_itself(line, outcome.request)]
    held = []
    if doubts:
        held.append(counted(len(doubts), "open doubt"))
    if lines:
        held.append(f"{counted(len(lines), 'line')} not recorded")
    if not held:
        return None
    message = f"Before you end the event: the tray holds {listed(held)}."
    if doubts:
        message += f" {doubts[0].question}"
    return Caution(message, doubts, lines, "End it anyway", outcome.message)


def _is_itself(line: WaitingLine, request: Request) -> bool:
    return line.text == request.line or line.key_of_try(line.tries) == request.key
