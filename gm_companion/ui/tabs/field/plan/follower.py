"""Keeps the plan abreast of play. The worker process makes it, and only when something that it rests on has changed."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gm_companion.features.triage.board import Board, holds_until
from gm_companion.features.triage.plan import Brief
from gm_companion.features.triage.planning import BRIEFING, followed, sitting, step_command
from gm_companion.rules.triage.scene import Plan, Scene, Step
from gm_companion.ui.controller import Controller

SECOND_LOOK = 15_000  # At a plan that may go out of date by time alone.
AT_A_GLANCE = 4  # With no medic and so few dying there is nothing to search, and no call to start a process.


class Follower(QObject):
    changed = Signal(bool)  # True if more has than the countdowns.

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.board: Board | None = None
        self.wanted = False  # Somebody is dying.
        self.fresh = False  # The board is of things as they now stand, so its steps may be started.
        self.failed = False
        self._asked: Scene | None = None
        self._waiting, self._until = False, 0

    @property
    def excuse(self) -> str:
        """Why there is no board."""
        if not self.wanted:
            return "Nobody is dying."
        return "The plan couldn't be worked out." if self.failed else "Working out the plan…"

    def refresh(self, changed: bool, anyone_dying: bool) -> None:
        present, self.wanted = self._controller.present, anyone_dying
        if not self.wanted:
            self.board, self._asked, self.fresh = None, None, False
            if changed:
                self.changed.emit(True)
            return
        board, idle = self.board, not self._waiting
        self.fresh &= present.play <= self._until
        lapsed = idle and present.play > self._until
        dated = idle and bool(board and _ages(board) and present.play >= board.plan.now + SECOND_LOOK)
        if changed or lapsed or dated:
            brief, asked = BRIEFING.at(present), self._asked
            same = bool(asked and asked.now <= present.play and _timeless(asked) == _timeless(brief.scene))
            if lapsed or dated or not same or (board and idle and board.brief.numbers != brief.numbers):
                self.fresh &= same and not lapsed and dated
                self._ask(brief)
        if self.board:
            self.board = Board(present, self.board.brief, self.board.plan)
        self.changed.emit(changed)

    def _ask(self, brief: Brief) -> None:
        self.failed = False
        self._asked, self._waiting, campaign = brief.scene, True, sitting(self._controller.session.history)
        if len(brief.scene.people) <= AT_A_GLANCE and not brief.medics:
            self._take(brief, followed(brief, campaign))
        else:
            self._controller.worker.ask(
                "plan", followed, brief, campaign, then=partial(self._take, brief), failed=self._failed
            )

    def _take(self, brief: Brief, plan: Plan) -> None:
        if brief.scene is self._asked:
            self._waiting, self._until, self.fresh = False, holds_until(plan), True
            self.board = Board(self._controller.present, brief, plan)
            self.changed.emit(True)

    def _failed(self) -> None:
        """The error is shown as any other. It is tried again at the next change, not every second."""
        self.board, self._asked, self.fresh, self.failed = None, None, False, True
        self.changed.emit(True)

    def start(self, step: Step | None) -> None:
        board, controller = self.board, self._controller
        if not (step and board and self.fresh and board.can_start(step)):
            return
        its_turn = step.start <= controller.present.play
        if (
            controller.run(step_command(board.brief, step)).state == "done"
            and its_turn
            and self._waiting
            and self.wanted
        ):
            # The rest still holds, so the other medics can be set going without waiting for the worker.
            brief, rest = BRIEFING.at(controller.present), tuple(each for each in board.steps if each != step)
            if brief.people.keys() == board.brief.people.keys() and controller.present.play <= self._until:
                self.board, self.fresh = Board(controller.present, brief, board.plan._replace(steps=rest)), True
                self.changed.emit(True)


def _ages(board: Board) -> bool:
    """What is said of those who aren't saved may change; and a medic who is held up catches up with one who waits."""
    if board.plan.losses:
        return True
    held_up = any(medic.task or medic.status != "standing" for medic in board.brief.medics)
    return bool(board.plan.steps and (held_up or board.brief.scene.posts))


def _timeless(scene: Scene) -> Scene:
    return scene._replace(now=0, people=tuple(replace(who, now=0) for who in scene.people))
