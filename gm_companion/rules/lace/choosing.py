"""Which wound is meant when nobody has said, and which of a medic's methods suits it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.first_aid import Method, methods, pushes_needed, too_late, unfit
from gm_companion.rules.lace.sheet import Ability, Sheet
from gm_companion.rules.lace.wounds import Wound


class Aid(NamedTuple):
    """One wound, and a way of treating it."""

    wound: Wound
    method: Method


def is_medic(sheet: Sheet) -> bool:
    return bool(methods(sheet, cauterise=False) or methods(sheet, cauterise=True))


def methods_of(sheet: Sheet, ability: Ability, cauterise: bool) -> list[Method]:
    """What this one Ability gives: a method, or none if it is no use for that kind of first aid."""
    return methods(replace(sheet, abilities=(ability,)), cauterise)


def hurried(known: Sequence[Method], pushes: int) -> list[Method]:
    """The same methods, pushed. One that takes a second can't be, so it is left out if there is another."""
    if not pushes:
        return list(known)
    pushable = [method for method in known if method.seconds > 1] or known
    return [method._replace(seconds=pushed(method.seconds, pushes)) for method in pushable]


def by_urgency(wounds: Iterable[Wound], now: Condition) -> list[Wound]:
    """Someone's wounds at the time of a treatment, with the window that shuts soonest first.

    Those that have been seen to by `now` come last, so that a late report doesn't take the wound of an earlier one.
    """
    seen_to = {wound.id for wound in now.wounds if wound.treated or wound.treatment}
    return sorted(wounds, key=lambda wound: (wound.id in seen_to, wound.shuts))


def best_aid(patient: Condition, wounds: Sequence[Wound], known: Sequence[Method], cauterise: bool) -> Aid:
    """The first wound that can be treated in time, by the first method that does it. Failing that, the nearest miss."""

    def worth(aid: Aid) -> tuple[bool, ...]:
        fits = _fits(aid, cauterise)
        in_time = not too_late(patient, aid.wound, aid.method.seconds)
        return fits and in_time, fits and aid.wound.open, aid.wound.wants_aid, fits

    return max(_every_aid(wounds, known), key=worth)


def fitting_aid(wounds: Sequence[Wound], known: Sequence[Method], cauterise: bool) -> list[Aid]:
    """All that would do for an open wound, if it were quick enough."""
    return [aid for aid in _every_aid(wounds, known) if aid.wound.open and _fits(aid, cauterise)]


def fewest_pushes(patient: Condition, too_slow: Iterable[Aid]) -> int | None:
    """The least that would bring one of these in on time, if any would."""
    needed = [pushes_needed(patient, aid.wound, aid.method.seconds) for aid in too_slow]
    return min(filter(None, needed), default=None)


def _every_aid(wounds: Sequence[Wound], known: Sequence[Method]) -> list[Aid]:
    return [Aid(wound, method) for wound in wounds for method in known]


def _fits(aid: Aid, cauterise: bool) -> bool:
    return not unfit(aid.wound, cauterise, aid.method.singles_only)


def most_first_aid(patient: Condition, medics: Iterable[Condition]) -> int:
    """The HP that these medics could give, if time were no object."""
    heals = [method.heals for medic in medics for method in methods(medic.sheet, cauterise=False)]
    most = max(heals, default=1)
    return sum(min(most, max(1, wound.left)) for wound in patient.wounds if wound.wants_aid)


def most_urgent_wound(who: Condition) -> Wound | None:
    """The first to shut of those that are waiting for first aid, or else the latest."""
    waiting = [wound for wound in who.wounds if wound.wants_aid and not wound.treatment]
    if waiting:
        return min(waiting, key=lambda wound: wound.closes)
    return who.wounds[-1] if who.wounds else None


def wound_to_resist(wounds: Sequence[Wound]) -> Wound:
    """The latest that Drive can help, and for choice one that isn't being ignored already."""
    return max(reversed(wounds), key=lambda wound: (wound.resistible, wound.ignored_until is None))
