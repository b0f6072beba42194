"""Ruling on burned Ties, as an event ends."""

from functools import partial

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.event_end import (
    BURNED,
    RESTORE,
    BurnedTie,
    TieKey,
    TieRuling,
    burned_ties,
)
from gm_companion.campaign.queries.schedule import current_event
from gm_companion.features.events.arguments import MOST_EVENT_XP
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.step import Choices, Step
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Spin
from gm_companion.ui.widgets.menu_rows import MenuRows


class TiesStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._rulings: dict[TieKey, TieRuling] = {}
        columns = {"Character": 0, "Tie or Antipathy": 0, "Burned": 64, "Ruling": 0}
        self.table = MenuRows("Burned Ties", columns, self._cells, "Nobody alive has burned a Tie. Go on to XP.")
        give_way(self.table)
        keep_rows(self.table, 3)
        self.bonus = Spin("XP in place of the Tie", 1, MOST_EVENT_XP, 2)
        self._buttons = (
            button("Restore", partial(self._rule, RESTORE), tip="It was burned for the cause"),
            button("Leave burned", partial(self._rule, BURNED), tip="It was not"),
            button("Pay XP instead", self._pay, tip="It is fulfilled or laid to rest"),
        )
        about = (
            "Levels that were burned for the cause are restored. A Tie that is fulfilled, or an Antipathy laid to "
            "rest, stays as it is and earns XP instead."
        )
        self.setLayout(column(label(about, tone="muted", wrap=True), flow(*self._buttons, self.bonus), self.table))
        self.table.allow_several()
        self.table.acted_on_by(self, *self._buttons)
        self.table.choice_changed.connect(self._show_controls)
        self.bonus.valueChanged.connect(self._reprice)

    def refresh(self, changed: bool) -> None:
        event = current_event(self.controller.present.campaign)
        if not changed or not event:
            return
        ties = burned_ties(self.controller.present, event)
        self.table.show_rows(ties)
        if ties and self.table.key is None:
            self.table.choose(ties[0])
        self._show_controls()

    def _show_controls(self) -> None:
        for each in self._buttons:
            each.setVisible(bool(self.table.chosen))
        self.bonus.setVisible(any(isinstance(self._ruling(tie), int) for tie in self.table.chosen))

    def exceptions(self) -> dict[TieKey, TieRuling]:
        """The Ties that are not to be restored."""
        return {tie.key: self._ruling(tie) for tie in self.table.rows.keys if self._ruling(tie) != RESTORE}

    def note_in(self, choices: Choices) -> None:
        choices.ties = [(who, tie, ruling) for (who, tie), ruling in self._rulings.items()]

    def take_up(self, choices: Choices) -> None:
        self._rulings = {(who, tie): ruling for who, tie, ruling in choices.ties}

    def _ruling(self, tie: BurnedTie) -> TieRuling:
        return self._rulings.get(tie.key, RESTORE)

    def _rule(self, ruling: TieRuling) -> None:
        for tie in self.table.chosen:
            self._rulings[tie.key] = ruling
        self._show_controls()
        self.table.repaint_changes()

    def _pay(self) -> None:
        self._rule(self.bonus.number or 1)

    def _reprice(self, points: int) -> None:
        for tie in self.table.chosen:
            if isinstance(self._ruling(tie), int):
                self._rulings[tie.key] = points
        self.table.repaint_changes()

    def _cells(self, tie: BurnedTie) -> list[Cell]:
        who = Cell(self.controller.present.campaign.name_of(tie.who), name=True)
        name = f"{tie.name} (Antipathy)" if tie.antipathy else tie.name
        return [who, Cell(name), Cell(f"{tie.was} → {tie.level}"), _verdict(tie, self._ruling(tie))]


def _verdict(tie: BurnedTie, ruling: TieRuling) -> Cell:
    if ruling == RESTORE:
        return Cell(f"✔ restored to {tie.was}", "good")
    if ruling == BURNED:
        return Cell(f"stays at {tie.level}", "warning")
    return Cell(f"stays at {tie.level}, and {ruling} XP", "warning")
