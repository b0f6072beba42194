"""News that undermines a death ruling. The ruling stands until the referee changes it."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.state import Campaign
from gm_companion.features.field.doubts.raising import doubts_about, raise_doubt
from gm_companion.language.call import Call
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import Dead
from gm_companion.rules.lace.injury import doom


class Grounds(IntEnum):
    """How someone stood when they were ruled dead."""

    NOT_DYING = 0
    DYING = 1
    DUE = 2


class Ruling(NamedTuple):
    id: str
    grounds: Grounds


def ruling_on(campaign: Campaign, who: str) -> Ruling | None:
    """The one by which they are dead, unless it is sealed."""
    if who not in campaign.characters:
        return None
    since = list(takewhile(lambda step: step.condition.dead, reversed(campaign.conditions.story(who))))
    if not since or not isinstance(campaign.facts.get(since[-1].fact), Dead):
        return None
    return Ruling(since[-1].fact, _grounds(replace(since[-1].condition, dead=False)))


def _grounds(who: Condition) -> Grounds:
    death = doom(who)
    if who.due or (death and death.at <= who.now):
        return Grounds.DUE
    if death:
        return Grounds.DYING
    return Grounds.NOT_DYING


def review_rulings(call: Call, before: Campaign, people: Iterable[str]) -> None:
    """Raise a doubt where a ruling has weaker grounds than it had `before`. Close one where they are restored."""
    for who in sorted(people):
        now = ruling_on(call.campaign, who)
        if not now or now.id not in before.facts:
            continue
        was = ruling_on(before, before.facts[now.id].who)  # They may have been merged into someone since.
        if not was or was.id != now.id:
            continue
        raised = doubts_about(call, who, "death")
        if now.grounds < was.grounds and not raised:
            about = [now.id, f"e{call.entry}"]
            raise_doubt(call, "death", who, about, fact=now.id, was_due=was.grounds == Grounds.DUE)
        for doubt in raised:
            first_grounds = Grounds.DUE if doubt.was_due else Grounds.DYING
            if now.grounds >= first_grounds:
                call.drop(doubt)
