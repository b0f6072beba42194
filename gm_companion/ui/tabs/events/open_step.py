"""What is still open as an event ends: the dying, duels and timers. The buttons here act at once."""

from functools import partial

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.outlook import outlook
from gm_companion.features.clock.timers import timer_cells
from gm_companion.features.duels.overview import duel_id, duel_title
from gm_companion.features.events.loose_ends import (
    Lasting,
    effect_title,
    lasting_effects,
    open_duels,
    running_timers,
    unruled,
)
from gm_companion.language.words import quote
from gm_companion.rules.time_grades import countdown
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.steps import Choices, Step
from gm_companion.ui.tabs.tick_list import who_words
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import tick_box
from gm_companion.ui.widgets.table import Rows

Key = tuple[str, str]  # What kind of thing, and its id.


class OpenStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._duels: dict[str, str] = {}
        self._effects: dict[str, Lasting] = {}
        columns = {"What": 60, "Who or which": 0, "Now": 0, "At the end": 110}
        empty = "Nothing is open: nobody is dying, and no duel or timer is running. Go on to Ties."
        self.table = Rows("Still open", columns, self._cells, empty)
        give_way(self.table, "What")
        keep_rows(self.table)
        self.dead, self.spare = (
            button("Dead", partial(self._rule, "dead")),
            button("Spare", partial(self._rule, "spare")),
        )
        self.all_dead = button("All dead", partial(self._rule_on_all, "dead"))
        self.all_spared = button("All spared", partial(self._rule_on_all, "spare"))
        self.cancel = button("Cancel the timer", self._cancel)
        self.cancel_timers = tick_box("Cancel all timers at the end", "Otherwise they wait, and run on with downtime")
        self.keep_duels = tick_box(
            "Leave duels open", "They carry on at the next event, and the fighters don't recover"
        )
        moves = flow(
            self.dead, self.spare, self.all_dead, self.all_spared, self.cancel, self.cancel_timers, self.keep_duels
        )
        about = label(
            "The dying need your ruling first. The clocks go on until the last step.", tone="muted", wrap=True
        )
        self.setLayout(column(about, moves, self.table))
        self.table.picked.connect(self._enable)
        for box in (self.cancel_timers, self.keep_duels):
            box.toggled.connect(lambda: self.table.repaint_changes())

    def refresh(self, changed: bool) -> None:
        present = self.controller.present
        if changed:
            self._duels = {duel_id(duel): duel_title(present, duel) for duel in open_duels(present)}
            dying = [("dying", who.id) for who in unruled(present)]
            timers = [("timer", timer.id) for timer in running_timers(present)]
            self._effects = {f"{each.who}/{each.name}/{each.ends}": each for each in lasting_effects(present)}
            timers += [("effect", effect) for effect in self._effects]
            # For the mouse nothing selects itself after the first look, or a double click on Dead would kill two.
            first_look, by_keys = not self.table.rows.keys, self.dead.hasFocus() or self.spare.hasFocus()
            self.table.show_rows([*dying, *(("duel", duel) for duel in self._duels), *timers])
            if dying and (first_look or (by_keys and self.table.key is None)):
                self.table.pick(dying[0])
            self._enable()
        self.table.repaint_changes()

    def words(self) -> list[str]:
        return ["timers=cancel"] * self.cancel_timers.isChecked() + ["duels=keep"] * self.keep_duels.isChecked()

    def note_in(self, choices: Choices) -> None:
        choices.cancel_timers = self.cancel_timers.isChecked()
        choices.keep_duels = self.keep_duels.isChecked()

    def take_up(self, choices: Choices) -> None:
        self.cancel_timers.setChecked(choices.cancel_timers)
        self.keep_duels.setChecked(choices.keep_duels)

    def _enable(self) -> None:
        selected, kinds = (self.table.key or ("", ""))[0], {kind for kind, _ in self.table.rows.keys}
        for each in (self.dead, self.spare):
            each.setEnabled(selected == "dying")
        for each in (self.all_dead, self.all_spared):
            each.setEnabled("dying" in kinds)
        self.cancel.setEnabled(selected in ("timer", "effect"))
        self.cancel_timers.setEnabled(bool(kinds & {"timer", "effect"}))
        self.keep_duels.setEnabled("duel" in kinds)

    def _cells(self, key: Key) -> list[Cell]:
        present, (kind, which) = self.controller.present, key
        if kind == "duel":
            fate = "stays open" if self.keep_duels.isChecked() else "is closed"
            return [Cell("Duel"), Cell(self._duels.get(which, "")), Cell("not closed", "muted"), Cell(fate)]
        if kind == "timer" and (timer := present.campaign.timers.get(which)):
            left, name = timer_cells(present, which)
            fate = "is cancelled" if self.cancel_timers.isChecked() else "runs on" if timer.real else "waits, halted"
            return [Cell("Timer"), name, left, Cell(fate)]
        if kind == "effect" and (effect := self._effects.get(which)):
            left = Cell(countdown(present.left(effect.ends)), bold=True, digits=True)
            fate = "is cancelled" if self.cancel_timers.isChecked() else "waits, halted"
            return [Cell("Effect"), Cell(effect_title(present, effect)), left, Cell(fate)]
        if kind == "dying" and (who := present.campaign.characters.get(which)):
            name = Cell(f"{who.number} {who.name}", name=True)
            return [
                Cell("Dying", "danger", bold=True),
                name,
                Cell(outlook(present, which)),
                Cell("needs a ruling", "danger"),
            ]
        return [Cell()] * 4

    def _rule(self, verb: str) -> None:
        self.controller.run(f"{verb} {who_words(self.controller, [self.table.key[1]])}")

    def _rule_on_all(self, verb: str) -> None:
        self.controller.run(
            f"{verb} {who_words(self.controller, (who.id for who in unruled(self.controller.present)))}"
        )

    def _cancel(self) -> None:
        campaign, (kind, which) = self.controller.present.campaign, self.table.key
        if kind == "timer":
            self.controller.run(f"cancel {quote(campaign.timers[which].name)}")
        else:
            effect = self._effects[which]
            self.controller.run(f"dispel {campaign.people[effect.who].number} {quote(effect.name)}")
