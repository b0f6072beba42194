"""Tarafore stunting: one roll for the pair, helped by whatever Traits the players work into the story."""

from random import Random
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import GameWord, Stunter
from gm_companion.games.game import TabletopGame
from gm_companion.games.stunts.checks import StuntsChecks
from gm_companion.games.stunts.duels import StuntsDuels
from gm_companion.games.stunts.keys import FIELDS, KEYS
from gm_companion.games.stunts.pages import StuntsPages
from gm_companion.games.stunts.words import margin_table, stunter_data, wound_words
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.dice import rolled
from gm_companion.rules.stunts.sheet import Sheet, scale_of
from gm_companion.rules.text import counted


class Stunts(TabletopGame[Sheet]):
    word: GameWord = "stunts"
    title = "Tarafore stunting"
    pitch = "At the table: contests of Traits, won by describing stunts."
    short_title = "Tarafore"
    sheet = Sheet
    keys = KEYS
    roster_fields = FIELDS
    duels = StuntsDuels()
    checks = StuntsChecks()
    pages = StuntsPages(title)

    def data(self, present: Present, person: Stunter) -> dict[str, Any]:
        return stunter_data(present.campaign, person)

    def sheet_words(self, sheet: Sheet) -> str:
        parts = []
        if sheet.mooks:
            parts.append(f"a band of {sheet.mooks}")
        if sheet.gear:
            parts.append(f"gear {sheet.gear:+}")
        parts += [f"{trait.name} {trait.level}" for trait in sheet.traits]
        return ", ".join(parts) or "Average in everything"

    def state_words(self, present: Present, person: Stunter) -> str:
        return f"{self.sheet_words(person.sheet)}; {wound_words(person.sheet)}"

    def wounds_in_brief(self, present: Present, person: Stunter) -> str:
        return ", ".join(map(str, person.sheet.wounds))

    def initiative(self, sheet: Sheet, rules: HouseRules, chance: Random) -> int:
        scale = scale_of(rules)
        trait = sheet.trait("Initiative")
        level = trait.level if trait else scale.average
        return level + sheet.penalty(scale, social=False) + rolled(scale, chance).total

    def search_words(self, sheet: Sheet) -> list[str]:
        return self.checks.removable(sheet)

    def ailments(self, present: Present, person: Stunter) -> list[str]:
        wounds = person.sheet.wounds
        return [counted(len(wounds), "wound")] if wounds else []

    def healed(self, sheet: Sheet) -> Sheet:
        return replace(sheet, wounds=())

    def harm_words(self, sheet: Sheet, rules: HouseRules) -> str:
        return ", ".join([wound_words(sheet), *_penalties(sheet, rules)])

    def rule_of_change(self, before: Sheet, after: Sheet, rules: HouseRules) -> str:
        if len(after.wounds) <= len(before.wounds):
            return ""
        rule = f"By margin: {margin_table(rules)}. Wounds add up. The game gives no such table, so this one is ours."
        if after.wounds[-1].social:
            rule += " What is lost in a social conflict counts only in social conflicts."
        return rule

    def rule_of_status(self, sheet: Sheet, status: str) -> str:
        return "Losing a round by an Exceptional margin puts anyone out." if status == "out" else ""


def _penalties(sheet: Sheet, rules: HouseRules) -> list[str]:
    if sheet.out:
        return []
    scale = scale_of(rules)
    physical = sheet.penalty(scale, social=False)
    social = sheet.penalty(scale, social=True)
    if physical == social and not sheet.routed:
        return [f"{physical:+} on every contest"] if physical else []
    found = []
    if physical:
        found.append(f"{physical:+} in physical conflicts")
    if sheet.routed:
        found.append("out of social conflicts")
    else:
        found.append(f"{social:+} in social conflicts")
    return found
