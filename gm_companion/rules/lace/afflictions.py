"""Poisons, curses and spells that do their harm as time passes. The rule is ours: the game's text has none.

An affliction harms when it takes hold, and then at each interval while it lasts. Each harm is a wound of no location or
severity, with the usual window, that first aid can't bind.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.lace.condition import Affliction, Condition, Doom
from gm_companion.rules.lace.facts import Afflict
from gm_companion.rules.lace.injury import doom, unaided
from gm_companion.rules.lace.wounds import Blow, Wound
from gm_companion.rules.refusal import Refusal

MOST_HARMS = 1000  # Of one affliction. At one a second, that outlasts anyone's ten minutes.
MOST_AFFLICTIONS = 20  # On one character at once.


class Harm(NamedTuple):
    """One wound that an affliction will deal."""

    at: int
    points: int
    wound: str  # Its id: e41+3 is the third harm of e41.
    cause: str


def afflicted(who: Condition, fact: Afflict) -> Condition:
    """A second dose runs beside the first."""
    who.require_alive(fact.overruled)
    if len(who.afflictions) >= MOST_AFFLICTIONS:
        raise Refusal(f"{who.name} has {MOST_AFFLICTIONS} afflictions already, which is the most: dispel one first.")
    begins = who.now + fact.after * 1000
    ends = begins + fact.lasts * 1000 if fact.lasts else None
    new = Affliction(fact.id, fact.name, begins, ends, fact.every * 1000, fact.harm, delay=fact.after * 1000)
    return replace(who, afflictions=(*who.afflictions, new))


def harm_times(affliction: Affliction) -> range:
    """Every instant at which it harms, past or to come. It does none at the instant that it wears off."""
    if not affliction.harm:
        return range(0)
    if not affliction.every:
        return range(affliction.begins, affliction.begins + 1)
    stop = affliction.begins + MOST_HARMS * affliction.every
    if affliction.ends is not None:
        stop = min(stop, affliction.ends)
    return range(affliction.begins, stop, affliction.every)


def harms_of(who: Condition, affliction: Affliction) -> Iterator[Harm]:
    """Those that are still to come. There are none while death is due."""
    if who.due or who.dead:
        return
    for number, at in enumerate(harm_times(affliction)[affliction.done :], affliction.done + 1):
        yield Harm(at, affliction.harm, f"{affliction.id}+{number}", affliction.name)


def harms_to_come(who: Condition) -> Iterator[Harm]:
    """Of all their afflictions, soonest first."""
    return merge(*(harms_of(who, each) for each in who.afflictions), key=attrgetter("at"))


def next_harm(who: Condition) -> Harm | None:
    return next(harms_to_come(who), None)


def harmed(who: Condition, until: int) -> Condition:
    """With all the harm that comes by then."""
    harms = list(takewhile(lambda harm: harm.at <= until, harms_to_come(who)))
    if not harms:
        return who
    return caught_up(_wounded(who, harms), until)


def caught_up(who: Condition, until: int) -> Condition:
    """No harm from before then is still owed: it has been dealt, or it was missed while death was due."""
    afflictions = (replace(each, done=bisect_right(harm_times(each), until)) for each in who.afflictions)
    return replace(who, afflictions=tuple(afflictions))


def _wounded(who: Condition, harms: Iterable[Harm]) -> Condition:
    hp = who.hp
    felled = who.felled
    wounds = list(who.wounds)
    for harm in harms:
        if 0 < hp <= harm.points:
            felled = Doom(harm.at, harm.wound)
        hp -= harm.points
        shuts = harm.at + who.rules.window * 1000
        wounds.append(Wound(harm.wound, Blow(None, cause=harm.cause), None, harm.at, shuts, left=harm.points))
    fatigue = min(who.fatigue, max(0, hp))
    return replace(who, hp=hp, fatigue=fatigue, wounds=tuple(wounds), felled=felled, resting_since=None)


def coming_fall(who: Condition) -> Harm | None:
    """The harm that will take them from above 0 HP to 0, even with the first aid that is under way."""
    if who.hp <= 0 or not who.afflictions:
        return None
    hp = who.hp
    aid = list(_aid_under_way(who))
    for harm in harms_to_come(who):
        hp -= harm.points
        if hp + sum(points for ends, points in aid if ends <= harm.at) <= 0:
            return harm
    return None


def fall_by_harm(who: Condition) -> Harm | None:
    """The harm that took them to 0 HP, if they are there still and it was no hit that did it."""
    if who.hp > 0 or not who.felled:
        return None
    for wound in who.wounds:
        if wound.id == who.felled.wound and wound.blow.cause:
            return Harm(wound.struck, wound.left, wound.id, wound.blow.cause)
    return None


def _aid_under_way(who: Condition) -> Iterator[tuple[int, int]]:
    """When each treatment will be finished, and the HP that it will give."""
    for wound in who.wounds:
        treatment = wound.treatment
        if not treatment or treatment.breaks is not None:
            continue
        if wound.severed and not wound.left:
            yield treatment.ends, 1
        else:
            yield treatment.ends, min(treatment.heals, wound.left)


def coming_death(who: Condition) -> Doom | None:
    """When death will fall due if no treatment finishes, counting the harm to come. They may be standing yet."""
    if not who.afflictions:
        return doom(who)
    harms = list(_harms_in_time(who))
    return doom(_wounded(who, harms))


def death_unaided(who: Condition) -> Doom | None:
    """The same, but as if nobody were holding a window open by treating it."""
    return coming_death(unaided(who))


def _harms_in_time(who: Condition) -> Iterator[Harm]:
    """Up to the first that would find them at 0 HP with every window shut, and so could change nothing."""
    hp = who.hp
    last_shuts = max((wound.closes for wound in who.wounds if wound.open), default=who.now)
    for harm in harms_to_come(who):
        if hp <= 0 and harm.at > last_shuts:
            return
        yield harm
        hp -= harm.points
        last_shuts = max(last_shuts, harm.at + who.rules.window * 1000)


def affliction_id(wound_id: str) -> str:
    """Of the fact that a wound comes from: a harm's affliction, or else the wound's own hit."""
    return wound_id.partition("+")[0]
