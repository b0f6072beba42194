"""Shots and surprise attacks: the whole margin is damage, nothing is stored, and no escape applies."""

from typing import NamedTuple

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.rounds import attribute, prone_term, skill_terms
from gm_companion.rules.blades.sheet import Sheet
from gm_companion.rules.blades.wounds import armour_stops, damage_words, penalty, wound_from, wounded
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier, Term

RANGES = {name.lower().replace(" ", "-"): points for name, points in tables.RANGES.items()}
STILL_TARGET = tables.LADDER["Good"]


class Aim(NamedTuple):
    """An attack before its dice."""

    modifier: Modifier
    extra_damage: int = 0


def shot(sheet: Sheet, rules: HouseRules, prone: bool, distance: str, aimed: bool, extra_damage: int) -> Aim:
    skill = skill_terms(sheet, sheet.skill)
    if sheet.missile:
        skill = skill_terms(sheet, sheet.missile, "missile")
    terms = [*skill, penalty(sheet, rules), prone_term(prone), Term(f"{distance} range", RANGES[distance])]
    if aimed:
        terms.append(Term("aimed", tables.AIMED_SHOT))
    return Aim(Modifier.of(*terms), extra_damage)


def ambush(sheet: Sheet, rules: HouseRules, prone: bool) -> Aim:
    return Aim(Modifier.of(*skill_terms(sheet, sheet.skill), penalty(sheet, rules), prone_term(prone)))


def difficulty_of_hitting(target: Sheet, dodge: Dice | None, rules: HouseRules) -> int:
    """A moving target rolls Dexterity, and a still one doesn't roll."""
    if dodge is None:
        return STILL_TARGET
    return attribute(target, "dexterity", rules) + dodge.total


def attacked(target: Sheet, aim: Aim, dice: Dice, against: int, rules: HouseRules) -> tuple[Sheet, str]:
    total = aim.modifier.total + dice.total
    text = f"{aim.modifier}, rolling {dice}, makes {total:+} against {against:+}"
    if total <= against:
        return target, f"{text}: no harm"
    through = max(0, total - against + aim.extra_damage - armour_stops(target))
    level = wound_from(target, through, rules)
    return wounded(target, level), f"{text}: {damage_words(through, level)}"
