"""Fudging Blades fighters and duels, as JSON fields and as words."""

from typing import Any

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Fighter
from gm_companion.games.chances import percent
from gm_companion.rules.blades.duel import Fight, status
from gm_companion.rules.blades.odds import Estimate
from gm_companion.rules.blades.position import Odds
from gm_companion.rules.blades.sheet import LENGTHS, WOUND_LEVELS, Sheet
from gm_companion.rules.blades.wounds import penalty, protection
from gm_companion.rules.text import counted

TRAITS = ("skill", "dexterity", "strength", "endurance", "acrobatics", "luck", "missile", "brawling", "offhand_skill")
_GEAR = ("weapon", "improvised", "offhand", "offhand_improvised", "armour", "helmet", "trained", "fudge_points")


def fighter_data(present: Present, fighter: Fighter) -> dict[str, Any]:
    sheet = fighter.sheet
    return {
        **{key: getattr(sheet, key) for key in (*TRAITS, *_GEAR, "exhaustion", "disarmed")},
        "traits": {trait.name: trait.level for trait in sheet.traits},
        "attributes": [trait.name for trait in sheet.traits if trait.attribute],
        "gifts": list(sheet.gifts),
        "faults": list(sheet.faults),
        "length": LENGTHS[sheet.reach],
        "status": present.status(fighter.id),
        "penalty": penalty(sheet, present.campaign.rules).points,
        "protection": protection(sheet, present.campaign.rules),
        "wounds": {level.replace("-", "_"): count for level, count in zip(WOUND_LEVELS, sheet.boxes, strict=True)},
    }


def trait_lines(sheet: Sheet) -> list[str]:
    """What they have besides the Traits of every sheet."""
    lists = {
        "Traits": [f"{trait.name} {trait.level.title()}" for trait in sheet.traits],
        "Gifts": sheet.gifts,
        "Faults": sheet.faults,
    }
    return [f"{title}: {', '.join(names)}" for title, names in lists.items() if names]


def _weapon_words(sheet: Sheet) -> str:
    if sheet.disarmed:
        fate = "dropped" if sheet.dropped else "lost"
        return f"{sheet.own_weapon} {fate}"
    if sheet.improvised:
        return f"{sheet.weapon} (improvised)"
    return sheet.weapon


def gear_words(sheet: Sheet) -> str:
    gear = [_weapon_words(sheet)]
    if sheet.offhand:
        gear.append(sheet.offhand)
    if sheet.armour != "none":
        gear.append(sheet.armour)
    if sheet.helmet:
        gear.append("helmet")
    if sheet.trained:
        gear.append("trained")
    if sheet.fudge_points:
        gear.append(counted(sheet.fudge_points, "Fudge point"))
    if sheet.exhaustion:
        gear.append(f"Endurance -{sheet.exhaustion}")
    return ", ".join(gear)


def wound_words(sheet: Sheet) -> str:
    return ", ".join(_wound_names(sheet)) or "unhurt"


def _wound_names(sheet: Sheet) -> list[str]:
    return [WOUND_LEVELS[wound].name for wound in sheet.wounds]


def member_cells(fight: Fight, who: str) -> list[Cell]:
    """Their name and state, and their wounds."""
    sheet = fight.sheets[who]
    return [_name_cell(fight, who), Cell(", ".join(reversed(_wound_names(sheet))), "danger")]


def _name_cell(fight: Fight, who: str) -> Cell:
    sheet = fight.sheets[who]
    member = fight.duel.member(who)
    state: str = status(sheet, member)
    if member.withdrawn:
        state = "left"
    elif sheet.collapsed:
        state = "collapsed"
    name = fight.names[who]
    if state == "standing":
        return Cell(name, bold=True, name=True)
    if state == "prone":
        return Cell(f"{name} (prone)", "warning", bold=True, name=True)
    return Cell(f"{name} ({state})", "danger", name=True)


def odds_data(odds: Odds | Estimate) -> dict[str, Any]:
    if isinstance(odds, Estimate):
        return {**odds._asdict(), "plain": odds.win, "advice": None, "exact": False}
    return {**odds._asdict(), "exact": True}


def odds_words(fight: Fight, odds: Odds | Estimate) -> str:
    first = fight.side_name(0)
    if isinstance(odds, Estimate):
        half_a_duel = 0.5 / odds.duels  # Winning every simulated duel, or none, is no certainty.
        win = min(max(odds.win, half_a_duel), 1 - half_a_duel)
        method = f"simulated {odds.duels:,} times, always striking, with no stances or escapes"
        return f"{first} {percent(win)} ±{100 * odds.error:.1f} ({method})."
    chances = f"{first} {percent(odds.win)}, {fight.side_name(1)} {percent(odds.lose)}"
    words = f"{chances} (exact, with no stances, escapes or rising)."
    advice = _advice_words(fight, odds)
    return f"{words} {advice}." if advice else words


def _advice_words(fight: Fight, odds: Odds) -> str:
    """For whoever holds the bonus, with their own chances."""
    if odds.advice is None or odds.if_strike is None or odds.if_keep is None or fight.holder is None:
        return ""
    chances = [odds.if_strike, odds.if_keep]
    if fight.holder == 1:
        chances = [1 - chance for chance in chances]
    best, other = map(percent, chances)
    advice = f"{fight.side_name(fight.holder)} should strike"
    if odds.advice == "keep":
        best, other = other, best
        advice = f"{fight.side_name(fight.holder)} should keep the bonus"
    return advice if best == other else f"{advice}: {best}, not {other}"
