"""Moving between scenes, each of which has its own clock."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.rules.clock import Clock
from gm_companion.rules.lace.condition import Cast, Condition, Doom
from gm_companion.rules.lace.wounds import Wound

Part = TypeVar("Part", bound=Struct)


def moved(who: Condition, scene: str | None, cast: Cast) -> Iterator[Condition]:
    """They go with all whom first aid ties them to. The fold sets their new clocks."""
    if who.scene == scene:
        return
    for each in tied_by_first_aid(who, cast):
        if each.scene != scene:
            yield replace(each, clock=Clock(scene))


def tied_by_first_aid(who: Condition, cast: Cast) -> list[Condition]:
    """Themselves, their patient and their medics; and those people's in turn."""
    group = {who.id: who}
    waiting = [who]
    while waiting:
        for partner in _partners(waiting.pop()):
            if partner not in group and (condition := cast(partner)):
                group[partner] = condition
                waiting.append(condition)
    return list(group.values())


def _partners(who: Condition) -> Iterator[str]:
    if who.task and who.task.patient:
        yield who.task.patient
    for wound in who.wounds:
        if wound.treatment and wound.treatment.medic:
            yield wound.treatment.medic


def rebased(who: Condition, now: int) -> Condition:
    """The same, with their clock and all their times reset so that it is `now`. For weighing people together."""
    by = now - who.now
    if not by:
        return who
    return replace(
        _later(who, by, "now", "cooldown_ends", "resting_since"),
        clock=who.clock._replace(behind=who.clock.behind - by),
        wounds=tuple(_later_wound(wound, by) for wound in who.wounds),
        felled=_later_doom(who.felled, by),
        due=_later_doom(who.due, by),
        task=who.task and _later(who.task, by, "ends"),
        bout=who.bout and _later(who.bout, by, "desperate_ends", "breaks"),
        effects=tuple(_later(effect, by, "begins", "ends", "breaks") for effect in who.effects),
        afflictions=tuple(_later(each, by, "begins", "ends") for each in who.afflictions),
    )


def _later(part: Part, by: int, *fields: str) -> Part:
    times: dict[str, Any] = {field: getattr(part, field) for field in fields}
    return replace(part, **{field: time + by for field, time in times.items() if time is not None})


def _later_wound(wound: Wound, by: int) -> Wound:
    treatment = wound.treatment and _later(wound.treatment, by, "ends", "breaks")
    return replace(_later(wound, by, "struck", "shuts", "shock_until", "ignored_until"), treatment=treatment)


def _later_doom(doom: Doom | None, by: int) -> Doom | None:
    return doom._replace(at=doom.at + by) if doom else None
