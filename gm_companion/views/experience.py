"""What each character has to spend."""

from collections.abc import Mapping

from gm_companion.campaign.derived import derived
from gm_companion.campaign.experience import Award
from gm_companion.campaign.records import Character, order
from gm_companion.campaign.state import Campaign


@derived("xp")
def ledgers(campaign: Campaign) -> Mapping[str, list[Award]]:
    """By character, oldest first."""
    found: dict[str, list[Award]] = {}
    for award in sorted(campaign.tables["xp"].values(), key=order):
        found.setdefault(award.who, []).append(award)
    return found


def xp_of(campaign: Campaign, who: Character) -> int:
    return who.sheet.xp + sum(award.points for award in ledgers(campaign).get(who.id, ()))
