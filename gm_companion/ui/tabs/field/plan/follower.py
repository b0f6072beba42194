"""Keeps the plan abreast of play. The worker process makes it, and only when something that it rests on has changed."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gm_companion.features.triage.actions import send_request, step_request
from gm_companion.features.triage.board import Board, holds_until
from gm_companion.features.triage.brief import Brief, brief_of
from gm_companion.features.triage.planning import next_plan, sitting
from gm_companion.rules.clock import GAME
from gm_companion.rules.triage.situation import Plan, Situation, Step
from gm_companion.ui.controller import Controller

SECOND_LOOK = 15_000  # At a plan that may go out of date by time alone.
AT_A_GLANCE = 4  # With no medic and so few dying there is nothing to search, and no call to start a process.


class Follower(QObject):
    """Holds the board that both the next step and the whole plan show."""

    changed = Signal(bool)  # True if more has than the countdowns.

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.board: Board | None = None
        self.wanted = False  # Somebody is dying.
        self.fresh = False  # The board is of things as they now stand, so its steps may be started.
        self.failed = False
        self._asked: Situation | None = None
        self._waiting = False  # For the worker.
        self._holds_until = 0

    @property
    def excuse(self) -> str:
        """Why there is no board."""
        if not self.wanted:
            return "Nobody is dying."
        if self.failed:
            return "The plan couldn't be worked out."
        return "Working out the plan…"

    def refresh(self, changed: bool, anyone_dying: bool) -> None:
        self.wanted = anyone_dying
        if not self.wanted:
            self._forget()
            if changed:
                self.changed.emit(True)
            return
        self._ask_if_needed(changed)
        if self.board:
            self.board = Board(self._controller.present, self.board.brief, self.board.plan)
        self.changed.emit(changed)

    def _forget(self) -> None:
        self.board = None
        self._asked = None
        self.fresh = False

    def _ask_if_needed(self, changed: bool) -> None:
        present = self._controller.present
        is_too_late = present.play_on(GAME) > self._holds_until
        if is_too_late:
            self.fresh = False
        has_lapsed = is_too_late and not self._waiting
        has_aged = self._has_aged()
        if not (changed or has_lapsed or has_aged):
            return
        brief = brief_of(present)
        if has_lapsed or not self._was_asked(brief.situation):
            self.fresh = False
            self._ask(brief)
        elif has_aged:  # It is only a second look, so the steps may be started meanwhile.
            self._ask(brief)
        elif self.board and not self._waiting and self.board.brief.wording != brief.wording:
            self.fresh = False
            self._ask(brief)

    def _has_aged(self) -> bool:
        if self._waiting or not self.board:
            return False
        return _ages(self.board) and self._controller.present.play_on(GAME) >= self.board.plan.now + SECOND_LOOK

    def _was_asked(self, situation: Situation) -> bool:
        """It is the last situation that was asked about, but for the time that has passed."""
        asked = self._asked
        return asked is not None and asked.now <= situation.now and _timeless(asked) == _timeless(situation)

    def _ask(self, brief: Brief) -> None:
        self.failed = False
        self._asked = brief.situation
        self._waiting = True
        this_sitting = sitting(self._controller.session.history)
        if len(brief.situation.people) <= AT_A_GLANCE and not brief.medics:
            self._take(brief, next_plan(brief, this_sitting))
        else:
            take = partial(self._take, brief)
            self._controller.planner.ask("plan", next_plan, brief, this_sitting, then=take, failed=self._failed)

    def _take(self, brief: Brief, plan: Plan) -> None:
        if brief.situation is self._asked:
            self._waiting = False
            self._holds_until = holds_until(brief, plan)
            self._show(brief, plan)

    def _show(self, brief: Brief, plan: Plan) -> None:
        self.board = Board(self._controller.present, brief, plan)
        self.fresh = True
        self.changed.emit(True)

    def _failed(self) -> None:
        """The error is shown as any other. It is tried again at the next change, not every second."""
        self._forget()
        self.failed = True
        self.changed.emit(True)

    def start(self, step: Step | None) -> None:
        """Have its medic begin a step, or the walk to it."""
        board = self.board
        if not (step and board and self.fresh and board.can_start(step)):
            return
        present = self._controller.present
        if board.action(step) == "Send":
            self._controller.submit(send_request(present.campaign, step))
            return
        was_its_turn = step.start <= present.play_on(GAME)
        reply = self._controller.submit(step_request(present.campaign, board.brief, step))
        if reply.state == "done" and was_its_turn and self._waiting and self.wanted:
            self._carry_on(board, step)

    def _carry_on(self, board: Board, begun: Step) -> None:
        """The rest of the plan still holds, so the other medics can be set going without waiting for the worker."""
        present = self._controller.present
        brief = brief_of(present)
        if brief.labels == board.brief.labels and present.play_on(GAME) <= self._holds_until:
            rest = tuple(step for step in board.steps if (step.patient, step.wound) != (begun.patient, begun.wound))
            self._show(brief, board.plan._replace(steps=rest))


def _ages(board: Board) -> bool:
    """Can time alone change it?

    What is said of those who aren't saved may change; and a medic who is held up catches up with one who waits.
    """
    if board.plan.losses:
        return True
    situation = board.brief.situation
    held_up = any(medic.task or medic.status != "standing" for medic in board.brief.medics)
    return bool(board.plan.steps and (held_up or situation.posts or situation.arrivals))


def _timeless(situation: Situation) -> Situation:
    return situation._replace(now=0, people=tuple(replace(who, now=0) for who in situation.people))
