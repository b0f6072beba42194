"""The Fudging Blades board: two sides facing each other over the stored bonus."""

from gm_companion.features.duels.blades_choices import Choice, choices
from gm_companion.features.duels.commands import roll
from gm_companion.features.duels.tactics_commands import quarters
from gm_companion.language.request import as_typed
from gm_companion.rules.blades.duel import Fight
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.duels.blades_odds import BladesOdds
from gm_companion.ui.tabs.duels.blades_side import BladesSide
from gm_companion.ui.tabs.duels.board import DuelBoard
from gm_companion.ui.tabs.duels.dice_box import DiceBox
from gm_companion.ui.tabs.duels.facing import facing
from gm_companion.ui.tabs.duels.log import Log
from gm_companion.ui.tabs.duels.tug import TugOfWar
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, by_keys, column, label, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import tick_box
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.panes import Pane, Panes

_HALVES = 600  # The least width for the story beside the chart.


def _coming_roll(fight: Fight) -> tuple[str, int]:
    """What dice in the boxes were thrown for."""
    return fight.duel.id, fight.duel.rounds


class BladesBoard(DuelBoard):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._fight: Fight | None = None
        self.sides = [BladesSide(controller, side, self._play) for side in (0, 1)]
        for side in self.sides:
            side.members.picked.connect(self._picked)
        self.tug = TugOfWar()
        self.log = Log()
        self.odds = BladesOdds(controller)
        self.dice = [self._dice_box("First side's dice"), self._dice_box("Second side's dice")]
        self.roll = button(f"Roll the round  {Key.ROLL}", self.roll_round, tone="primary")
        by_keys(self.roll, str(Key.ROLL))  # Tab goes from one side's dice to the other's.
        self.roll.setMinimumWidth(px(170))
        self.close_quarters = tick_box("Close quarters", "It cancels reach")
        self.close_quarters.clicked.connect(self._set_quarters)
        self._lay_out()

    def _dice_box(self, name: str) -> DiceBox:
        return DiceBox(name, range(4, -5, -1), "From real dice: a total, or faces such as + + - 0", self.roll_round)

    def _lay_out(self) -> None:
        left = label("Dice"), self.dice[0]
        right = self.dice[1], label("Dice")
        rolling = flow(*left, None, self.roll, self.close_quarters, None, *right, fill=True)
        story = Pane(column(self.odds.words, self.log, spacing=2), tall=130)
        below = Panes(story, Pane(self.odds, tall=190), least=_HALVES, spacing=6)
        whole = column(rolling, self.tug, facing(*self.sides), below, spacing=4)
        whole.setStretch(3, 1)
        self.setLayout(whole)

    def show_duel(self, duel: Fight, changed: bool) -> None:
        if changed:
            self._show_fight(duel)

    def take_offer(self) -> None:
        for side in self.sides:
            if side.strike.isVisible():
                side.strike.click()

    def _show_fight(self, fight: Fight) -> None:
        if not self._fight or _coming_roll(self._fight) != _coming_roll(fight):
            for box in self.dice:
                box.forget()
        self._fight = fight
        for side in self.sides:
            side.show_side(fight)
        people = self._controller.present.campaign.people
        may_harm = False
        for index, side in enumerate(self.sides):
            offered = choices(fight, people, index, side.picked, self.sides[1 - index].picked)
            side.offer(offered)
            may_harm |= any(choice.harms for choice in offered)
        self.roll.setText(f"Keep it and roll  {Key.ROLL}" if may_harm else f"Roll the round  {Key.ROLL}")
        set_tone(self.roll, "" if may_harm else "primary")
        self.tug.show_bonus(fight.duel.bonus)
        self.log.show_lines([beat.text for beat in fight.duel.log], fight.duel.round_lines)
        self.close_quarters.setChecked(fight.duel.close_quarters)
        self.close_quarters.setVisible(fight.rules.reach == "on")
        for each in (self.roll, self.close_quarters, *self.dice):
            each.setEnabled(not fight.over)
        self.odds.show_fight(fight)

    def roll_round(self) -> None:
        self._play(Choice("Roll", roll.request(), with_dice=roll.request))

    def _set_quarters(self, close: bool) -> None:
        room = "close" if close else "open"
        self._controller.submit(quarters.request(room))

    def _picked(self) -> None:
        if self._fight:
            self._show_fight(self._fight)

    def _play(self, choice: Choice) -> None:
        if not (choice.with_dice and any(box.value for box in self.dice)):
            self._controller.submit(choice.request)
            return
        rolls = [as_typed(box.value) for box in self.dice]
        if self._controller.submit(choice.with_dice(rolls)).outcome:
            for box in self.dice:
                box.forget()
            to_the_bar(self)
