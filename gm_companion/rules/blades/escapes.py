"""Ways out for whoever is losing."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.attacks import disarmed
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Fight, Moved
from gm_companion.rules.blades.rounds import attribute, best_attribute
from gm_companion.rules.blades.sheet import WOUND_LEVELS, Sheet
from gm_companion.rules.blades.wounds import lightened, without
from gm_companion.rules.house import HouseRules
from gm_companion.rules.refusal import Refusal

Escape = Literal["weapon", "offhand", "prone", "point"]
BREAKS_ONE_IN = 3


def in_hand(sheet: Sheet, how: Escape) -> Escape:
    """Someone with nothing but a shield loses that."""
    return "offhand" if how == "weapon" and not sheet.armed and sheet.offhand else how


def may_break(sheet: Sheet, how: Escape) -> bool:
    """It takes a die to say. An improvised one always breaks."""
    how = in_hand(sheet, how)
    return (how == "weapon" and not sheet.improvised) or (how == "offhand" and not sheet.offhand_improvised)


def _wiped(fight: Fight, who: str, how: Escape) -> Moved:
    member, name = fight.duel.member(who), fight.names[who]
    if member.struck and not (fight.duel.closed or member.withdrawn):
        if how == "point":
            raise Refusal("A Fudge point wipes a stored bonus, not a strike. It can shrug the wound one level lighter.")
        if member.fresh_wound is not None:
            fight = fight.with_sheet(who, without(fight.sheets[who], member.fresh_wound))
        return fight.with_member(who, struck=False, fresh_wound=None, subdued=False), "the strike"
    fight.require_in(who)
    if fight.holder != 1 - fight.side_of(who):
        raise Refusal(f"An escape wipes the other side's bonus, or a strike just taken, and {name} faces neither.")
    return fight.with_duel(bonus=0), f"the {abs(fight.duel.bonus):+}"


def escaped(fight: Fight, who: str, how: Escape, breaks: bool) -> Moved:
    fight, what = _wiped(fight, who, how)
    sheet, name = fight.sheets[who], fight.names[who]
    breaks, how = breaks or not may_break(sheet, how), in_hand(sheet, how)
    if how == "prone":
        if fight.duel.member(who).prone:
            raise Refusal(f"{name} is prone already, and can't drop again.")
        return fight.with_member(who, prone=True), f"{name} drops prone, and escapes {what}."
    if how == "point":
        return fight.with_sheet(who, spent_point(name, sheet)), f"{name} spends a Fudge point, and wipes {what}."
    if not (sheet.armed if how == "weapon" else sheet.offhand):
        raise Refusal(f"That escape costs a weapon or shield in hand, and {name} has none there.")
    if how == "weapon":
        fight, item = disarmed(fight, who, breaks), sheet.weapon
    else:
        dropped, item = sheet.dropped_offhand if breaks else sheet.offhand, sheet.offhand
        fight = fight.with_sheet(who, offhand="", offhand_improvised=False, dropped_offhand=dropped)
    return fight, f"{name} loses the {item}, which {'breaks' if breaks else 'falls unbroken'}, and escapes {what}."


def spent_point(name: str, sheet: Sheet) -> Sheet:
    if not sheet.fudge_points:
        raise Refusal(f"That costs a Fudge point, and {name} has none.")
    return replace(sheet, fudge_points=sheet.fudge_points - 1)


def shrugged(name: str, sheet: Sheet, index: int | None, rules: HouseRules) -> tuple[Sheet, str]:
    """The latest wound, unless another is named."""
    if not sheet.wounds:
        raise Refusal(f"{name} has no wound to shrug off.")
    index = len(sheet.wounds) - 1 if index is None else index
    after = lightened(name, spent_point(name, sheet), index, rules)
    now = "vanishes" if len(after.wounds) < len(sheet.wounds) else f"is only {WOUND_LEVELS[after.wounds[index]].name}"
    return after, f"{name} spends a Fudge point: the {WOUND_LEVELS[sheet.wounds[index]].name} {now}."


def after_losing_wound(fight: Fight, who: str, index: int) -> Fight:
    """Keep track of the strike that they may still escape."""
    fresh = fight.duel.member(who).fresh_wound
    if fresh is None or index > fresh:
        return fight
    if index < fresh:
        return fight.with_member(who, fresh_wound=fresh - 1)
    return fight.with_member(who, fresh_wound=None, struck=fight.duel.member(who).subdued)


def rising_lead(fight: Fight, who: str) -> int:
    if not fight.require_in(who).prone:
        raise Refusal(f"{fight.names[who]} is not prone.")
    own = attribute(fight.sheets[who], "dexterity", fight.rules).total + tables.STANDING_UP
    return own - best_attribute(fight, 1 - fight.side_of(who), "dexterity").total


def risen(fight: Fight, who: str, dice: tuple[Dice, Dice]) -> Moved:
    lead, side = rising_lead(fight, who), fight.side_of(who)
    up = lead + dice[side].total - dice[1 - side].total > 0
    text = f"{fight.names[who]} tries to rise at {lead:+}, rolling {dice[side]} against {dice[1 - side]}"
    return fight.with_member(who, prone=not up), f"{text}: {'back on their feet' if up else 'still prone'}."
