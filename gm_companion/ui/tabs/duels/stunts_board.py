"""The Tarafore board."""

from PySide6.QtWidgets import QWidget

from gm_companion.games.stunts.words import margin_table, next_roll_words
from gm_companion.language.words import quote
from gm_companion.rules.house import house_rule
from gm_companion.rules.stunts import dice
from gm_companion.rules.stunts.conflict import Conflict, outcomes
from gm_companion.rules.stunts.tables import OUTCOMES, RANKS
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.tabs.duels.dice_box import DiceBox
from gm_companion.ui.tabs.duels.log import Log
from gm_companion.ui.tabs.duels.stunts_side import StuntsSide
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.chart import Chart
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.panes import Pane, Panes

_GROUND = ("Low sun", "Chandelier", "Staircase", "Slippery deck", "Crowd", "Darkness")
_SUCCESSES = ["Basic", "Spec.", "Exc."]


class StuntsBoard(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._duel_id = ""
        self._rounds = 0
        self.sides = StuntsSide(controller, 0), StuntsSide(controller, 1)
        self.dice = DiceBox("The roll", (), "From real dice: the total, which is added to the first side")
        self.roll = button("Roll the round  F5", self.roll_round, tone="primary")
        if edit := self.dice.lineEdit():
            edit.returnPressed.connect(self.roll_round)
        self.terrain = Pick("Terrain", as_is(_GROUND), typed=True)
        self.rank = Pick("Its rank", as_is(name for name, ranks in RANKS.items() if ranks > 0), width=9)
        self.add_terrain = button(
            "Add", lambda: controller.run(f"terrain {quote(self.terrain.value)} {quote(self.rank.value)}")
        )
        self.log, self.odds, self.chart = Log(), Excerpt(2), Chart("", "")
        self.margins = Excerpt(1)
        tip = "The game's text has no margin table, so this one is ours"
        self.edit_margins = button("Margins…", lambda: self._edit_margins("margins"), tip=tip)
        self.edit_penalties = button("Wounds…", lambda: self._edit_margins("margin-penalties"), tip=tip)
        ground = flow(label("Terrain"), self.terrain, self.rank, self.add_terrain, fill=True)
        ground.setStretch(1, 1)
        rolling = flow(flow(self.roll, self.dice, fill=True), ground, fill=True, spacing=12)
        rolling.setStretch(1, 1)
        sides = row(*self.sides)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        story = Pane(column(self.odds, self.log, spacing=2), tall=110)
        below = Panes(story, Pane(self.chart, tall=160), least=600, spacing=6)
        whole = column(rolling, sides, below, row(self.margins, self.edit_margins, self.edit_penalties), spacing=4)
        whole.setStretch(2, 1)
        self.setLayout(whole)

    def show_conflict(self, conflict: Conflict) -> None:
        self._forget_what_is_stale(conflict)
        for side in self.sides:
            side.show_side(conflict)
        self.dice.allow(reversed(dice.chances(conflict.scale)))
        for each in (self.roll, self.dice, self.add_terrain):
            each.setEnabled(not conflict.over)
        self.log.show_lines(conflict.duel.log)
        self.margins.say(f"Our margin table: {margin_table(conflict.rules)}", "muted")
        self.odds.say("" if conflict.over else next_roll_words(conflict))
        self.chart.set_title("Success: ◀ for the left side · for the right ▶")
        if conflict.over:
            self.chart.show_message("The conflict is over.")
        else:
            chances = list(outcomes(conflict).values())[::-1]
            tones = [*["accent"] * len(OUTCOMES), "muted", *["warning"] * len(OUTCOMES)]
            self.chart.show_bars(range(len(chances)), chances, tones, [*_SUCCESSES[::-1], "Tie", *_SUCCESSES])

    def _forget_what_is_stale(self, conflict: Conflict) -> None:
        """Dice are for one roll, and whatever else is half entered is for one conflict."""
        another = conflict.duel.id != self._duel_id
        if another or conflict.duel.rounds != self._rounds:
            self.dice.forget()
        if another:
            self.terrain.choose(_GROUND[0])
            self.rank.setCurrentIndex(0)
            for side in self.sides:
                side.forget()
        self._duel_id = conflict.duel.id
        self._rounds = conflict.duel.rounds

    def roll_round(self) -> None:
        if self._controller.run(f"roll {self.dice.value}".rstrip()).outcome:
            self.dice.forget()
            to_the_bar(self)

    def _edit_margins(self, name: str) -> None:
        rule = house_rule(name)
        fields = {"Ranks": as_is(dict.fromkeys([rule.value(self._controller.present.campaign.rules), *rule.choices]))}
        Prompt(self, self._controller, rule.title, fields, lambda ranks: f"rule {name} {quote(ranks)}")
