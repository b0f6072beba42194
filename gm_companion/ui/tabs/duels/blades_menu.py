"""The less usual things that one Fudging Blades fighter can do. Those that the rules forbid now are greyed out."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QMenu

from gm_companion.campaign.records import Person
from gm_companion.features.cast.commands import set_keys
from gm_companion.features.duels import blades_commands, tactics_commands
from gm_companion.features.duels.commands import mend
from gm_companion.features.duels.overview import foes
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.blades.attacks import bonus_damage, even_shares
from gm_companion.rules.blades.duel import Acrobatics, Fight
from gm_companion.rules.blades.sheet import WOUND_LEVELS, Sheet
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.blades_forms import DICE, ask_ambush, ask_shot, fighter_choices
from gm_companion.ui.tabs.duels.duel_prompt import DuelPrompt, Fields
from gm_companion.ui.widgets.basics import as_tip, literal
from gm_companion.ui.widgets.inputs import as_is

MOST_SPLIT_AMONG = 8


class FighterMenu:
    """Fills a menu for the fight as it stands, each time that the menu is opened."""

    def __init__(self, menu: QMenu, controller: Controller, fight: Fight, who: str) -> None:
        self._menu = menu
        self._owner = menu.parentWidget() or menu
        self._controller = controller
        self._fight = fight
        self._people: Mapping[str, Person[Any]] = controller.present.campaign.people
        self._fighter: Person[Any] = self._people[who]
        self._foes = fight.standing(1 - fight.side_of(who))

    def fill(self) -> None:
        menu = self._menu
        who = [self._fighter.id]
        menu.clear()
        menu.setToolTipsVisible(True)
        menu.addAction(literal(self._fighter.name)).setEnabled(False)
        self._add_ways_to_fight()
        menu.addSeparator()
        self._add_uses_of_the_bonus()
        self._add_shrugs()
        menu.addAction("Shoot…", lambda: ask_shot(self._owner, self._controller, who, self._foes))
        menu.addAction("Ambush…", lambda: ask_ambush(self._owner, self._controller, who, self._foes))
        menu.addSeparator()
        self._add_harm_and_healing()
        menu.addSeparator()
        self._add_coming_and_going()

    def _add_ways_to_fight(self) -> None:
        fighter = self._fighter
        ways: dict[Acrobatics, str] = {
            "evade": "Evade with Acrobatics",
            "attack": "Attack with Acrobatics",
            "off": "Weapon skill",
        }
        if fighter.sheet.disarmed:
            ways["off"] = "Fight with Brawling"
        del ways[self._fight.duel.member(fighter.id).acrobatics]
        for how, text in ways.items():
            self._add_request(self._menu, text, tactics_commands.acrobatics.request(fighter, how))
        self._add_form(
            "Look for an improvised weapon",
            {"Luck dice": DICE},
            lambda dice: tactics_commands.luck.request(fighter, as_typed(dice)),
        )
        if fighter.sheet.disarmed:
            weapons = dict.fromkeys([fighter.sheet.own_weapon, "rapier", "cutlass", "dagger"])
            self._add_form(
                "Is handed a weapon",
                {"Weapon": as_is(weapons)},
                lambda weapon: set_keys.request([fighter], {"weapon": weapon}),
            )

    def _add_uses_of_the_bonus(self) -> None:
        holder = self._fight.holder
        if holder is None:
            return
        if holder != self._fight.side_of(self._fighter.id):
            self._add_form(
                "Retreat further",
                {"Metres": as_is("468")},
                lambda metres: blades_commands.retreat.request(as_typed(metres)),
            )
            return
        self._add_form(
            "Press further",
            {"Metres": as_is("12345678")},
            lambda metres: blades_commands.press.request(as_typed(metres)),
        )
        people = self._people
        if len(self._foes) > 1 and self._is_allowed(blades_commands.strike.request([people[self._foes[0]]])):
            self._menu.addAction("Split the damage unevenly…", lambda: self._ask_split())

    def _ask_split(self) -> None:
        people = self._people
        even = even_shares(bonus_damage(self._fight), self._foes[:MOST_SPLIT_AMONG])
        fields = {}
        for foe, share in even.items():
            fields[f"{people[foe].name} takes"] = as_is(dict.fromkeys([str(share), *"0123456789"]))

        def request(*shares: str) -> Request:
            given = {foe: share for foe, share in zip(even, shares, strict=True) if share not in ("", "0")}
            targets = [people[foe] for foe in given]
            return blades_commands.strike.request(targets, [as_typed(share) for share in given.values()])

        DuelPrompt(self._owner, self._controller, "Split", fields, request)

    def _add_shrugs(self) -> None:
        shrugs = self._menu.addMenu("Shrug off an earlier wound")
        for level in dict.fromkeys(self._fighter.sheet.wounds):
            self._add_request(shrugs, WOUND_LEVELS[level].name, blades_commands.shrug.request(self._fighter, level))
        shrugs.setEnabled(not shrugs.isEmpty())

    def _add_harm_and_healing(self) -> None:
        fighter = self._fighter
        self._add_request(self._menu, "Tire: Endurance drops a level", tactics_commands.tire.request([fighter]))
        wounds = self._menu.addMenu("Tick a wound box")
        for level, row in WOUND_LEVELS.items():
            self._add_request(wounds, row.name, tactics_commands.wound.request(fighter, level))
        self._add_request(self._menu, "Heal everything", mend.request([fighter]))

    def _add_coming_and_going(self) -> None:
        present = self._controller.present
        ally = self._fighter
        fighters = present.campaign.playing(Sheet)
        free = [each for each in fighters if not (foes(present, each.id) or each.sheet.out)]

        def request(joiner: str) -> Request:
            return tactics_commands.enter.request(as_typed(joiner), ally)

        def ask() -> None:
            DuelPrompt(self._owner, self._controller, "Join in", {"Who": fighter_choices(free)}, request)

        self._menu.addAction("Someone joins this side…", ask).setEnabled(bool(free) and not self._fight.over)
        self._add_request(self._menu, "Withdraw", tactics_commands.withdraw.request([ally]))

    def _add_request(self, menu: QMenu, text: str, request: Request) -> None:
        action = menu.addAction(text, lambda: self._controller.submit(request))
        reply = self._controller.preview(request)
        action.setEnabled(reply.state == "preview")
        action.setToolTip(as_tip(reply.message))

    def _add_form(self, text: str, fields: Fields, request: Callable[..., Request]) -> None:
        """It is offered if it would be accepted as it opens."""
        action = self._menu.addAction(
            f"{text}…", lambda: DuelPrompt(self._owner, self._controller, text, fields, request)
        )
        first_values = [choices[0][1] for choices in fields.values()]
        action.setEnabled(self._is_allowed(request(*first_values)))

    def _is_allowed(self, request: Request) -> bool:
        return self._controller.preview(request).state == "preview"
