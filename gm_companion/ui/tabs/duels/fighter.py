"""One side of a rapier duel."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.queries.outlook import outlook
from gm_companion.features.field.casualties import STATUS_TONES
from gm_companion.games.lace.rapier import DuelView
from gm_companion.rules.lace.rapier import can_parry
from gm_companion.rules.lace.sheet import DODGE
from gm_companion.rules.time_grades import countdown
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import Elided, button, column, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow

MOST_PIPS = 10


class FighterCard(QFrame):
    def __init__(self, controller: Controller, blow: Callable[[], str]) -> None:
        """`blow` gives the wound that is chosen for the next touch."""
        super().__init__()
        self._controller, self._number, self._foe = controller, 0, 0
        self.setProperty("role", "card")
        self.name, self.pips, self.about = Elided(role="title"), Elided(role="title"), Excerpt(3)

        def touch(answer: str) -> None:
            controller.run(f"touch {self._number} {blow()} {answer}".rstrip())

        self.touched = button("Touched", lambda: touch(""), tone="primary")
        self.take = button("Takes it", lambda: touch("take"), tip="They could parry, and don't")
        self.dodge = button("Dodges", lambda: touch("dodge push"), tip="A Reaction: during a cooldown it costs Fatigue")
        self.dodge_by_technique = button("Dodges, for 1 Technique", lambda: touch("dodge technique"))
        tip = "Desperate Measures: 1 Technique after three seconds undisturbed, once a combat"
        self.desperate = button("Desperate", self._desperate, tip=tip)
        self.yields = button("Yields", lambda: controller.run(f"end {self._foe}"))
        answers = flow(self.take, self.dodge, fill=True, spacing=4), self.dodge_by_technique
        others = flow(self.desperate, self.yields, fill=True, spacing=4)
        self.setLayout(column(self.name, self.pips, self.about, self.touched, *answers, others, margin=8, spacing=4))

    def show_side(self, duel: DuelView, side: int) -> None:
        present = self._controller.present
        characters = present.campaign.characters
        who, foe = (present.condition(duel.fighters[n]) for n in (side, 1 - side))
        self._number, self._foe = characters[who.id].number, characters[foe.id].number
        sheet, bout, cooling = who.sheet, who.duel, who.cooldown_ends is not None
        self.name.say(("★ " if duel.winner == who.id else "") + who.name)
        pips = "●" * who.technique + "○" * (sheet.technique - who.technique) if sheet.technique <= MOST_PIPS else ""
        self.pips.say(pips or f"{who.technique} Technique")
        waiting = f", Reaction in {countdown(present.left(who.cooldown_ends))}" if cooling else ""
        arms = f"{sheet.weapon.capitalize() or 'No weapon entered'}, Technique {who.technique}/{sheet.technique}"
        self.about.say(f"{arms}\n{outlook(present, who.id)}\nFatigue {who.fatigue}{waiting}", STATUS_TONES[who.status])
        parries, dodges = can_parry(who, foe), bool(bout and sheet.ability(DODGE))
        self.touched.setText("Touched: parries" if parries else "Touched: it lands")
        self.dodge.setText("Dodge (1 Fat.)" if cooling else "Dodges")
        self.desperate.setText("Disturbed" if bout and bout.desperate_ends is not None else "Desperate")
        self.dodge_by_technique.setVisible(present.campaign.rules.dodge_technique == "on")
        for each, enabled in (
            (self.touched, bout),
            (self.yields, bout),
            (self.take, bout and parries),
            (self.dodge, dodges),
            (self.dodge_by_technique, dodges and cooling),
            (self.desperate, bout and (not bout.desperate or bout.desperate_ends is not None)),
        ):
            each.setEnabled(bool(enabled))
        set_tone(self.name, "good" if duel.winner == who.id else "")

    def _desperate(self) -> None:
        self._controller.run(f"{'stop' if self.desperate.text() == 'Disturbed' else 'desperate'} {self._number}")
