"""Fudging Blades fighters and duels, as JSON fields and as words."""

from typing import Any

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.tabletop_duels import tabletop_status
from gm_companion.campaign.records import Fighter
from gm_companion.campaign.state import Campaign
from gm_companion.games.chances import percent
from gm_companion.rules.blades.duel import Fight, status
from gm_companion.rules.blades.odds import Estimate
from gm_companion.rules.blades.position import Odds
from gm_companion.rules.blades.rounds import modifier
from gm_companion.rules.blades.sheet import LENGTHS, WOUND_LEVELS, Sheet
from gm_companion.rules.blades.wounds import penalty, protection
from gm_companion.rules.text import counted

TRAITS = ("skill", "dexterity", "strength", "endurance", "acrobatics", "luck", "missile", "brawling", "offhand_skill")
_GEAR = ("weapon", "improvised", "offhand", "offhand_improvised", "armour", "helmet", "trained", "fudge_points")


def fighter_data(campaign: Campaign, fighter: Fighter) -> dict[str, Any]:
    sheet = fighter.sheet
    return {
        **{key: getattr(sheet, key) for key in (*TRAITS, *_GEAR, "exhaustion", "disarmed")},
        "length": LENGTHS[sheet.reach],
        "status": tabletop_status(campaign, fighter),
        "penalty": penalty(sheet, campaign.rules).points,
        "protection": protection(sheet, campaign.rules),
        "wounds": {level.replace("-", "_"): count for level, count in zip(WOUND_LEVELS, sheet.boxes, strict=True)},
    }


def _weapon_words(sheet: Sheet) -> str:
    if sheet.disarmed:
        fate = "dropped" if sheet.dropped else "lost"
        return f"{sheet.own_weapon} {fate}"
    if sheet.improvised:
        return f"{sheet.weapon} (improvised)"
    return sheet.weapon


def gear_words(sheet: Sheet) -> str:
    gear = [_weapon_words(sheet), sheet.offhand, sheet.armour * (sheet.armour != "none")]
    points = counted(sheet.fudge_points, "Fudge point") if sheet.fudge_points else ""
    tired = f"Endurance -{sheet.exhaustion}" if sheet.exhaustion else ""
    return ", ".join(filter(None, [*gear, "helmet" * sheet.helmet, "trained" * sheet.trained, points, tired]))


def fighter_words(campaign: Campaign, fighter: Fighter) -> str:
    sheet = fighter.sheet
    wounds = ", ".join(WOUND_LEVELS[wound].name for wound in sheet.wounds) or "unhurt"
    skill = sheet.fighting_skill.title()
    if sheet.disarmed:
        skill = f"Brawling {skill}"
    return f"{skill}, {gear_words(sheet)}; {wounds}, {tabletop_status(campaign, fighter)}"


def fight_data(fight: Fight) -> dict[str, Any]:
    duel = fight.duel
    return {
        "modifiers": [modifier(fight, side).total for side in (0, 1)],
        "itemised": [str(modifier(fight, side)) for side in (0, 1)],
        "margin": duel.margin,
        "bonus": duel.bonus,
        "stances": [side.stance for side in duel.sides],
        "close_quarters": duel.close_quarters,
        "log": [beat.text for beat in duel.log],
    }


def member_cells(fight: Fight, who: str) -> list[Cell]:
    sheet, member = fight.sheets[who], fight.duel.member(who)
    state = "left" if member.withdrawn else "collapsed" if sheet.collapsed else status(sheet, member)
    gone = state not in ("standing", "prone")
    boxes = tuple(zip("SHVIN", sheet.boxes, fight.rules.boxes, strict=True))
    name = fight.names[who] + ("" if state == "standing" else f" ({state})")
    tone = "danger" if gone else "warning" if state == "prone" else ""
    return [
        Cell(name, tone, bold=not gone, name=True),
        Cell(", ".join(WOUND_LEVELS[w].name for w in sheet.wounds), boxes=boxes),
    ]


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
