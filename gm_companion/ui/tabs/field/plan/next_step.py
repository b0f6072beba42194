"""Under the casualties, while anyone is dying: the plan's next step, and a button to start it."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from gm_companion.features.triage.plan import NO_MEDIC, away_words, treatment_words, verdict
from gm_companion.ui.tabs.field.plan.follower import Follower
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import Elided, button, column, compact, row, set_tone


class NextStep(QFrame):
    def __init__(self, follower: Follower, turn: Callable[[], None]) -> None:
        super().__init__()
        self._follower = follower
        self.setProperty("role", "card")
        self.setAccessibleName("Next step of the triage plan")
        self.errand, self.treatment, self.verdict = Elided(), Elided(), Elided()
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
        follower = self._follower
        board = follower.board
        step = board.next_step if board else None
        lines, tones = [follower.excuse, "", ""], ["", "", ""]
        if board:
            plan = board.plan
            lost = ", ".join(str(board.brief.numbers[loss.who]) for loss in plan.losses[:20])
            lines[2] = verdict(board.brief, plan) + (f" Lost: {lost}." if lost and plan.saved else "")
            tones[2] = "danger" if plan.losses else "good"
            if step:
                lines[0] = f"{board.when(step).capitalize()}: {board.errand(step)}"
                lines[1], tones[1] = f"{treatment_words(board.brief, step)} · {board.spare(step)}", board.tone(step)
                if px(100) > 160 and cramped():  # There is room for the medic and the patient, and no more.
                    lines[0], arrow, patient = lines[0].partition("→")
                    lines[1] = arrow + patient
            elif board.brief.medics or board.brief.away:
                lines[0] = "Nothing more to start."
                lines[1] = away_words(board.brief)
            else:
                lines[0], _, lines[1] = NO_MEDIC.partition(": ")
            if not step and board.brief.medics and (plan.helps or any(loss.burning for loss in plan.losses)):
                lines[1] = "Open the plan for what else would help."
        for each, text, tone in zip((self.errand, self.treatment, self.verdict), lines, tones, strict=True):
            each.say(text)
            set_tone(each, tone)
        ready = bool(board and step and follower.fresh and board.can_start(step))
        self.start.setEnabled(ready)
        set_tone(self.start, "primary" if ready else "")
