"""The doubts that are open, and the facts that each is about."""

from gm_companion.campaign.derived import derived
from gm_companion.campaign.records import entered, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.doubts import Doubt, Pair
from gm_companion.rules.lace.facts import AnyFact, Dead, Hit, Respawn, Treat, is_repeat

_KIND_OF_FACT = {"wound": Hit, "aid": Treat, "details": Hit, "death": Dead}


@derived("doubts", "facts", "characters")
def open_doubts(campaign: Campaign) -> list[Doubt]:
    """Oldest first. One whose facts have been taken out of the file by hand is no longer open."""
    standing = [doubt for doubt in campaign.tables["doubts"].values() if still_stands(campaign, doubt)]
    return sorted(standing, key=lambda doubt: (doubt.at, entered(doubt.id)))


@derived("doubts", "facts", "characters")
def in_doubt(campaign: Campaign) -> frozenset[str]:
    """The ids of everyone who has an open doubt."""
    return frozenset(doubt.who for doubt in open_doubts(campaign))


def still_stands(campaign: Campaign, doubt: Doubt) -> bool:
    """There is still something for an answer to act on."""
    who = campaign.characters.get(doubt.who)
    if not who or who.removed:
        return False
    if _is_of_an_earlier_life(campaign, doubt):
        return False
    if doubt.kind in ("wound", "aid"):
        return bool(pairs_of(campaign, doubt))
    if not _is_theirs(campaign, doubt, doubt.fact):
        return False
    if doubt.kind == "details":
        return bool(loose_hits(campaign, doubt.who, doubt.fact))
    return campaign.conditions.story(doubt.who)[-1].condition.dead


def _is_of_an_earlier_life(campaign: Campaign, doubt: Doubt) -> bool:
    """They have respawned since, so neither answer would change anything."""
    respawns = [order(fact) for fact in campaign.facts_of.get(doubt.who, ()) if isinstance(fact, Respawn)]
    return bool(respawns) and all(order(fact) < max(respawns) for fact in facts_in_doubt(campaign, doubt))


def pairs_of(campaign: Campaign, doubt: Doubt) -> list[Pair]:
    """Those of which both reports are still on record."""
    return [
        pair
        for pair in doubt.pairs
        if _is_theirs(campaign, doubt, pair.original) and _is_theirs(campaign, doubt, pair.repeat)
    ]


def _is_theirs(campaign: Campaign, doubt: Doubt, fact_id: str) -> bool:
    fact = campaign.facts.get(fact_id)
    return fact is not None and fact.who == doubt.who and isinstance(fact, _KIND_OF_FACT[doubt.kind])


def loose_hits(campaign: Campaign, who: str, down_id: str) -> list[Hit]:
    """The hits that have been counted as new, but could be the details of this bare `down`."""
    hits = (fact for fact in campaign.facts_of.get(who, ()) if isinstance(fact, Hit) and not is_repeat(fact))
    return sorted((hit for hit in hits if hit.after_down == down_id), key=order)


def facts_in_doubt(campaign: Campaign, doubt: Doubt) -> list[AnyFact]:
    """All that it takes to put the question."""
    ids = [doubt.fact, *(fact_id for pair in doubt.pairs for fact_id in (pair.original, pair.repeat))]
    facts = [campaign.facts[fact_id] for fact_id in ids if fact_id in campaign.facts]
    if doubt.kind == "details":
        facts += loose_hits(campaign, doubt.who, doubt.fact)
    return facts
