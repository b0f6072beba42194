"""Long work: starting it, moving time on, and what that completed."""

from functools import partial

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.outlook import ability_words
from gm_companion.campaign.records import Anyone
from gm_companion.features.clock.downtime import (
    Pending,
    Report,
    downtime_words,
    pending_cells,
    report_cells,
    reports,
    under_way,
)
from gm_companion.language.words import quote
from gm_companion.rules.lace.sheet import Ability
from gm_companion.rules.time_grades import DAY, HOUR, MONTH, TIME_GRADES, WEEK, YEAR, typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, take_tick, tick_box
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.people_pick import PeoplePick
from gm_companion.ui.widgets.table import Rows

_LONG = [(grade.name, grade.short) for grade in TIME_GRADES if HOUR <= grade.seconds <= YEAR]
_STEPS = {"A day": DAY, "A week": WEEK, "A month": MONTH, "A season": 3 * MONTH}


class Downtime(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.about = label(wrap=True)
        self.worker = PeoplePick("Who works", "Choose someone", self._free)
        self.task, self.takes = (
            Pick("An Ability, or any other work", typed=True, width=26),
            Pick("Takes", _LONG, typed=True, width=10),
        )
        self.takes.choose(typed(WEEK))
        self.target = PeoplePick("On whom its effect falls", "on themselves", lambda: controller.present.campaign.cast)
        self.push = tick_box("Push", "Spend 1 Drive to make it one Time Grade quicker")
        self.start = button("Start work", self._start)
        self.next = button("Until the next finishes", partial(self._advance, "next"), tone="primary")
        steps = [button(text, partial(self._advance, typed(seconds))) for text, seconds in _STEPS.items()]
        self.other = Pick("Another stretch", _LONG, typed=True, width=12)
        self.other.setEditText("")
        self.by_other = button("Advance by that", lambda: self._advance(quote(self.other.value)))
        self.stop = button("Break it off", self._stop, tip="Stop the selected work, or cancel the timer")
        empty = "No work is under way. Choose someone above to start some."
        self.pending = Rows("Under way", {"Work": 0, "Finishes in": 104}, self._pending, empty, height=40)
        empty = "What an advance completes is listed here."
        self.done = Rows("Completed", {"Work": 0, "When": 110}, self._done, empty, height=40)
        lists = Panes(
            Pane(column(label("Under way", role="heading"), self.pending, spacing=4), 5, tall=170),
            Pane(column(label("Completed", role="heading"), self.done, spacing=4), 4, tall=170),
        )
        starting = flow(self.worker, self.task, self.takes, self.target, self.push, self.start, self.stop)
        advancing = flow(label("Advance", role="heading"), self.next, *steps, self.other, self.by_other)
        layout = column(self.about, starting, advancing, lists, spacing=8)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.worker.currentIndexChanged.connect(self._offer_abilities)
        for changed in (self.task.editTextChanged, self.other.editTextChanged, self.pending.picked):
            changed.connect(self._enable)

    def refresh(self, changed: bool) -> None:
        present = self.controller.present
        if changed:
            self.about.setText(downtime_words(present))
            self.pending.show_rows(under_way(present))
            self.done.show_rows(reports(present.campaign)[::-1])
            self._offer_abilities()
        self.pending.repaint_changes()

    def _free(self) -> list[Anyone]:
        present = self.controller.present
        return [who for who in present.campaign.cast if not (now := present.condition(who.id)).task and not now.dead]

    def _theirs(self) -> list[Ability]:
        """Longest first."""
        theirs = (
            who.sheet.abilities for who in self.controller.present.campaign.cast if who.number == self.worker.value
        )
        return sorted((each for each in next(theirs, ()) if not each.reaction), key=lambda each: -each.seconds)

    def _offer_abilities(self) -> None:
        choices = [(ability_words(ability), ability.name) for ability in self._theirs()]
        chosen, was_listed = self.task.value, self.task.findText(self.task.currentText()) >= 0
        self.task.offer(choices)
        if was_listed and chosen not in (name for _, name in choices):  # Typed work stays, whoever is to do it.
            self.task.choose(choices[0][1] if choices else "")
        self._enable()

    def _ability(self) -> Ability | None:
        return next((ability for ability in self._theirs() if ability.name == self.task.value), None)

    def _enable(self) -> None:
        ability = self._ability()
        self.takes.setVisible(ability is None)
        self.target.setVisible(bool(ability and catalogue_of(self.controller.present.campaign).lasts(ability)))
        self.start.setEnabled(self.worker.value is not None and bool(self.task.value))
        self.next.setEnabled(bool(self.pending.rows.keys))
        self.by_other.setEnabled(bool(self.other.value))
        self.stop.setEnabled(self.pending.key is not None)

    def _pending(self, pending: Pending) -> list[Cell]:
        return pending_cells(self.controller.present, pending)

    def _done(self, report: Report) -> list[Cell]:
        return report_cells(self.controller.present.campaign, report)

    def _start(self) -> None:
        what = f"{self.worker.value} {quote(self.task.value)}"
        target = self.target.clause("on") if self.target.isVisible() else ""
        line = f"use {what}{target}" if self._ability() else f"work {what} {quote(self.takes.value)}"
        if take_tick(self.push):
            line += " push"
        if self.controller.run(line).state == "done":
            self.worker.choose(None)
            self.target.choose(None)
            self.task.setEditText("")

    def _advance(self, stretch: str) -> None:
        self.controller.run(f"advance {stretch}")

    def _stop(self) -> None:
        if pending := self.pending.key:
            who = self.controller.present.campaign.people.get(pending.who)
            self.controller.run(f"stop {who.number}" if who else f"cancel {quote(pending.name)}")
