"""The Tarafore board."""

from gm_companion.features.duels.commands import roll
from gm_companion.features.duels.stunts_commands import terrain
from gm_companion.features.rulings.house_rule_commands import rule
from gm_companion.games.stunts.words import margin_table, next_roll_words
from gm_companion.language.request import as_typed
from gm_companion.rules.house import house_rule
from gm_companion.rules.stunts import dice
from gm_companion.rules.stunts.conflict import Conflict, outcomes
from gm_companion.rules.stunts.tables import RANKS
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.duels.board import DuelBoard
from gm_companion.ui.tabs.duels.dice_box import DiceBox
from gm_companion.ui.tabs.duels.duel_prompt import DuelPrompt
from gm_companion.ui.tabs.duels.facing import facing, margin_tone
from gm_companion.ui.tabs.duels.log import Log
from gm_companion.ui.tabs.duels.stunts_side import StuntsSide
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.chart import Chart
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import as_is
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.popups import Menu, on_screen

_GROUND = ("Low sun", "Chandelier", "Staircase", "Slippery deck", "Crowd", "Darkness")
_OUTCOME_LABELS = ("Tie", "Basic", "Spec.", "Exc.")


class StuntsBoard(DuelBoard):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._duel_id = ""
        self._rounds = 0
        self.sides = [StuntsSide(controller, side) for side in (0, 1)]
        tip = "From real dice: the total, which is added to the first side"
        self.dice = DiceBox("The roll", (), tip, self.roll_round)
        self.roll = button(f"Roll the round  {Key.ROLL}", self.roll_round, tone="primary")
        self.add_terrain = button("Add terrain…", self._ask_terrain, tip="A Trait that each side may stunt with once")
        self.log = Log(rolls_come_last=True)
        self.odds = Excerpt(2)
        self.chart = Chart("", "")
        self.margins = Excerpt(1)
        tip = "The game's text has no margin table, so this one is ours"
        self.edit_margins = button("Change ▾", self._offer_rules, tip=tip)
        self._lay_out()

    def _lay_out(self) -> None:
        rolling = flow(label("Dice"), self.dice, None, self.roll, None, self.add_terrain, fill=True)
        story = Pane(column(self.odds, self.log, spacing=2), tall=110)
        below = Panes(story, Pane(self.chart, tall=160), least=600, spacing=6)
        margins = row(self.margins, self.edit_margins)
        whole = column(rolling, facing(*self.sides), below, margins, spacing=4)
        whole.setStretch(2, 1)
        self.setLayout(whole)

    def show_duel(self, duel: Conflict, changed: bool) -> None:
        if changed:
            self._show_conflict(duel)

    def _show_conflict(self, conflict: Conflict) -> None:
        self._forget_what_is_stale(conflict)
        for side in self.sides:
            side.show_side(conflict)
        self.dice.allow(reversed(dice.chances(conflict.scale)))
        for each in (self.roll, self.dice, self.add_terrain):
            each.setEnabled(not conflict.over)
        self.log.show_lines(conflict.duel.log, conflict.duel.round_lines)
        self.margins.say(f"Our margin table: {margin_table(conflict.rules)}", "muted")
        self._show_odds(conflict)

    def _show_odds(self, conflict: Conflict) -> None:
        self.chart.set_title("Success: ◀ for the left side · for the right ▶")
        if conflict.over:
            self.odds.say("")
            self.chart.show_message("The conflict is over.")
            return
        self.odds.say(next_roll_words(conflict))
        chances = outcomes(conflict)
        left_to_right = sorted(chances, reverse=True)  # The first side is on the left.
        self.chart.show_bars(
            range(len(chances)),
            [chances[outcome] for outcome in left_to_right],
            [margin_tone(outcome) for outcome in left_to_right],
            [_OUTCOME_LABELS[abs(outcome)] for outcome in left_to_right],
        )

    def _forget_what_is_stale(self, conflict: Conflict) -> None:
        """Dice are for one roll, and whatever else is half entered is for one conflict."""
        another = conflict.duel.id != self._duel_id
        if another or conflict.duel.rounds != self._rounds:
            self.dice.forget()
        if another:
            for side in self.sides:
                side.forget()
        self._duel_id = conflict.duel.id
        self._rounds = conflict.duel.rounds

    def roll_round(self) -> None:
        if self._controller.submit(roll.request(as_typed(self.dice.value))).outcome:
            self.dice.forget()
            to_the_bar(self)

    def _ask_terrain(self) -> None:
        fields = {"Terrain": as_is(_GROUND), "Its rank": as_is(name for name, ranks in RANKS.items() if ranks > 0)}
        DuelPrompt(self, self._controller, "Terrain", fields, lambda name, rank: terrain.request(name, as_typed(rank)))

    def _offer_rules(self) -> None:
        menu = Menu(self)
        menu.add("The margins…", lambda: self._edit_rule("margins"))
        menu.add("What each wound costs…", lambda: self._edit_rule("margin-penalties"))
        menu.open_under(on_screen(self.edit_margins))

    def _edit_rule(self, name: str) -> None:
        house = house_rule(name)
        in_force = house.value(self._controller.present.campaign.rules)
        fields = {"Ranks": as_is(dict.fromkeys([in_force, *house.choices]))}
        Prompt(self, self._controller, house.title, fields, lambda ranks: rule.request(name, ranks))
