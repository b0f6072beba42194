"""The board for a Lace & Steel rapier duel."""

from PySide6.QtWidgets import QWidget

from gm_companion.games.lace.rapier import DuelView, duel_log
from gm_companion.rules.lace.wounds import LOCATIONS, Blow
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.fighter import FighterCard
from gm_companion.ui.tabs.duels.log import Log
from gm_companion.ui.tabs.field.choosers import GradeChooser
from gm_companion.ui.widgets.basics import column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick


class RapierBoard(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._duel_id = ""
        self.grade = GradeChooser()
        places = [LOCATIONS[-1], *LOCATIONS[:-1]]
        self.location = Pick("Where it lands", [(where.replace("-", " "), where) for where in places], width=8)
        self.cards = FighterCard(controller, self._blow), FighterCard(controller, self._blow)
        self.log = Log()
        self.log.setPlaceholderText("No touches yet. Choose the blow, then say who was touched.")
        cards = row(*self.cards)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        whole = column(
            flow(label("Grade"), self.grade, row(label("on"), self.location), None, fill=True), cards, self.log
        )
        whole.setStretch(2, 1)
        self.setLayout(whole)

    def show_duel(self, duel: DuelView, changed: bool) -> None:
        if duel.id != self._duel_id:
            self._duel_id = duel.id
            self._forget_blow()
        if changed:
            self.log.show_lines(duel_log(self._controller.present, duel))
        for side, card in enumerate(self.cards):
            card.show_side(duel, side)

    def _blow(self) -> str:
        """Each touch is a Single again unless the referee says otherwise, since a greater one costs Technique."""
        code = Blow(self.grade.value, self.location.value).code
        self._forget_blow()
        return code

    def _forget_blow(self) -> None:
        self.grade.reset()
        self.location.setCurrentIndex(0)
