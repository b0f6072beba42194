"""Under the casualties, while anyone is dying: the plan's next step, and a button to start it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from gm_companion.features.triage.board import Board
from gm_companion.features.triage.words import HOW_TO_GET_A_MEDIC, NO_MEDIC, away_words, treatment_words, verdict
from gm_companion.rules.triage.situation import Step
from gm_companion.ui.tabs.field.plan.follower import Follower
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import Elided, button, column, compact, row, set_tone

MOST_LOST = 20


class _Line(NamedTuple):
    text: str = ""
    tone: str = ""


class NextStep(QFrame):
    def __init__(self, follower: Follower, turn: Callable[[], None]) -> None:
        super().__init__()
        self._follower = follower
        self.setProperty("role", "card")
        self.setAccessibleName("Next step of the triage plan")
        self.errand = Elided()
        self.treatment = Elided()
        self.verdict = Elided()
        self.errand.setStyleSheet("font-weight: bold")
        self.start = button("Start F12", self.start_next, tip="The medic begins this treatment now (F12)")
        self.whole = button("Plan", turn, tip="Every step, who can't be saved, and a chart (Shift+F12)")
        if cramped():  # With large text the step needs the whole width.
            self.start.setText("Start")
            last = row(self.verdict, compact(self.start), compact(self.whole), spacing=4)
            self.setLayout(column(self.errand, self.treatment, last, margin=3, spacing=0))
        else:
            words = column(self.errand, self.treatment, self.verdict, spacing=0)
            layout = row(words, column(self.start, self.whole, spacing=2), margin=4)
            layout.setStretch(0, 1)
            self.setLayout(layout)
        follower.changed.connect(self.refresh)

    def start_next(self) -> None:
        if board := self._follower.board:
            self._follower.start(board.next_step)

    def refresh(self) -> None:
        board = self._follower.board
        ready = False
        if not board:
            lines = [_Line(self._follower.excuse), _Line(), _Line()]
        elif step := board.next_step:
            lines = [*_step_lines(board, step), _verdict_line(board)]
            ready = self._follower.fresh and board.can_start(step)
        else:
            lines = [*_idle_lines(board), _verdict_line(board)]
        for widget, line in zip((self.errand, self.treatment, self.verdict), lines, strict=True):
            widget.say(line.text)
            set_tone(widget, line.tone)
        self.start.setEnabled(ready)
        set_tone(self.start, "primary" if ready else "")


def _step_lines(board: Board, step: Step) -> tuple[_Line, _Line]:
    medic = f"{board.when(step).capitalize()}: {board.tag(step.medic)}"
    if px(100) > 160 and cramped():  # There is room for the medic and the patient, and no more.
        return _Line(medic), _Line(board.destination(step), board.tone(step))
    treatment = f"{treatment_words(board.brief, step)} · {board.spare(step)}"
    return _Line(f"{medic} {board.destination(step)}"), _Line(treatment, board.tone(step))


def _idle_lines(board: Board) -> tuple[_Line, _Line]:
    """Why there is no step."""
    brief = board.brief
    if not brief.medics and not brief.away:
        return _Line(NO_MEDIC), _Line(HOW_TO_GET_A_MEDIC)
    has_advice = board.plan.helps or any(loss.burning for loss in board.plan.losses)
    if brief.medics and has_advice:
        return _Line("Nothing more to start."), _Line("Open the plan for what else would help.")
    return _Line("Nothing more to start."), _Line(away_words(brief))


def _verdict_line(board: Board) -> _Line:
    plan = board.plan
    text = verdict(board.brief, plan)
    if not plan.losses:
        return _Line(text, "good")
    if plan.saved:
        lost = ", ".join(str(board.brief.numbers[loss.who]) for loss in plan.losses[:MOST_LOST])
        text += f" Lost: {lost}."
    return _Line(text, "danger")
