"""Work, Reactions, rest and Ties."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from gm_companion.rules.lace import effects, rapier
from gm_companion.rules.lace.condition import Cast, Condition, Task
from gm_companion.rules.lace.facts import Burn, React
from gm_companion.rules.lace.injury import healed
from gm_companion.rules.refusal import Illegal, Refusal, require
from gm_companion.rules.text import counted, plain
from gm_companion.rules.time_grades import countdown, quicker, whole_seconds

REST = 600_000  # Sitting down for one Fatigue.
RESTED_FATIGUE = 2
BURN_GIVES: dict[int, Literal["hp", "fatigue", "drive"]] = {3: "hp", 2: "fatigue", 1: "drive"}  # By the Tie's level.


def pushed(seconds: int, pushes: int) -> int:
    """Each point of Drive is one step down the ladder of Time Grades."""
    for _ in range(pushes):
        step = quicker(seconds)
        if step is None:
            raise Refusal("Nothing is quicker than 1 second, so a push would gain nothing.")
        seconds = step
    return seconds


def _require_free(who: Condition, overruled: bool) -> None:
    if who.task and not overruled:
        left = countdown(whole_seconds(who.task.ends - who.now))
        raise Illegal(f"{who.name} is busy ({who.task.name}) for another {left}: one piece of work at a time.")


def begun(who: Condition, task: Task, pushes: int, overruled: bool, cast: Cast) -> Iterator[Condition]:
    who.require_standing(overruled, "treat anyone" if task.patient else "use an Ability")
    _require_free(who, overruled)
    require(pushes <= who.rules.pushes, overruled, f"One piece of work takes at most {who.rules.pushes} Drive.")
    yield from interrupted(who, cast)
    who = (cast(who.id) or who).paying("drive", pushes, overruled)
    yield replace(who, task=task, resting_since=None)


def interrupted(who: Condition, cast: Cast) -> Iterator[Condition]:
    """Break off their work, refunding nothing. A wound that they were treating can be taken up again."""
    if task := who.task:
        yield replace(who, task=None)
        yield from effects.withdrawn(who.id, task.targets, cast)
        if task.patient and (patient := cast(task.patient)):
            yield patient.with_wounds(replace(w, treatment=None) for w in patient.wounds if w.id == task.wound)


def reacted(who: Condition, fact: React) -> Condition:
    who.require_standing(fact.overruled, "use a Reaction")
    if who.cooldown_ends is not None:
        left = countdown(whole_seconds(who.cooldown_ends - who.now))
        if fact.pays == "fatigue":
            who = who.paying("fatigue", 1, fact.overruled)
        elif fact.pays == "technique":
            allowed = who.rules.dodge_technique == "on"
            require(allowed, fact.overruled, "Technique pays for a Dodge only under the dodge-technique house rule.")
            who = rapier.paying(who, 1, fact.overruled)
        elif not fact.overruled:
            raise Illegal(f"{who.name}'s cooldown has {left} left: pushing through it costs 1 Fatigue.")
    return replace(who, cooldown_ends=who.now + fact.seconds * 1000, resting_since=None)


def seated(who: Condition, overruled: bool, cast: Cast) -> Iterator[Condition]:
    who.require_alive(overruled)
    _require_free(who, overruled)
    yield from interrupted(who, cast)
    if who.resting_since is None:
        yield replace(cast(who.id) or who, resting_since=who.now)


def next_rested(who: Condition) -> int | None:
    """When sitting down next gives a point of Fatigue."""
    if who.resting_since is None or who.fatigue >= min(RESTED_FATIGUE, who.fatigue_cap):
        return None
    return who.now + REST - (who.now - who.resting_since) % REST


def retied(who: Condition, tie: str, level: int) -> Condition:
    return replace(who, tie_levels=(*who.tie_levels, (plain(tie), level)))


def burned(who: Condition, fact: Burn) -> Condition:
    who.require_alive(fact.overruled)
    tie = next((tie for tie in who.sheet.ties if plain(tie.name) == plain(fact.tie)), None)
    if not tie:
        raise Refusal(f"{who.name} has no Tie to {fact.tie}.")
    level = who.tie_level(tie)
    if level < fact.levels:
        raise Refusal(f"{who.name}'s {tie.name} is at level {level}, too low to burn {counted(fact.levels, 'level')}.")
    for step in range(level, level - fact.levels, -1):
        pool = BURN_GIVES[step]
        who = healed(who, 1) if pool == "hp" else who.gaining(pool, 1)
    return retied(who, tie.name, level - fact.levels)
