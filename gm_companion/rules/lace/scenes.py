"""Moving between scenes, each of which has its own clock.

First aid keeps its two people in one scene. A spell and a duel don't, so the few times that one person holds on
another's account, such as when a spell on them will be finished, keep pace with that other's scene.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.rules.clock import Clock
from gm_companion.rules.lace.condition import Cast, Condition, Doom, Effect
from gm_companion.rules.lace.wounds import Wound

Part = TypeVar("Part", bound=Struct)


def moved(who: Condition, scene: str | None, cast: Cast) -> Iterator[Condition]:
    """They go with all whom first aid ties them to. The fold sets their new clocks."""
    if who.scene == scene:
        return
    for each in tied_by_first_aid(who, cast):
        if each.scene != scene:
            yield replace(cast(each.id) or each, clock=Clock(scene))
            yield from _told_of_the_move(each, scene, cast)


def _told_of_the_move(who: Condition, scene: str | None, cast: Cast) -> Iterator[Condition]:
    """Their foe, and the targets of their work."""

    def told(effect: Effect) -> Effect:
        is_waiting_on_them = effect.source == who.id and effect.begins is not None
        return replace(effect, source_scene=scene) if is_waiting_on_them else effect

    if who.duel and (foe := cast(who.duel.foe)) and foe.duel:
        yield replace(foe, bout=replace(foe.duel, foe_scene=scene))
    if who.task:
        for target in filter(None, map(cast, who.task.targets)):
            yield replace(target, effects=tuple(map(told, target.effects)))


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


def waits_on_another_scene(who: Condition) -> bool:
    if who.duel and who.duel.breaks is not None and who.duel.foe_scene != who.scene:
        return True
    return any(each.begins is not None and each.source_scene != who.scene for each in who.effects)


def kept_in_step(who: Condition, drift: Callable[[str | None, int], int]) -> Condition:
    """With those times corrected. `drift` says how far their own clock gains on a scene's, on its way to a time."""

    def in_step(effect: Effect) -> Effect:
        if effect.begins is None:
            return effect
        settled = effect.begins if effect.breaks is None else effect.breaks
        return _later(effect, drift(effect.source_scene, settled), "begins", "ends", "breaks")

    bout = who.bout
    if who.duel and who.duel.breaks is not None:
        bout = _later(who.duel, drift(who.duel.foe_scene, who.duel.breaks), "breaks")
    return replace(who, bout=bout, effects=tuple(map(in_step, who.effects)))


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
