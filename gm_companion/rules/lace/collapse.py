"""What is broken off when an affliction drops someone: their work, and their duel.

A hit is a fact, and reaches everyone concerned as it happens. Harm comes with time alone, which passes for each
character apart. So whoever depends on someone afflicted is told beforehand when that `breaks`.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_companion.rules.lace.afflictions import coming_fall
from gm_companion.rules.lace.condition import Cast, Condition, Effect, Task


def collapsed(who: Condition) -> Condition:
    """Their own side of it. If both duellists drop at once, neither has won."""
    who = replace(who, task=None)
    if not who.duel:
        return who
    winner = None if who.duel.breaks == who.now else who.duel.foe
    return _duel_over(who, winner)


def let_down(who: Condition) -> Condition:
    """The others' side of it: whatever was to break by now has broken."""
    broken = [wound for wound in who.wounds if wound.treatment and _has_come(wound.treatment.breaks, who)]
    if broken:
        who = who.with_wounds(replace(wound, treatment=None) for wound in broken)
    if who.effects:
        who = replace(who, effects=tuple(each for each in who.effects if not _has_come(each.breaks, who)))
    if who.duel and _has_come(who.duel.breaks, who):
        who = _duel_over(who, who.id)
    return who


def _has_come(time: int | None, who: Condition) -> bool:
    return time is not None and time <= who.now


def _duel_over(who: Condition, winner: str | None) -> Condition:
    assert who.duel
    return replace(who, bout=replace(who.duel, over=True, winner=winner, desperate_ends=None, breaks=None))


def forewarned(who: Condition, cast: Cast) -> Iterator[Condition]:
    """Their patient, their targets and their foe, where any of these has yet to know when they will drop, if ever."""
    if not who.task and not who.duel:
        return
    fall = coming_fall(who)
    if who.duel and (foe := cast(who.duel.foe)) and foe.duel:
        breaks = _in_their_time(fall.at, who, foe) if fall else None
        if foe.duel.breaks != breaks:
            yield replace(foe, bout=replace(foe.duel, breaks=breaks))
    task = who.task
    if not task:
        return
    for other in filter(None, map(cast, filter(None, (task.patient, *task.targets)))):
        breaks = None
        if fall and fall.at < task.ends:
            breaks = _in_their_time(fall.at, who, other)
        told = _with_work_breaking(other, who.id, task, breaks)
        if told != other:
            yield told


def _in_their_time(time: int, who: Condition, other: Condition) -> int:
    return other.now + time - who.now


def _with_work_breaking(other: Condition, worker: str, task: Task, breaks: int | None) -> Condition:
    def told(effect: Effect) -> Effect:
        is_waiting_on_them = effect.source == worker and effect.begins is not None
        return replace(effect, breaks=breaks) if is_waiting_on_them else effect

    for wound in other.wounds:
        if wound.id == task.wound and wound.treatment:
            other = other.with_wounds([replace(wound, treatment=replace(wound.treatment, breaks=breaks))])
    return replace(other, effects=tuple(map(told, other.effects)))
