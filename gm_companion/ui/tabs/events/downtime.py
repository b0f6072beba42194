"""Long work: starting it, moving time on, and what that completed."""

from functools import partial
from typing import Literal

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.outlook import ability_words
from gm_companion.campaign.records import Anyone, Character
from gm_companion.features.clock.commands import advance
from gm_companion.features.clock.downtime import (
    Pending,
    Report,
    downtime_words,
    pending_cells,
    report_cells,
    reports,
    under_way,
)
from gm_companion.features.clock.timer_commands import cancel
from gm_companion.features.events.commands import work
from gm_companion.features.field.ability_commands import stop, use
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.lace.sheet import Ability
from gm_companion.rules.time_grades import DAY, HOUR, MONTH, TIME_GRADES, WEEK, YEAR, typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.basics import button, column, keep_its_room, label, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, take_tick, tick_box
from gm_companion.ui.widgets.menu_rows import MenuRows
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.people_pick import PeoplePick
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.ui.widgets.table import Rows

_LONG = [(grade.name, grade.short) for grade in TIME_GRADES if HOUR <= grade.seconds <= YEAR]
_STEPS = {"A day": DAY, "A week": WEEK, "A month": MONTH, "A season": 3 * MONTH}


class Downtime(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.about = label(wrap=True)
        self.worker = PeoplePick("Who works", "Set someone to work…", self._free)
        self.worker.setMinimumContentsLength(16)
        self.task = Pick("An Ability, or any other work", typed=True, width=26)
        self.takes = Pick("Takes", _LONG, typed=True, width=10)
        self.takes.choose(typed(WEEK))
        self.target = PeoplePick("On whom its effect falls", "on themselves", lambda: controller.present.campaign.cast)
        self.push = tick_box("Push", "Spend 1 Drive to make it one Time Grade quicker")
        self.start = button("Start work", self._start, tone="primary")
        self.next = button("Advance until the next finishes", partial(self._advance, "next"), tone="primary")
        self.stretch = button("Advance by ▾", self._offer_stretches)
        self.stop = button("Break it off", self._stop, tip="Stop the selected work, or cancel the timer")
        empty = "No work is under way. Choose someone above to start some."
        self.pending = MenuRows("Under way", {"Work": 0, "Finishes in": 104}, self._pending, empty, height=40)
        empty = "What an advance completes is listed here."
        self.done = Rows("Completed", {"Work": 0, "When": 110}, self._done, empty, height=40)
        lists = Panes(
            Pane(column(label("Under way", role="heading"), self.pending, spacing=4), 5, tall=170),
            Pane(column(label("Completed", role="heading"), self.done, spacing=4), 4, tall=170),
        )
        starting = flow(self.worker, self.task, self.takes, self.target, self.push, self.start)
        advancing = flow(self.stretch, self.next, self.stop)
        layout = column(self.about, starting, lists, advancing, spacing=8)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.worker.currentIndexChanged.connect(self._offer_abilities)
        self.task.editTextChanged.connect(self._enable)
        self.pending.allow_several()
        self.pending.acted_on_by(self, self.stop)
        self.pending.choice_changed.connect(self._enable)
        keep_its_room(self.next)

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
        free: list[Anyone] = []
        for who in present.campaign.cast:
            condition = present.condition(who.id)
            if not condition.task and not condition.dead:
                free.append(who)
        return free

    def _chosen(self, pick: PeoplePick) -> Character | None:
        cast = self.controller.present.campaign.cast
        return next((who for who in cast if who.number == pick.value), None)

    def _theirs(self) -> list[Ability]:
        """The worker's Abilities that take time, longest first."""
        worker = self._chosen(self.worker)
        if not worker:
            return []
        abilities = [ability for ability in worker.sheet.abilities if not ability.reaction]
        return sorted(abilities, key=lambda ability: -ability.seconds)

    def _offer_abilities(self) -> None:
        choices = [(ability_words(ability), ability.name) for ability in self._theirs()]
        chosen = self.task.value
        was_listed = self.task.findText(self.task.currentText()) >= 0
        self.task.offer(choices)
        if was_listed and chosen not in (name for _, name in choices):  # Typed work stays, whoever is to do it.
            self.task.choose(next((name for _, name in choices), ""))
        self._enable()

    def _ability(self) -> Ability | None:
        return next((ability for ability in self._theirs() if ability.name == self.task.value), None)

    def _enable(self) -> None:
        """The form for new work opens once it has a worker, and its button is then the main one."""
        ability = self._ability()
        is_starting = self.worker.value is not None
        for each in (self.task, self.push, self.start):
            each.setVisible(is_starting)
        set_tone(self.next, "" if is_starting else "primary")
        self.takes.setVisible(is_starting and ability is None)
        catalogue = catalogue_of(self.controller.present.campaign)
        self.target.setVisible(ability is not None and catalogue.lasts(ability) > 0)
        self.start.setEnabled(bool(self.task.value))
        self.next.setVisible(bool(self.pending.rows.keys))
        chosen: list[Pending] = self.pending.chosen
        is_all_work = bool(chosen) and all(each.who for each in chosen)
        self.stop.setVisible(is_all_work or len(chosen) == 1)

    def _offer_stretches(self) -> None:
        menu = Menu(self)
        for text, seconds in _STEPS.items():
            menu.add(text, partial(self._advance, seconds))
        menu.add("Another stretch…", self._ask_stretch)
        menu.open_under(on_screen(self.stretch))

    def _ask_stretch(self) -> None:
        Prompt(self, self.controller, "Advance", {"By": _LONG}, lambda length: advance.request(as_typed(length)))

    def _pending(self, pending: Pending) -> list[Cell]:
        return pending_cells(self.controller.present, pending)

    def _done(self, report: Report) -> list[Cell]:
        return report_cells(self.controller.present.campaign, report)

    def _start(self) -> None:
        worker = self._chosen(self.worker)
        if not worker:  # They have left the cast since they were chosen.
            self.worker.choose(None)
        elif self.controller.submit(self._request(worker)).state == "done":
            self.worker.choose(None)
            self.target.choose(None)
            self.task.setEditText("")

    def _request(self, worker: Character) -> Request:
        pushed = take_tick(self.push)
        ability = self._ability()
        if not ability:
            return work.request([worker], self.task.value, as_typed(self.takes.value), pushed)
        targets = None
        if self.target.isVisible() and self.target.value is not None:
            target = self._chosen(self.target)
            targets = [target] if target else []
        return use.request(worker, ability, targets, pushed)

    def _advance(self, length: int | Literal["next"]) -> None:
        self.controller.submit(advance.request(length))

    def _stop(self) -> None:
        chosen: list[Pending] = self.pending.chosen
        campaign = self.controller.present.campaign
        workers = [campaign.characters[each.who] for each in chosen if each.who]
        if workers:
            self.controller.submit(stop.request(workers))
        else:
            timers = {timer.name: timer for timer in campaign.timers.values()}
            self.controller.submit(cancel.request(timers[chosen[0].name]))
