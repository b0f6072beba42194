"""Ways out for whoever is losing."""

from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec.structs import replace

from gm_companion.rules.blades import tables
from gm_companion.rules.blades.attacks import disarmed
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.duel import Fight, Moved
from gm_companion.rules.blades.rounds import attribute, best_attribute
from gm_companion.rules.blades.sheet import WOUND_LEVELS, Sheet, WoundLevel
from gm_companion.rules.blades.wounds import lightened, without
from gm_companion.rules.house import HouseRules
from gm_companion.rules.refusal import Refusal

Escape = Literal["weapon", "offhand", "prone", "point"]
BREAKS_ONE_IN = 3


def what_is_lost(sheet: Sheet, how: Escape) -> Escape:
    """Someone who gives up their weapon, and has nothing but a shield, loses that."""
    if how == "weapon" and not sheet.armed and sheet.offhand:
        return "offhand"
    return how


def _takes_a_die(sheet: Sheet, how: Escape) -> bool:
    """A die says whether what they lose breaks, unless it is improvised: then it always does."""
    lost = what_is_lost(sheet, how)
    if lost == "weapon":
        return not sheet.improvised
    return lost == "offhand" and not sheet.offhand_improvised


def rolled_to_break(sheet: Sheet, how: Escape, chance: Callable[[], Random]) -> bool:
    """`chance` is called only if a die has to be thrown."""
    return _takes_a_die(sheet, how) and chance().randrange(BREAKS_ONE_IN) == 0


def _wiped(fight: Fight, who: str, how: Escape) -> Moved:
    """The fight without the strike or the bonus that they escape, and what to call that."""
    member = fight.duel.member(who)
    name = fight.names[who]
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
    fight, danger = _wiped(fight, who, how)
    sheet = fight.sheets[who]
    name = fight.names[who]
    if how == "prone":
        if fight.duel.member(who).prone:
            raise Refusal(f"{name} is prone already, and can't drop again.")
        return fight.with_member(who, prone=True), f"{name} drops prone, and escapes {danger}."
    if how == "point":
        return fight.with_sheet(who, spent_point(name, sheet)), f"{name} spends a Fudge point, and wipes {danger}."
    broken = breaks or not _takes_a_die(sheet, how)
    lost = what_is_lost(sheet, how)
    if lost == "weapon" and sheet.armed:
        item = sheet.weapon
        fight = disarmed(fight, who, broken)
    elif lost == "offhand" and sheet.offhand:
        item = sheet.offhand
        on_the_ground = sheet.dropped_offhand if broken else item
        fight = fight.with_sheet(who, offhand="", offhand_improvised=False, dropped_offhand=on_the_ground)
    else:
        raise Refusal(f"That escape costs a weapon or shield in hand, and {name} has none there.")
    fate = "breaks" if broken else "falls unbroken"
    return fight, f"{name} loses the {item}, which {fate}, and escapes {danger}."


def spent_point(name: str, sheet: Sheet) -> Sheet:
    if not sheet.fudge_points:
        raise Refusal(f"That costs a Fudge point, and {name} has none.")
    return replace(sheet, fudge_points=sheet.fudge_points - 1)


def wound_to_shrug(name: str, sheet: Sheet, level: WoundLevel | None = None, number: int | None = None) -> int:
    """The index of their latest wound, or of the latest with this level or number."""
    if not sheet.wounds:
        raise Refusal(f"{name} has no wound to shrug off.")
    for index, wound in reversed(list(enumerate(sheet.wounds))):
        if level in (None, wound) and number in (None, index + 1):
            return index
    wounds = ", ".join(WOUND_LEVELS[wound].name for wound in sheet.wounds)
    raise Refusal(f"{name} has no such wound: only {wounds}.")


def shrugged(name: str, sheet: Sheet, index: int, rules: HouseRules) -> tuple[Sheet, str]:
    """A Fudge point makes a wound one level lighter."""
    after = lightened(name, spent_point(name, sheet), index, rules)
    text = f"{name} spends a Fudge point: the {WOUND_LEVELS[sheet.wounds[index]].name}"
    if len(after.wounds) < len(sheet.wounds):
        return after, f"{text} vanishes."
    return after, f"{text} is only {WOUND_LEVELS[after.wounds[index]].name}."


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
    own = attribute(fight.sheets[who], "dexterity", fight.rules) + tables.STANDING_UP
    return own - best_attribute(fight, 1 - fight.side_of(who), "dexterity")


def rising_tried(fight: Fight, who: str, dice: tuple[Dice, Dice]) -> Moved:
    lead = rising_lead(fight, who)
    side = fight.side_of(who)
    text = f"{fight.names[who]} tries to rise at {lead:+}, rolling {dice[side]} against {dice[1 - side]}"
    if lead + dice[side].total > dice[1 - side].total:
        return fight.with_member(who, prone=False), f"{text}: back on their feet."
    return fight, f"{text}: still prone."
