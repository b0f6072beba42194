"""The Duels tab."""

from gm_companion.ui.desk import Desk
from gm_companion.ui.duels.initiative import InitiativePanel
from gm_companion.ui.duels.rapier import RapierPanel
from gm_companion.ui.page import Page
from gm_companion.ui.widgets import row, scrolling


class DuelsTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.initiative, self.rapier = InitiativePanel(desk), RapierPanel(desk)
        layout = row(scrolling(self.initiative), scrolling(self.rapier), margin=8, spacing=18)
        layout.setStretch(0, 10)
        layout.setStretch(1, 11)
        self.setLayout(layout)

    def refresh(self, changed: bool) -> None:
        if changed:
            self.initiative.refresh()
        self.rapier.refresh(changed)
