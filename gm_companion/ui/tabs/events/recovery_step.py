"""Choosing who recovers, as an event ends."""

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone
from gm_companion.features.events.loose_ends import ailing, ailments, lost_limbs
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.step import Choices, Step
from gm_companion.ui.tabs.tick_list import TickList
from gm_companion.ui.widgets.basics import column, label
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow


class RecoveryStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._unhealed: set[str] = set()
        empty = "Nobody has anything to recover from."
        self.table = TickList(controller, "Who recovers", {"Recovers from": 0, "Stays": 110}, self._cells, empty)
        keep_rows(self.table)
        give_way(self.table, "#")
        about = (
            "Those who are ticked get back all their HP, Fatigue and Drive. Lost limbs and deaths stay. "
            "Untick anyone who should begin the next event as they are."
        )
        choices = flow(self.table.menu_button({}))
        self.setLayout(column(label(about, tone="muted", wrap=True), choices, self.table))
        self.table.changed.connect(self._note)

    def refresh(self, changed: bool) -> None:
        if changed:
            hurt = [who.id for who in ailing(self.controller.present)]
            self.table.ticked = set(hurt) - self._unhealed
            self.table.show_rows(hurt)

    def unhealed(self) -> list[Anyone]:
        """Those who are hurt, and are to stay so."""
        people = self.controller.present.campaign.people
        return [people[who] for who in self.table.rows.keys if who in self._unhealed]

    def note_in(self, choices: Choices) -> None:
        choices.unhealed = set(self._unhealed)

    def take_up(self, choices: Choices) -> None:
        self._unhealed = set(choices.unhealed)

    def _note(self) -> None:
        self._unhealed = set(self.table.rows.keys) - self.table.ticked

    def _cells(self, who: Anyone) -> list[Cell]:
        present = self.controller.present
        stays = ", ".join(f"{limb} lost" for limb in lost_limbs(present, who))
        return [Cell(", ".join(ailments(present, who)), struck=who.id not in self.table.ticked), Cell(stays, "danger")]
