"""One side of a rapier duel."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.queries.outlook import outlook
from gm_companion.campaign.records import Character
from gm_companion.features.duels import rapier_commands
from gm_companion.features.duels.commands import end
from gm_companion.features.field.ability_commands import stop
from gm_companion.features.field.casualties import STATUS_TONES
from gm_companion.games.lace.rapier import DuelView
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.rapier import can_parry
from gm_companion.rules.lace.sheet import DODGE
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.time_grades import countdown
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import Elided, button, column, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow

MOST_PIPS = 10


def _pips(who: Condition) -> str:
    """`●●○` for 2 Technique of 3."""
    if not 0 < who.sheet.technique <= MOST_PIPS:
        return f"{who.technique} Technique"
    spent = who.sheet.technique - who.technique
    return "●" * who.technique + "○" * spent


def _is_desperate_now(who: Condition) -> bool:
    return who.duel is not None and who.duel.desperate_ends is not None


class FighterCard(QFrame):
    def __init__(self, controller: Controller, take_blow: Callable[[], tuple[Blow, int | None]]) -> None:
        """`take_blow` gives the wound that is chosen for the next touch, and its WHEN."""
        super().__init__()
        self._controller = controller
        self._take_blow = take_blow
        self._who = ""
        self._foe = ""
        self.setProperty("role", "card")
        self.name = Elided(role="title")
        self.pips = Elided(role="title")
        self.about = Excerpt(3)
        self.touched = button("Touched", self._touch, tone="primary")
        self.take = button("Takes it", lambda: self._touch(take=True), tip="They could parry, and don't")
        tip = "A Reaction: during a cooldown it costs Fatigue"
        self.dodge = button("Dodges", lambda: self._touch(dodge=True, push=True), tip=tip)
        self.dodge_by_technique = button("Dodges, for 1 Technique", lambda: self._touch(dodge=True, technique=True))
        tip = "Desperate Measures: 1 Technique after three seconds undisturbed, once a combat"
        self.desperate = button("Desperate", self._desperate, tip=tip)
        self.yields = button("Yields", self._yield)
        state = self.name, self.pips, self.about
        answers = flow(self.take, self.dodge, fill=True, spacing=4)
        others = flow(self.desperate, self.yields, fill=True, spacing=4)
        self.setLayout(column(*state, self.touched, answers, self.dodge_by_technique, others, margin=8, spacing=4))

    def show_side(self, duel: DuelView, side: int) -> None:
        present = self._controller.present
        self._who = duel.fighters[side]
        self._foe = duel.fighters[1 - side]
        who = present.condition(self._who)
        if duel.winner == who.id:
            self.name.say(f"★ {who.name}")
            set_tone(self.name, "good")
        else:
            self.name.say(who.name)
            set_tone(self.name, "")
        self.pips.say(_pips(who))
        self.about.say(self._about(who), STATUS_TONES[who.status])
        self._show_answers(who, present.condition(self._foe))

    def _about(self, who: Condition) -> str:
        present = self._controller.present
        weapon = who.sheet.weapon.capitalize() or "No weapon entered"
        fatigue = f"Fatigue {who.fatigue}"
        if who.cooldown_ends is not None:
            fatigue += f", Reaction in {countdown(present.left(who.cooldown_ends, who.clock))}"
        return f"{weapon}, Technique {who.technique}/{who.sheet.technique}\n{outlook(present, who.id)}\n{fatigue}"

    def _show_answers(self, who: Condition, foe: Condition) -> None:
        fighting = who.duel is not None
        cooling = who.cooldown_ends is not None
        parries = can_parry(who, foe)
        dodges = fighting and who.sheet.ability(DODGE) is not None
        may_turn_desperate = who.duel is not None and not who.duel.desperate
        touched = "Touched: parries" if parries else "Touched: it lands"
        dodge = "Dodge (1 Fat.)" if cooling else "Dodges"
        desperate = "Disturbed" if _is_desperate_now(who) else "Desperate"
        self.touched.setText(touched)
        self.touched.setEnabled(fighting)
        self.take.setEnabled(fighting and parries)
        self.dodge.setText(dodge)
        self.dodge.setEnabled(dodges)
        self.dodge_by_technique.setVisible(self._controller.present.campaign.rules.dodge_technique == "on")
        self.dodge_by_technique.setEnabled(dodges and cooling)
        self.desperate.setText(desperate)
        self.desperate.setEnabled(may_turn_desperate or _is_desperate_now(who))
        self.yields.setEnabled(fighting)

    def _character(self, who: str) -> Character:
        return self._controller.present.campaign.characters[who]

    def _touch(self, take: bool = False, dodge: bool = False, push: bool = False, technique: bool = False) -> None:
        who = self._character(self._who)
        blow, at = self._take_blow()
        self._controller.submit(rapier_commands.touch.request(who, blow, take, dodge, push, technique, at=at))

    def _desperate(self) -> None:
        who = self._character(self._who)
        if _is_desperate_now(self._controller.present.condition(who.id)):
            self._controller.submit(stop.request([who]))
        else:
            self._controller.submit(rapier_commands.desperate.request(who))

    def _yield(self) -> None:
        self._controller.submit(end.request(self._character(self._foe)))
