"""What time alone does to a character."""

from msgspec.structs import replace

from gm_companion.rules.lace import effects, first_aid
from gm_companion.rules.lace.abilities import next_rested
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.lace.wounds import Wound


def next_change(who: Condition) -> int | None:
    """The next instant at which something runs out or is finished."""
    times = [who.cooldown_ends, next_rested(who)]
    if who.task:
        times.append(who.task.ends)
    if who.bout:
        times.append(who.bout.desperate_ends)
    death = doom(who) if who.hp <= 0 else None
    if death:
        times.append(death.at)
    for effect in who.effects:
        times += (effect.begins, effect.ends)
    for wound in who.wounds:
        times += (wound.shock_until, wound.ignored_until)
        if wound.open:
            times.append(wound.closes)
        if wound.treatment:
            times.append(wound.treatment.ends)
    known = [time for time in times if time is not None]
    return max(who.now, min(known)) if known else None


def passed(who: Condition, until: int, *, last_instant_open: bool = False) -> Condition:
    """A window's last instant counts: for a fact that happens at `until`, windows that shut then are left open."""
    while (time := next_change(who)) is not None and time <= until:
        who = _finish(who, time)
        if time == until and last_instant_open:
            break
        who = _shut(who)
    return who if who.now >= until else replace(who, now=until)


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
    return who


def _shut(who: Condition) -> Condition:
    death = doom(who)
    if death and death.at <= who.now:
        who = replace(who, due=death)
    shutting = [wound for wound in who.wounds if wound.open and wound.closes <= who.now]
    if not shutting:
        return who
    return who.with_wounds(replace(wound, open=False, bleeding=False) for wound in shutting)
