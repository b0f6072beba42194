"""The triage plan's next step, for the phones. A worker process makes the plan."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from gm_companion.campaign.present import Present
from gm_companion.features.triage.board import Board, holds_until
from gm_companion.features.triage.brief import Brief, brief_of
from gm_companion.features.triage.planning import next_plan, sitting
from gm_companion.features.triage.words import treatment_words
from gm_companion.phones.field import Countdown, Pace
from gm_companion.phones.veil import handle, veiled
from gm_companion.rules.clock import GAME
from gm_companion.rules.triage.situation import Plan, Step
from gm_companion.session.session import Session

SECOND_LOOK = 15_000  # At a plan that time alone may have changed.
SOONEST = 1000


class Worker(Protocol):
    def ask(
        self,
        topic: str,
        function: Callable[..., object],
        *args: object,
        then: Callable[[Any], None],
        failed: Callable[[], object] | None = None,
    ) -> None:
        """Call `then(function(*args))` later, on the session's thread, having done the work in another process."""


class NextStep:
    """Keeps up with play, asking one question at a time. `changed` is called when there is a new plan."""

    def __init__(self, session: Session, worker: Worker, changed: Callable[[], None]) -> None:
        self._session = session
        self._worker = worker
        self._changed = changed
        self._known: tuple[Brief, Plan] | None = None
        self._is_behind = True  # The field has changed since the last question.
        self._is_asking = False
        self._is_fresh = False
        self._ask_again_at = 0  # On the game's clock.

    def outdate(self) -> None:
        self._is_behind = True
        self._is_fresh = False

    def keep_up(self, present: Present, anyone_in_danger: bool) -> None:
        if not anyone_in_danger:
            self._forget()
            return
        if self._is_asking or not (self._is_behind or present.play_on(GAME) >= self._ask_again_at):
            return
        self._is_behind = False
        self._ask_again_at = present.play_on(GAME) + SECOND_LOOK
        brief = brief_of(present)
        if not brief.medics:
            self._forget()
            return
        self._is_asking = True
        then = partial(self._take, brief)
        self._worker.ask("phones", next_plan, brief, sitting(self._session.history), then=then, failed=self._fail)

    def _forget(self) -> None:
        if self._known:
            self._known = None
            self._changed()

    def _take(self, brief: Brief, plan: Plan) -> None:
        self._is_asking = False
        self._known = (brief, plan)
        self._is_fresh = not self._is_behind
        self._ask_again_at = min(self._ask_again_at, max(holds_until(brief, plan) + 1, plan.now + SOONEST))
        self._changed()

    def _fail(self) -> None:
        self._is_asking = False
        self._forget()

    def row(self, present: Present, pace: Pace) -> dict[str, Any] | None:
        if not self._known:
            return None
        board = Board(present, *self._known)
        step = board.next_step
        if not step:
            return None
        brief = board.brief
        treatment = treatment_words(brief, step, brief.situation.journey(step.medic, step.patient))
        words = f"{brief.tag(step.medic)} → {brief.tag(step.patient)}: {treatment}"
        return {
            "medic": handle(step.medic),
            "patient": handle(step.patient),
            "words": veiled(present.campaign, words),
            "start_in": Countdown(present, pace, GAME, board.sets_out(step)),
            "start_by": Countdown(present, pace, GAME, step.latest),
            "fresh": self._is_fresh,
            "do": _button(board, step) if self._is_fresh and board.can_start(step) else None,
        }


def _button(board: Board, step: Step) -> dict[str, Any]:
    """What a phone sends to carry it out."""
    if board.action(step) == "Send":
        return {"command": "send", "medic": handle(step.medic), "who": handle(step.patient)}
    return {
        "command": "cauterise" if board.brief.cauterises(step) else "bind",
        "who": handle(step.patient),
        "wound": step.wound,
        "medic": handle(step.medic),
        "pushes": step.pushes,
        "ability": step.ability if board.brief.has_a_choice(step) else None,
    }
