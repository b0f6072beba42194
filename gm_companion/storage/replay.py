"""Bringing a campaign file up to date with the journal lines that it lacks."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.campaign.merge import rebased
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import plain


def replayed(campaign: Campaign, lines: Sequence[Line]) -> tuple[Campaign, list[str]]:
    """The campaign, and the ids of records where a hand edit and the journal disagreed. The journal wins."""
    if not lines:
        return campaign, []
    applying, clashing = rebased(campaign, (change for line in lines for change in line.changes()))
    campaign = campaign.applied(applying)
    twins = _told_apart(campaign, {change.id for change in applying})
    return campaign.applied(twins), list(dict.fromkeys(change.id for change in [*clashing, *twins]))


def _told_apart(campaign: Campaign, journalled: set[str]) -> list[Change]:
    """Someone added by hand may have the name or number of someone added in the app meanwhile."""
    names, numbers, changes = set(), set(), []
    taken = {character.number for character in campaign.cast}
    free = (number for number in count(1) if number not in taken)
    for old in sorted(campaign.cast, key=lambda character: character.id not in journalled):
        new = replace(old, number=next(free)) if old.number in numbers else old
        new = replace(new, name=f"{new.name} ({new.number})") if plain(new.name) in names else new
        names.add(plain(new.name))
        numbers.add(new.number)
        if new != old:
            changes.append(Change("characters", old.id, old, new))
    return changes
