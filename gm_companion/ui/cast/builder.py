"""Building a character by the game's steps. Nothing is in the campaign until the end, and then it is one entry."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.commands.making import plan_words
from gm_companion.commands.words import quote
from gm_companion.rules.lace.building import Plan, built
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.ui.cast.build_summary import BuildSummary
from gm_companion.ui.cast.lace_lists import tie_choices
from gm_companion.ui.cast.pages import Pages
from gm_companion.ui.cast.steps import BuyingStep, SkillsStep, StatsStep, Step, TiesStep
from gm_companion.ui.desk import Desk
from gm_companion.ui.flow import flow
from gm_companion.ui.inputs import Segments
from gm_companion.ui.widgets import button, column, row, scrolling, set_tone
from gm_companion.views.catalogue import catalogue_of

_STEPS = ("1 Race & stats", "2 Class & skills", "3 Abilities", "4 Spend XP", "5 Ties & arms")


class Builder(QWidget):
    rebuilt = Signal()
    finished = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.step, self._pages = Segments([(t, n, "") for n, t in enumerate(_STEPS)]), Pages(self.rebuilt.emit)
        self.step.changed.connect(self.refresh)
        self.summary = BuildSummary()
        self.back, self.next = button("◀ Back", lambda: self._go(-1)), button("Next ▶", lambda: self._go(1))
        self.finish = button("Finish", self._finish, tip="Add them to the cast. One Undo takes them out again.")
        self.clear = button("Start afresh", self._start, tip="Clear every step")
        left = column(flow(self.step), scrolling(self._pages), flow(self.back, self.next))
        right = column(scrolling(self.summary), flow(self.finish, self.clear))
        whole = row(left, right, spacing=12)
        for layout, place, share in ((left, 1, 1), (right, 0, 1), (whole, 0, 2), (whole, 1, 1)):
            layout.setStretch(place, share)
        self.setLayout(whole)
        self._steps: list[Step] = []
        self._start()

    def _start(self) -> None:
        old = set(self._steps)
        self.stats, self.skills, self.buying, self.ties = StatsStep(), SkillsStep(), BuyingStep(), TiesStep()
        self._steps = [self.stats, self.skills, self.buying, self.buying, self.ties]
        for step in set(self._steps):
            step.changed.connect(self.refresh)
        self.ties.name.wanted.connect(self._offer_ties)
        self.step.reset()
        self.refresh()
        for step in old:
            step.deleteLater()

    def _offer_ties(self) -> None:
        typing = self.ties.name.currentText()
        self.ties.name.offer(tie_choices(self._desk))
        if self.ties.name.currentText() != typing:
            self.ties.name.setEditText(typing)

    @property
    def plan(self) -> Plan:
        start = Sheet(
            race=self.stats.race.value,
            social_class=self.skills.social_class.value,
            weapon=self.ties.weapon.value,
            technique=self.ties.technique.value(),
        )
        choices = self.stats.trades, tuple(self.skills.skills), tuple(self.buying.purchases), tuple(self.ties.ties)
        return Plan(start, *choices, self.buying.xp.value())

    def refresh(self) -> None:
        catalogue, at = catalogue_of(self._desk.present.campaign), self.step.value
        result = built(self.plan, catalogue)
        self.buying.abilities_only = at == 2
        self._steps[at].show_build(result, catalogue)
        self._pages.turn_to(self._steps[at])
        unfinished = [f"Trade-off {number} needs its other stat." for number in self.stats.half_chosen]
        unfinished += [] if self.stats.name.text().strip() else ["They need a name, in step 1."]
        self.summary.show_build(result, catalogue, unfinished)
        self.back.setEnabled(at > 0)
        self.next.setEnabled(at < len(_STEPS) - 1)
        self._overruling = bool(result.faults)
        self.finish.setEnabled(not unfinished and all(fault.overrulable for fault in result.faults))
        self.finish.setText("Overrule and finish" if result.faults else "Finish")
        set_tone(self.finish, "danger" if result.faults else "primary")

    def _go(self, by: int) -> None:
        self.step.choose(self.step.value + by)
        self.refresh()

    def _finish(self) -> None:
        player, number = self.stats.player.text().strip(), self.stats.number.number
        words = ["build", quote(self.stats.name.text()), *plan_words(self.plan)]
        words += [f"player={quote(player)}"] * bool(player) + [f"number={number}"] * (number is not None)
        if self._desk.run(" ".join(["overrule"] * self._overruling + words)).state == "done":
            self._start()
            self.finished.emit()
