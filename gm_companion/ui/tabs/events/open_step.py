"""What is still open as an event ends: the dying, duels and timers. The buttons here act at once."""

from collections.abc import Callable
from functools import partial

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.event_end import Lasting, lasting_effects, unruled
from gm_companion.campaign.queries.outlook import outlook
from gm_companion.campaign.records import Character
from gm_companion.features.clock.timer_commands import cancel
from gm_companion.features.clock.timers import timer_cells
from gm_companion.features.duels.overview import duel_id, duel_title
from gm_companion.features.events.loose_ends import effect_title, open_duels, running_timers
from gm_companion.features.field.ability_commands import dispel
from gm_companion.features.field.wound_commands import dead, spare
from gm_companion.language.request import Request
from gm_companion.rules.time_grades import countdown
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.step import Choices, Step
from gm_companion.ui.widgets.basics import button, column, keep_its_room, label
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import tick_box
from gm_companion.ui.widgets.menu_rows import MenuRows
from gm_companion.ui.widgets.popups import Menu, on_screen

Key = tuple[str, str]  # What kind of thing, and its id.
Ruling = Callable[[list[Character]], Request]


class OpenStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._duels: dict[str, str] = {}
        self._effects: dict[str, Lasting] = {}
        columns = {"What": 60, "Who or which": 0, "Now": 0, "At the end": 110}
        empty = "Nothing is open: nobody is dying, and no duel or timer is running. Press Next."
        self.table = MenuRows("Still open", columns, self._cells, empty)
        give_way(self.table, "What")
        keep_rows(self.table)
        self.dead = button("Dead", partial(self._rule, dead.request))
        self.spare = button("Spare", partial(self._rule, spare.request))
        self.all_dying = button("All the dying ▾", self._offer_for_all)
        self.cancel = button("Cancel the timer", self._cancel)
        self.cancel_timers = tick_box("Cancel all timers at the end", "Otherwise they wait, and run on with downtime")
        tip = "They carry on at the next event, and the fighters don't recover"
        self.keep_duels = tick_box("Leave duels open", tip)
        about = label(
            "The dying need your ruling first. The clocks go on until the last step.", tone="muted", wrap=True
        )
        moves = flow(self.dead, self.spare, self.all_dying, self.cancel)
        self.setLayout(column(about, moves, self.table, flow(self.cancel_timers, self.keep_duels)))
        keep_its_room(self.all_dying)
        self.table.allow_several()
        self.table.acted_on_by(self, self.dead, self.spare, self.cancel)
        self.table.choice_changed.connect(self._enable)
        for box in (self.cancel_timers, self.keep_duels):
            box.toggled.connect(lambda: self.table.repaint_changes())

    def refresh(self, changed: bool) -> None:
        if changed:
            self._list()
        self.table.repaint_changes()

    def _list(self) -> None:
        present = self.controller.present
        self._duels = {duel_id(duel): duel_title(present, duel) for duel in open_duels(present)}
        self._effects = {f"{each.who}/{each.effect.name}/{each.effect.ends}": each for each in lasting_effects(present)}
        dying = [("dying", who.id) for who in unruled(present)]
        duels = [("duel", duel) for duel in self._duels]
        timers = [("timer", timer.id) for timer in running_timers(present)]
        effects = [("effect", effect) for effect in self._effects]
        # For the mouse nothing selects itself after the first look, or a double click on Dead would kill two.
        first_look = not self.table.rows.keys
        by_keys = self.dead.hasFocus() or self.spare.hasFocus()
        self.table.show_rows([*dying, *duels, *timers, *effects])
        if dying and (first_look or (by_keys and self.table.key is None)):
            self.table.choose(dying[0])
        self._enable()

    def note_in(self, choices: Choices) -> None:
        choices.cancel_timers = self.cancel_timers.isChecked()
        choices.keep_duels = self.keep_duels.isChecked()

    def take_up(self, choices: Choices) -> None:
        self.cancel_timers.setChecked(choices.cancel_timers)
        self.keep_duels.setChecked(choices.keep_duels)

    def _enable(self) -> None:
        """Each control comes with something that it would apply to."""
        chosen = [kind for kind, _ in self.table.chosen]
        kinds = [kind for kind, _ in self.table.rows.keys]
        for each in (self.dead, self.spare):
            each.setVisible("dying" in chosen)
        self.all_dying.setVisible("dying" in kinds)
        self.cancel.setVisible(chosen in (["timer"], ["effect"]))
        self.cancel_timers.setVisible("timer" in kinds or "effect" in kinds)
        self.keep_duels.setVisible("duel" in kinds)

    def _cells(self, key: Key) -> list[Cell]:
        present = self.controller.present
        kind, which = key
        if kind == "duel":
            fate = "stays open" if self.keep_duels.isChecked() else "is closed"
            return [Cell("Duel"), Cell(self._duels.get(which, "")), Cell("not closed", "muted"), Cell(fate)]
        if kind == "timer" and which in present.campaign.timers:
            left, name = timer_cells(present, which)
            return [Cell("Timer"), name, left, self._timer_fate(present.campaign.timers[which].real)]
        if kind == "effect" and which in self._effects:
            lasting = self._effects[which]
            clock = present.campaign.conditions.clock(lasting.who)
            left = Cell(countdown(present.left(lasting.effect.ends, clock)), bold=True, digits=True)
            return [Cell("Effect"), Cell(effect_title(present, lasting)), left, self._timer_fate(real=False)]
        if kind == "dying" and which in present.campaign.characters:
            who = present.campaign.characters[which]
            return [
                Cell("Dying", "danger", bold=True),
                Cell(f"{who.number} {who.name}", name=True),
                Cell(outlook(present, which)),
                Cell("needs a ruling", "danger"),
            ]
        return [Cell()] * 4

    def _timer_fate(self, real: bool) -> Cell:
        if self.cancel_timers.isChecked():
            return Cell("is cancelled")
        if real:
            return Cell("runs on")
        return Cell("waits, halted")

    def _rule(self, ruling: Ruling) -> None:
        characters = self.controller.present.campaign.characters
        self.controller.submit(ruling([characters[who] for kind, who in self.table.chosen if kind == "dying"]))

    def _offer_for_all(self) -> None:
        menu = Menu(self)
        menu.add("Spare them all", partial(self._rule_on_all, spare.request))
        menu.add("Rule them all dead", partial(self._rule_on_all, dead.request))
        menu.open_under(on_screen(self.all_dying))

    def _rule_on_all(self, ruling: Ruling) -> None:
        self.controller.submit(ruling(unruled(self.controller.present)))

    def _cancel(self) -> None:
        campaign = self.controller.present.campaign
        kind, which = self.table.key
        if kind == "timer":
            self.controller.submit(cancel.request(campaign.timers[which]))
        else:
            who, effect = self._effects[which]
            self.controller.submit(dispel.request(campaign.characters[who], effect))
