"""Under the casualties, while anyone is dying: the plan's next step, what it comes to, and a button to start it."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from gm_companion.features.triage.board import Board
from gm_companion.features.triage.reasons import away_words
from gm_companion.features.triage.words import HOW_TO_GET_A_MEDIC, NO_MEDIC, lost_words, verdict
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.field.plan.follower import Follower
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import Elided, button, column, compact, row, set_tip, set_tone

TIPS = {
    "Start": f"The medic begins this treatment now ({Key.NEXT_STEP})",
    "Push": f"The medic begins this treatment now, and spends Drive on it ({Key.NEXT_STEP})",
    "Send": f"The medic sets out for the patient's scene now ({Key.NEXT_STEP})",
}


class NextStep(QFrame):
    def __init__(self, follower: Follower, turn: Callable[[], None]) -> None:
        super().__init__()
        self._follower = follower
        self.setProperty("role", "card")
        self.setAccessibleName("Next step of the triage plan")
        self.errand = Elided()
        self.verdict = Elided()
        self.errand.setStyleSheet("font-weight: bold")
        self.start = button("Start", self.start_next, tone="primary")
        self.whole = button("Plan", turn, tip=f"Every step, who can't be saved, medics and walks ({Key.PLAN})")
        if cramped():
            compact(self.start)
            compact(self.whole)
        last = row(self.verdict, self.start, self.whole, spacing=4)
        self.setLayout(column(self.errand, last, margin=4, spacing=0))  # The step needs the whole width.
        follower.changed.connect(self.refresh)

    def start_next(self) -> None:
        if board := self._follower.board:
            self._follower.start(board.next_step)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        board = self._follower.board
        if not board:
            _say_what_fits(self.errand, [self._follower.excuse])
            _say_what_fits(self.verdict, [""])
            self.start.hide()
            return
        step = board.next_step
        if step:
            _say_what_fits(self.errand, board.errands(step))
        else:
            _say_what_fits(self.errand, [_why_idle(board)])
        _say_what_fits(self.verdict, _outlooks(board))
        set_tone(self.verdict, _tone(board))
        self.start.setVisible(step is not None and board.can_start(step))
        self.start.setEnabled(self._follower.fresh)
        if step:
            action: str = board.action(step)
            if action == "Start" and step.pushes and cramped():  # Even the briefest line may be cut off.
                action = "Push"
            self.start.setText(action if cramped() else f"{action} {Key.NEXT_STEP}")
            set_tip(self.start, TIPS[action])


def _say_what_fits(line: Elided, wordings: list[str]) -> None:
    """The first that does, or else the last. The first is the tip."""
    letters = line.fontMetrics()
    line.say(next((each for each in wordings if letters.horizontalAdvance(each) < line.width()), wordings[-1]))
    set_tip(line, "" if line.text() == wordings[0] else wordings[0])


def _why_idle(board: Board) -> str:
    brief = board.brief
    plan = board.plan
    if plan.losses and not brief.medics:
        return away_words(brief) or f"{NO_MEDIC}: {HOW_TO_GET_A_MEDIC}"
    if plan.helps or any(loss.burning or loss.hindrances for loss in plan.losses):
        return "Nothing more to start. Open the plan for what would help."
    return "Nothing more to start."


def _loses_anyone(board: Board) -> bool:
    """Besides nameless extras."""
    return bool(board.brief.without_extras(loss.who for loss in board.plan.losses))


def _outlooks(board: Board) -> list[str]:
    """The time to spare and the outlook, worded ever more briefly. A loss matters more than time in hand."""
    wordings = [_outlook(board, short=False), _outlook(board, short=True)]
    step = board.next_step
    if not step:
        return wordings
    with_spare = [f"{board.spare(step)}. {words}" for words in wordings]
    if _loses_anyone(board) and cramped() and not board.tone(step):
        return [*with_spare, wordings[-1]]
    return with_spare


def _outlook(board: Board, short: bool) -> str:
    """Whoever isn't being saved; or else who is."""
    brief = board.brief
    parts = []
    if _loses_anyone(board):
        parts.append(lost_words(brief, board.plan, short=short))
    if brief.without_extras(brief.halted):
        parts.append(f"Halted, so not planned for: {brief.tags(brief.halted, short=short)}.")
    elif not _loses_anyone(board):
        parts.append(verdict(brief, board.plan))
    return " ".join(parts)


def _tone(board: Board) -> str:
    step = board.next_step
    if _loses_anyone(board) or (step and board.tone(step)):
        return "danger"
    if board.brief.without_extras(board.brief.halted):
        return "warning"
    return ""
