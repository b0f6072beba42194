"""Afflictions in words."""

from gm_companion.rules.lace.facts import Afflict
from gm_companion.rules.time_grades import typed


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
