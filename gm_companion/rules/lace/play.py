"""What each fact does. This is the one place where a fact meets the rules, whether it is new or replayed."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from gm_companion.rules.lace import (
    abilities,
    afflictions,
    collapse,
    effects,
    facts,
    first_aid,
    growth,
    injury,
    rapier,
    scenes,
)
from gm_companion.rules.lace.condition import Cast, Condition, Task
from gm_companion.rules.refusal import require


def happened(who: Condition, fact: facts.AnyFact, cast: Cast) -> dict[str, Condition]:
    """Everyone whom the fact changes, as they then stand. Raises a refusal if it can't have happened."""
    changed: dict[str, Condition] = {}
    if facts.is_repeat(fact):
        return changed

    # Each rule yields one changed character at a time, and sees what was yielded before.
    def so_far(character_id: str) -> Condition | None:
        return changed.get(character_id) or cast(character_id)

    for condition in _effects(who, fact, so_far):
        changed[condition.id] = condition

    # Whoever is afflicted, or just was, may now drop at another time. So, in turn, may someone whom they are treating.
    waiting = [each.id for each in changed.values() if each.afflictions or _is_afflicted(cast(each.id))]
    while waiting:
        for condition in collapse.forewarned(changed[waiting.pop()], so_far):
            changed[condition.id] = condition
            if condition.afflictions:
                waiting.append(condition.id)
    return changed


def _is_afflicted(who: Condition | None) -> bool:
    return bool(who and who.afflictions)


def _effects(who: Condition, fact: facts.AnyFact, cast: Cast) -> Iterator[Condition]:
    match fact:
        case facts.Hit():
            who = injury.wounded(who, fact)
            yield who
            fallen = who.status != "standing"
            if who.duel and (fallen or who.duel.first_blood):
                yield from rapier.ended(who, who.duel.foe, cast)
            if fallen:
                yield from abilities.interrupted(cast(who.id) or who, cast)
        case facts.Treat():
            yield from first_aid.begun(who, fact, cast)
        case facts.Heal():
            who.require_alive(fact.overruled)
            named = who.wound(fact.wound).id if fact.wound else None
            yield injury.healed(who, fact.points, named)
        case facts.Resist():
            yield injury.resisted(who, fact)
        case facts.Dead() | facts.Depart():
            yield from _died(who, cast)
        case facts.Respawn():
            yield from _died(who, cast)
            yield injury.respawned(cast(who.id) or who)
        case facts.Spare():
            yield from first_aid.relieved(who, [wound for wound in who.wounds if wound.bleeding], cast)
            yield afflictions.caught_up(injury.spared(cast(who.id) or who), who.now)
        case facts.Recover():
            dying = fact.routine and who.status == "dying"
            require(not dying, fact.overruled, f"{who.name} was dying when the event ended: rule dead or spare.")
            yield from first_aid.relieved(who, [wound for wound in who.wounds if wound.treatment], cast)
            yield injury.recovered(cast(who.id) or who, fact.overruled)
        case facts.Improve() | facts.Revise():
            yield growth.with_next_sheet(who)
        case facts.Unlist():
            yield injury.without_healed_wounds(who, fact.keeps)
        case facts.Work():
            task = Task(fact.ability, who.now + fact.seconds * 1000, targets=fact.targets if fact.lasts else ())
            yield from abilities.begun(who, task, fact.pushes, fact.overruled, cast)
            yield from effects.laid(fact, fact.seconds, cast)
        case facts.React():
            yield abilities.reacted(who, fact)
            yield from effects.laid(fact, 0, cast)
        case facts.Afflict():
            yield afflictions.afflicted(who, fact)
        case facts.Dispel():
            yield effects.dispelled(who, fact.effect)
        case facts.Rest():
            yield from abilities.seated(who, fact.overruled, cast)
        case facts.Sleep():
            who.require_alive(False)
            why_not = f"{who.name} was dying when play stopped, so the night gave nothing."
            require(not who.is_dying_or_due, fact.overruled, why_not)
            yield injury.healed(who, fact.hp).gaining("fatigue", fact.fatigue).gaining("drive", fact.drive)
        case facts.Stop():
            who = replace(rapier.disturbed(who), resting_since=None)
            yield who
            yield from abilities.interrupted(who, cast)
        case facts.Spend():
            yield who.paying(fact.pool, fact.points, fact.overruled)
        case facts.Restore():
            yield who.gaining(fact.pool, fact.points)
        case facts.Set():
            if fact.pool == "hp":
                yield injury.with_hp(who, fact.points)
            else:
                yield who.gaining(fact.pool, fact.points - getattr(who, fact.pool))
        case facts.Burn():
            yield abilities.burned(who, fact)
        case facts.Retie():
            yield abilities.retied(who, fact.tie, fact.level)
        case facts.Move():
            yield from scenes.moved(who, fact.scene, cast)
        case facts.Duel():
            yield from rapier.begun(who, fact, cast)
        case facts.Touch():
            yield from rapier.touched(who, fact, cast)
        case facts.Desperate():
            yield rapier.desperate(who, fact.overruled)
        case facts.End():
            yield from rapier.ended(who, who.id if fact.won else None, cast)
        case _:
            assert_never(fact)


def _died(who: Condition, cast: Cast) -> Iterator[Condition]:
    """Their duel is lost, their work is broken off, and their medics are free."""
    who = replace(who, dead=True, resting_since=None, cooldown_ends=None)
    yield who
    if who.duel:
        yield from rapier.ended(who, who.duel.foe, cast)
    yield from first_aid.relieved(who, [wound for wound in who.wounds if wound.treatment], cast)
    yield from abilities.interrupted(cast(who.id) or who, cast)
