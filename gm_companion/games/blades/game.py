"""Fudging Blades: swordplay with Fudge dice."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Fighter, GameWord
from gm_companion.campaign.state import Campaign
from gm_companion.games.blades.checks import BladesChecks
from gm_companion.games.blades.duels import BladesDuels
from gm_companion.games.blades.keys import FIELDS, KEYS
from gm_companion.games.blades.pages import BladesPages
from gm_companion.games.blades.words import fighter_data, gear_words, trait_lines, wound_words
from gm_companion.games.game import TabletopGame
from gm_companion.games.house_marks import house_mark
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.rounds import attribute
from gm_companion.rules.blades.sheet import WITH_A_NEW_WEAPON, WOUND_LEVELS, Sheet, rearmed
from gm_companion.rules.blades.wounds import penalty
from gm_companion.rules.house import HouseRules
from gm_companion.rules.text import counted


class Blades(TabletopGame[Sheet]):
    word: GameWord = "blades"
    title = "Fudging Blades"
    pitch = "At the table: swordplay with Fudge dice, initiative and wound tracks."
    short_title = title
    other_names = ("Fudge",)
    sheet = Sheet
    keys = KEYS
    roster_fields = FIELDS
    duels = BladesDuels()
    checks = BladesChecks()
    pages = BladesPages(title)

    def data(self, present: Present, person: Fighter) -> dict[str, Any]:
        return fighter_data(present, person)

    def sheet_words(self, sheet: Sheet) -> str:
        skill = sheet.fighting_skill.title()
        if sheet.disarmed:
            skill = f"Brawling {skill}"
        return f"{skill}, {gear_words(sheet)}"

    def state_words(self, present: Present, person: Fighter) -> str:
        return f"{self.sheet_words(person.sheet)}; {wound_words(person.sheet)}, {present.status(person.id)}"

    def wounds_in_brief(self, present: Present, person: Fighter) -> str:
        """The worst."""
        taken = [level.name for key, level in WOUND_LEVELS.items() if key in person.sheet.wounds]
        return taken[-1] if taken else ""

    def initiative(self, sheet: Sheet, rules: HouseRules, chance: Random) -> int:
        return Dice.rolled(chance).total + attribute(sheet, "dexterity", rules)

    def full_text(self, present: Present, person: Fighter) -> str:
        return "\n".join([super().full_text(present, person), *trait_lines(person.sheet)])

    def search_words(self, sheet: Sheet) -> list[str]:
        return self.checks.removable(sheet)

    def entered(self, sheet: Sheet, field: str) -> Any:
        """A weapon that lies on the ground in a duel is still theirs."""
        if field == "weapon":
            return sheet.own_weapon
        if field == "offhand":
            return sheet.dropped_offhand or sheet.offhand
        return getattr(sheet, field)

    def edited(self, sheet: Sheet, fields: Mapping[str, Any]) -> Sheet:
        changes = dict(fields)
        if "weapon" in fields:
            changes = WITH_A_NEW_WEAPON | changes
        if "offhand" in fields:
            changes["dropped_offhand"] = ""
        return replace(sheet, **changes)

    def fresh_copy(self, campaign: Campaign, person: Fighter) -> Sheet:
        return rearmed(self.healed(person.sheet))

    def ailments(self, present: Present, person: Fighter) -> list[str]:
        found = []
        if person.sheet.wounds:
            found.append(counted(len(person.sheet.wounds), "wound"))
        if person.sheet.exhaustion:
            found.append("exhaustion")
        return found

    def healed(self, sheet: Sheet) -> Sheet:
        return replace(sheet, wounds=(), exhaustion=0)

    def harm_words(self, sheet: Sheet, rules: HouseRules) -> str:
        parts = [wound_words(sheet)]
        if sheet.exhaustion:
            parts.append(f"Endurance down {sheet.exhaustion}")
        points = penalty(sheet, rules).points
        if points and not sheet.out:
            parts.append(f"{points:+} on every roll")
        if sheet.disarmed:
            parts.append(f"disarmed (Brawling {sheet.brawling.title()})")
        return ", ".join(parts)

    def rule_of_change(self, before: Sheet, after: Sheet, rules: HouseRules) -> str:
        if len(after.wounds) > len(before.wounds):
            return _rule_of_last_wound(after, rules)
        if after.disarmed and not before.disarmed:
            return "Someone who has lost their weapon fights with Brawling, until they take up any weapon."
        return ""

    def rule_of_status(self, sheet: Sheet, status: str) -> str:
        if status == "subdued":
            return "A blow that would have put them out was pulled, to take them alive."
        if status != "out":
            return ""
        if sheet.collapsed:
            return "Endurance below Terrible is a collapse."
        return "Incapacitated or worse puts a fighter out."


def _rule_of_last_wound(sheet: Sheet, rules: HouseRules) -> str:
    level = WOUND_LEVELS[sheet.wounds[-1]]
    cause = f"{level.name} takes {level.least_damage} damage after armour, or less if the lighter boxes are full."
    if level.penalty is None:
        return f"{cause} It puts a fighter out."
    if not level.penalty:
        return cause
    counting = "Only the worst wound's penalty counts" if rules.wound_penalty == "worst" else "Wound penalties add up"
    return f"{cause} {counting}{house_mark(rules, 'wound_penalty')}."
