"""Shots and surprise attacks: the whole margin is damage, nothing is stored, and no escape applies."""

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.rounds import skill_terms
from gm_companion.rules.blades.sheet import Sheet
from gm_companion.rules.blades.wounds import armour_stops, damage_words, penalty, wound_from, wounded
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier, Term

RANGES = {name.lower().replace(" ", "-"): points for name, points in tables.RANGES.items()}
STILL_TARGET = tables.LADDER["Good"]


def aim(sheet: Sheet, rules: HouseRules, prone: bool, distance: str | None = None, aimed: bool = False) -> Modifier:
    """With no distance, an ambush."""
    skill = (
        skill_terms(sheet, sheet.missile, "missile") if distance and sheet.missile else skill_terms(sheet, sheet.skill)
    )
    return Modifier.of(
        *skill,
        penalty(sheet, rules),
        Term("prone", tables.PRONE * prone),
        Term(f"{distance} range", RANGES[distance] if distance else 0),
        Term("aimed", tables.AIMED_SHOT * aimed),
    )


def caught(
    target: Sheet, attack: Modifier, dice: Dice, against: int, extra: int, rules: HouseRules
) -> tuple[Sheet, str]:
    margin = attack.total + dice.total - against
    text = f"{attack}, rolling {dice}, makes {attack.total + dice.total:+} against {against:+}"
    if margin <= 0:
        return target, f"{text}: no harm"
    through = max(0, margin + extra - armour_stops(target))
    level = wound_from(target, through, rules)
    return wounded(target, level), f"{text}: {damage_words(through, level)}"
