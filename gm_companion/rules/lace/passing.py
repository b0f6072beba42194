"""What time alone does to a character."""

from msgspec.structs import replace

from gm_companion.rules.lace import afflictions, collapse, effects, first_aid
from gm_companion.rules.lace.abilities import next_rested
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.lace.wounds import Wound


def next_change(who: Condition) -> int | None:
    """The next instant at which something runs out or is finished."""
    times = _countdowns(who)
    times += [wound.closes for wound in who.wounds if wound.open]
    if who.hp <= 0 and (death := doom(who)):
        times.append(death.at)
    if who.afflictions and (harm := afflictions.next_harm(who)):
        times.append(harm.at)
    return max(who.now, min(times)) if times else None


def _countdowns(who: Condition) -> list[int]:
    """When each thing ends, other than harm, windows and death."""
    times = [who.cooldown_ends, next_rested(who)]
    if who.task:
        times.append(who.task.ends)
    if who.duel:
        times += (who.duel.desperate_ends, who.duel.breaks)
    for effect in who.effects:
        times += (effect.begins, effect.ends, effect.breaks)
    for affliction in who.afflictions:
        times += (_running(affliction.begins, who.now), affliction.ends)
    for wound in who.wounds:
        times += (wound.shock_until, wound.ignored_until)
        if wound.treatment:
            times.append(wound.treatment.stops)
    return [time for time in times if time is not None]


def passed(who: Condition, until: int, *, last_instant_open: bool = False) -> Condition:
    """A window's last instant counts: for a fact that happens at `until`, windows that shut then are left open."""
    while (time := next_change(who)) is not None and time <= until:
        who = _finish(who, time)
        if time == until and last_instant_open:
            break
        who = _shut(who)
        if who.afflictions and time < until:
            who = through_plain_harm(who, until)
    return who if who.now >= until else replace(who, now=until)


def through_plain_harm(who: Condition, until: int) -> Condition:
    """On to just before anything happens but the loss of HP and the shutting of windows.

    Harm may come every second, and taking each as a step of its own would go through all the wounds before it.
    """
    turning_points = [until, *_countdowns(who)]
    if fall := afflictions.coming_fall(who):
        turning_points.append(fall.at)
    if death := afflictions.coming_death(who):
        turning_points.append(death.at)
    last = min(turning_points) - 1
    if last <= who.now:
        return who
    return _shut(replace(afflictions.harmed(who, last), now=last))


def _running(ends: int | None, now: int) -> int | None:
    return ends if ends is not None and ends > now else None


def _eased(wound: Wound, now: int) -> Wound:
    if wound.shock_until is None and wound.ignored_until is None:
        return wound
    return replace(
        wound, shock_until=_running(wound.shock_until, now), ignored_until=_running(wound.ignored_until, now)
    )


def _finish(who: Condition, now: int) -> Condition:
    rested = next_rested(who) == now
    bout = who.bout
    if bout and bout.desperate_ends is not None and bout.desperate_ends <= now:
        bout = replace(bout, desperate_ends=None, spent=max(0, bout.spent - 1))
    who = replace(
        who,
        now=now,
        fatigue=who.fatigue + rested,
        wounds=tuple(_eased(wound, now) for wound in who.wounds),
        task=who.task if who.task and who.task.ends > now else None,
        cooldown_ends=_running(who.cooldown_ends, now),
        bout=bout,
        effects=effects.as_at(who.effects, now),
    )
    for wound in who.wounds:
        if wound.treatment and wound.treatment.ends <= now:
            who = first_aid.finished(who, who.wound(wound.id), wound.treatment)
    if who.afflictions:
        who = _suffer(who)
    return collapse.let_down(who)


def _suffer(who: Condition) -> Condition:
    """Harm comes after whatever is finished at the same instant."""
    harmed = afflictions.harmed(who, who.now)
    if who.hp > 0 >= harmed.hp:
        harmed = collapse.collapsed(harmed)
    lasting = tuple(each for each in harmed.afflictions if each.ends is None or each.ends > who.now)
    return replace(harmed, afflictions=lasting)


def _shut(who: Condition) -> Condition:
    death = doom(who)
    if death and death.at <= who.now:
        who = replace(who, due=death)
    shutting = [wound for wound in who.wounds if wound.open and wound.closes <= who.now]
    if not shutting:
        return who
    return who.with_wounds(replace(wound, open=False, bleeding=False) for wound in shutting)
