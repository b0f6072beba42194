"""Building a character by the game's steps. Nothing is in the campaign until the end, and then it is one entry."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.features.cast.building_arguments import Choices
from gm_companion.features.cast.building_commands import build
from gm_companion.language.request import Request
from gm_companion.rules.lace.building import FINISHING_XP, Plan, built
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.session.session import Session
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.build_summary import BuildSummary
from gm_companion.ui.tabs.cast.choices import offer_while_typing, tie_choices
from gm_companion.ui.tabs.cast.pages import Pages
from gm_companion.ui.tabs.cast.steps import BuyingStep, SkillsStep, StatsStep, Step, TiesStep
from gm_companion.ui.tabs.unfinished import Unfinished
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, keep_its_room, scrolling, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import SubTabs
from gm_companion.ui.widgets.panes import Pane, Panes

_STEPS = ("1 Race & stats", "2 Class & skills", "3 Abilities", "4 Spend XP", "5 Ties & arms")
_ABILITIES_STEP = 2


class Draft(NamedTuple):
    """A build as far as it has got."""

    name: str
    player: str
    number: int | None
    plan: Plan

    def request(self) -> Request:
        plan = self.plan
        keys: dict[str, object] = {
            "race": plan.start.race,
            "class": plan.start.social_class,
            "weapon": plan.start.weapon,
            "technique": plan.start.technique,
            "player": self.player,
        }
        keys = {key: value for key, value in keys.items() if value}
        if plan.xp != FINISHING_XP:
            keys["xp"] = plan.xp
        if self.number is not None:
            keys["number"] = self.number
        return build.request(self.name, Choices(plan.trades, plan.skills, plan.purchases, plan.ties), keys)


_drafts = WeakKeyDictionary[Session, Draft]()  # A change of text size makes every tab afresh.


class Builder(QWidget):
    rebuilt = Signal()
    finished = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.step = SubTabs([(title, place, "") for place, title in enumerate(_STEPS)])
        self._pages = Pages(self.rebuilt.emit)
        self.step.changed.connect(self.refresh)
        self.summary = BuildSummary()
        self.back = button("◀ Back", lambda: self._go(-1))
        self.next = button("Next ▶", lambda: self._go(1), tone="primary")
        self.finish = button("Finish", self._finish, tip="Add them to the cast. One Undo takes them out again.")
        self.clear = button("Start afresh", self._clear, tip="Clear every step")
        self.bring_back = button("Bring back", self._bring_back, tip="The build that was last cleared or finished")
        for each in (self.back, self.next, self.clear):
            keep_its_room(each)
        self._lay_out()
        self._steps: list[Step] = []
        self._cleared: Draft | None = None
        self._overruling = False
        self._unfinished = Unfinished(self, controller, "build.json", Draft, self._begun)
        self._start(_drafts.get(controller.session) or self._unfinished.kept)

    def _lay_out(self) -> None:
        step: QWidget = self._pages
        summary: QWidget = self.summary
        if not cramped():  # With large text the whole page scrolls, and one scroll bar is enough.
            step = scrolling(step)
            summary = scrolling(summary)
        summary.setMinimumWidth(px(270))
        left = column(step, flow(self.back, self.next))
        right = column(summary, flow(self.finish, self.clear, self.bring_back))
        for side in (left, right):
            side.setStretch(0, 1)
        whole = Panes(Pane(left, 2, tall=200), Pane(right, 1), least=720)
        layout = column(flow(self.step), whole)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _begun(self) -> Draft | None:
        """The draft, unless nothing has been chosen yet."""
        draft = self.draft
        plan = draft.plan
        if any((draft.name, draft.player, plan.trades, plan.skills, plan.purchases, plan.ties)):
            return draft
        return None

    def _start(self, draft: Draft | None = None) -> None:
        old = set(self._steps)
        self.stats = StatsStep()
        self.skills = SkillsStep()
        self.buying = BuyingStep()
        self.ties = TiesStep()
        self._steps = [self.stats, self.skills, self.buying, self.buying, self.ties]
        if draft:
            self._fill(draft)
        for step in set(self._steps):
            step.changed.connect(self.refresh)
        self.ties.name.wanted.connect(self._offer_ties)
        self.step.reset()
        self.refresh()
        for step in old:
            step.deleteLater()

    def _fill(self, draft: Draft) -> None:
        plan = draft.plan
        self.stats.name.setText(draft.name)
        self.stats.player.setText(draft.player)
        self.stats.number.show_number(draft.number)
        self.stats.race.choose(plan.start.race)
        self.stats.show_trades(plan.trades)
        self.skills.social_class.choose(plan.start.social_class)
        self.skills.skills = list(plan.skills)
        self.buying.purchases = list(plan.purchases)
        self.buying.xp.show_number(plan.xp)
        self.ties.ties = list(plan.ties)
        self.ties.weapon.choose(plan.start.weapon)
        self.ties.technique.show_number(plan.start.technique)

    def _clear(self) -> None:
        """A second click keeps what the first put by."""
        draft = self.draft
        self._start()
        if draft != self.draft:
            self._cleared = draft
        self.refresh()

    def _bring_back(self) -> None:
        draft = self._cleared
        self._cleared = None
        self._start(draft)

    @property
    def draft(self) -> Draft:
        return Draft(self.stats.name.text(), self.stats.player.text().strip(), self.stats.number.number, self.plan)

    def _offer_ties(self) -> None:
        offer_while_typing(self.ties.name, tie_choices(self._controller.present.campaign))

    @property
    def plan(self) -> Plan:
        start = Sheet(
            race=self.stats.race.value,
            social_class=self.skills.social_class.value,
            weapon=self.ties.weapon.value,
            technique=self.ties.technique.value(),
        )
        return Plan(
            start,
            trades=self.stats.trades,
            skills=tuple(self.skills.skills),
            purchases=tuple(self.buying.purchases),
            ties=tuple(self.ties.ties),
            xp=self.buying.xp.value(),
        )

    def refresh(self) -> None:
        catalogue = catalogue_of(self._controller.present.campaign)
        at = self.step.value
        draft = self.draft
        _drafts[self._controller.session] = draft
        result = built(draft.plan, catalogue)
        self.bring_back.setVisible(self._cleared is not None)
        self.buying.abilities_only = at == _ABILITIES_STEP
        self._steps[at].show_build(result, catalogue)
        self._pages.turn_to(self._steps[at])
        unfinished = [f"Trade-off {number} needs its other stat." for number in self.stats.half_chosen]
        if not draft.name.strip():
            unfinished.append("They need a name, in step 1.")
        self.summary.show_build(result, catalogue, unfinished)
        is_last = at == len(_STEPS) - 1
        self.back.setVisible(at > 0)
        self.next.setVisible(not is_last)
        self.clear.setVisible(self._begun() is not None)
        self._overruling = bool(result.faults)
        self.finish.setEnabled(not unfinished and all(fault.overrulable for fault in result.faults))
        if self._overruling:
            self.finish.setText("Overrule and finish")
            set_tone(self.finish, "danger")
        else:
            self.finish.setText("Finish")
            set_tone(self.finish, "primary" if is_last else "")

    def _go(self, by: int) -> None:
        self.step.choose(self.step.value + by)
        self.refresh()

    def _finish(self) -> None:
        request = self.draft.request()._replace(overruling=self._overruling)
        if self._controller.submit(request).state == "done":
            self._clear()  # After an undo, the build can be brought back and changed.
            self.finished.emit()
