"""Duels: Technique, parries and Desperate Measures."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Bout, Cast, Condition
from gm_companion.rules.lace.facts import Duel, Touch
from gm_companion.rules.lace.sheet import THRUSTING_SWORDS, Sheet
from gm_companion.rules.refusal import Refusal, require
from gm_companion.rules.text import nearest, squash

DESPERATE_SECONDS = 3


def duel_of(who: Condition) -> Bout:
    if not who.duel:
        raise Refusal(f"{who.name} is not in a duel.")
    return who.duel


def may_have_a_rapier(sheet: Sheet) -> bool:
    """The sheet doesn't say either way: it has no weapon, or one such as `Spanish rapier` or `rapeir`."""
    weapon = squash(sheet.weapon)
    if not weapon:
        return True
    if sheet.has_rapier:
        return False
    if any(sword in weapon for sword in THRUSTING_SWORDS):
        return True
    return nearest(weapon, ["rapier"]) is not None


def can_parry(who: Condition, foe: Condition) -> bool:
    return who.sheet.has_rapier and foe.sheet.has_rapier and who.technique >= 1


def lunge_cost(attacker: Condition, grade: int) -> int:
    """A rapier's blow is a Single, plus one grade for each point of Technique."""
    return grade - 1 if attacker.sheet.has_rapier else 0


def paying(who: Condition, points: int, overruled: bool) -> Condition:
    duel = duel_of(who)
    require(who.technique >= points, overruled, f"{who.name} has {who.technique} Technique, and that costs {points}.")
    return replace(who, bout=replace(duel, spent=duel.spent + min(points, who.technique)))


def begun(who: Condition, fact: Duel, cast: Cast) -> Iterator[Condition]:
    foe = cast(fact.foe)
    if not foe or foe.id == who.id:
        raise Refusal(f"{who.name} needs someone else to fight.")
    for fighter, other in ((who, foe), (foe, who)):
        fighter.require_standing(fact.overruled, "fight a duel")
        if fighter.duel:
            raise Refusal(f"{fighter.name} is in a duel already: end that one first.")
        bout = Bout(fact.id, who.id, other.id, fact.first_blood, foe_scene=other.scene)
        yield replace(fighter, bout=bout, resting_since=None)


def touched(who: Condition, fact: Touch, cast: Cast) -> Iterator[Condition]:
    if foe := cast(duel_of(who).foe):
        yield paying(foe, lunge_cost(foe, fact.grade), fact.overruled)  # The points go even if it is parried.
    if fact.result == "parried":
        yield paying(who, 1, fact.overruled)


def desperate(who: Condition, overruled: bool) -> Condition:
    duel = duel_of(who)
    require(not duel.desperate, overruled, f"{who.name} has used Desperate Measures already: it is once a combat.")
    return replace(who, bout=replace(duel, desperate=True, desperate_ends=who.now + DESPERATE_SECONDS * 1000))


def disturbed(who: Condition) -> Condition:
    """Desperate Measures that were broken off gave nothing, so they may be tried again."""
    if who.duel and who.duel.desperate_ends is not None:
        return replace(who, bout=replace(who.duel, desperate=False, desperate_ends=None))
    return who


def ended(who: Condition, winner: str | None, cast: Cast) -> Iterator[Condition]:
    for fighter in (who, cast(duel_of(who).foe)):
        if fighter and fighter.duel:
            yield replace(fighter, bout=replace(fighter.duel, over=True, winner=winner, desperate_ends=None))
