"""Afflictions in words."""

from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.rules.lace.afflictions import coming_fall, death_unaided, harm_times, harms_of
from gm_companion.rules.lace.condition import Affliction, Condition
from gm_companion.rules.lace.facts import Afflict
from gm_companion.rules.lace.injury import unaided
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown, typed


def affliction_terms(fact: Afflict) -> str:
    """As it was given: `after 5m, 1 HP every 2m, for 30m`."""
    terms = []
    if fact.after:
        terms.append(f"after {typed(fact.after)}")
    if not fact.harm:
        terms.append("no harm")
    elif fact.every:
        terms.append(f"{fact.harm} HP every {typed(fact.every)}")
    else:
        terms.append(f"{fact.harm} HP once")
    terms.append(f"for {typed(fact.lasts)}" if fact.lasts else "until dispelled")
    return ", ".join(terms)


def affliction_words(present: Present, who: Condition, affliction: Affliction) -> str:
    """As it stands: `Hemlock: 1 HP in 1:20, then every 2m`."""
    return f"{affliction.name}: {affliction_state(present, who, affliction)}"


def affliction_state(present: Present, who: Condition, affliction: Affliction) -> str:
    def when(time: int) -> str:
        return f"in {countdown(present.left(time, who.clock))}"

    parts = []
    harm = next(harms_of(who, affliction), None)
    if affliction.begins > who.now:
        parts.append(f"takes hold {when(affliction.begins)}")
        if harm:
            parts.append(f"for {harm.points} HP")
    elif harm:
        parts.append(f"{harm.points} HP {when(harm.at)}")
    if harm and harms_again(affliction):
        parts.append(f"then every {typed(affliction.every // 1000)}")
    if affliction.ends is not None:
        parts.append(f"wears off {when(affliction.ends)}")
    return ", ".join(parts) or "until dispelled"


def harms_again(affliction: Affliction) -> bool:
    """Its next harm is not its last."""
    return len(harm_times(affliction)) > affliction.done + 1


def still_harming(who: Condition) -> str:
    """The names of those that have harm to come, if any have."""
    names = [each.name for each in who.afflictions if next(harms_of(who, each), None)]
    return listed(list(dict.fromkeys(names))) if names else ""


def fate_words(present: Present, who: Condition) -> str:
    """`will die of Hemlock in 23:00`, for someone who isn't dying yet. Nothing if they won't."""
    fall = coming_fall(unaided(who))
    death = fall and death_unaided(who)
    if not fall or not death:
        return ""
    return f"will die of {fall.cause} in {countdown(present.left(death.at, who.clock))}"


def affliction_data(present: Present, who: Condition, affliction: Affliction) -> dict[str, Any]:
    harm = next(harms_of(who, affliction), None)
    return {
        "name": affliction.name,
        "takes_hold_in": present.left(affliction.begins, who.clock),
        "harm": affliction.harm,
        "harm_in": present.left(harm.at, who.clock) if harm else None,
        "every": affliction.every // 1000 or None,
        "left": None if affliction.ends is None else present.left(affliction.ends, who.clock),
        "entry": affliction.id,
    }
