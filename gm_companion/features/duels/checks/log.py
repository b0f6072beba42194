"""The log of the latest rolls."""

from gm_companion.campaign.records import order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.rolls import Roll
from gm_companion.language.call import Call

MOST_KEPT = 20  # Of secret rolls, and as many of the others, so that no secret one makes another vanish.


def latest_rolls(campaign: Campaign) -> list[Roll]:
    """Oldest first."""
    return sorted(campaign.tables["rolls"].values(), key=order)


def add_to_log(call: Call, roll: Roll) -> None:
    call.put(roll)
    alike = [each for each in latest_rolls(call.campaign) if each.secret == roll.secret and each is not roll]
    if outdated := alike[: 1 - MOST_KEPT]:
        call.drop(*outdated)


def log_line(roll: Roll) -> str:
    return f"In secret: {roll.text}" if roll.secret else roll.text
