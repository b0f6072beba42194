"""The board for a Lace & Steel rapier duel."""

from gm_companion.features.duels.commands import roll
from gm_companion.games.lace.rapier import DuelView, duel_log
from gm_companion.rules.lace.wounds import LOCATIONS, Blow
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.board import DuelBoard
from gm_companion.ui.tabs.duels.facing import facing
from gm_companion.ui.tabs.duels.fighter import FighterCard
from gm_companion.ui.tabs.duels.log import Log
from gm_companion.ui.tabs.field.choosers import GradeChooser, WhenChooser
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick


class RapierBoard(DuelBoard):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._duel_id = ""
        self.grade = GradeChooser()
        places = [LOCATIONS[-1], *LOCATIONS[:-1]]
        self.location = Pick("Where it lands", [(where.replace("-", " "), where) for where in places], width=8)
        self.when = WhenChooser()
        self.when.setMinimumWidth(px(124))
        self.cards = [FighterCard(controller, self._take_blow), FighterCard(controller, self._take_blow)]
        self.log = Log()
        self.log.setPlaceholderText("No touches yet. Choose the blow, then say who was touched.")
        blow = flow(label("Grade"), self.grade, row(label("on"), self.location), self.when, None, fill=True)
        whole = column(blow, facing(*self.cards), self.log)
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

    def roll_round(self) -> None:
        self._controller.submit(roll.request())  # Its refusal says why there is nothing to roll.

    def _take_blow(self) -> tuple[Blow, int | None]:
        """The chosen blow, and when it fell. The next is a Single again, since a greater one costs Technique."""
        blow = Blow(self.grade.value, self.location.value)
        at = self.when.instant(self._controller.session.present().moment.at)
        self._forget_blow()
        return blow, at

    def _forget_blow(self) -> None:
        self.grade.reset()
        self.when.reset()
        self.location.setCurrentIndex(0)
