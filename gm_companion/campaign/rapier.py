"""What happened in a rapier duel."""

from collections.abc import Iterator

from gm_companion.campaign.records import Order, order
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.facts import Desperate, Duel, Touch


def duel_facts(campaign: Campaign, fighters: tuple[str, ...], start: Order) -> Iterator[Touch | Desperate | Duel]:
    """In order, from its start. The last may be the next duel of one of the fighters, which ends it."""
    since = {fact for who in fighters for fact in campaign.facts_of.get(who, ()) if order(fact) > start}
    for fact in sorted(since, key=order):
        if not isinstance(fact, Touch | Desperate | Duel) or fact.id in campaign.conditions.void(fact.who):
            continue
        yield fact
        if isinstance(fact, Duel):
            return
