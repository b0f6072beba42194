"""The latest rolls, as the players may see them. It is an allow-list: no modifier, difficulty or wound is copied."""

from msgspec import Struct

from gm_companion.campaign.present import Present
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.rolls import Roll
from gm_companion.features.canon.secrecy import gives_away, in_sight
from gm_companion.features.duels.checks.check import verdict, winner_words
from gm_companion.features.duels.checks.log import latest_rolls
from gm_companion.rules.time_grades import MINUTE
from gm_companion.world.secrets import public_name

MOST_SHOWN = 5
SHOWN_FOR = 10 * MINUTE * 1000


class PublicRoll(Struct, frozen=True):
    title: str  # `Athos: Climbing`, or `2d6+1`.
    dice: str
    result: str  # `Good: success`, `Athos wins by 2`, or `8`.
    success: bool | None  # None if there was no difficulty to reach.


def public_rolls(present: Present) -> tuple[PublicRoll, ...]:
    """Newest first."""
    campaign = present.campaign
    recent = [roll for roll in latest_rolls(campaign) if present.moment.at - roll.at < SHOWN_FOR]
    shown = [roll for roll in reversed(recent) if is_public_roll(campaign, roll)]
    return tuple(_public(campaign, roll) for roll in shown[:MOST_SHOWN])


def is_public_roll(campaign: Campaign, roll: Roll) -> bool:
    if roll.secret or not all(in_sight(campaign, who) for who in roll.who):
        return False
    return not any(gives_away(campaign, what) for what in roll.what)


def _public(campaign: Campaign, roll: Roll) -> PublicRoll:
    names = [public_name(campaign.name_of(who)) for who in roll.who]
    sides = [f"{name}: {trait}" for name, trait in zip(names, roll.what, strict=False)]
    title = " against ".join(sides or roll.what)
    if roll.margin is None:
        return PublicRoll(title, roll.dice, roll.result, None)
    if len(names) > 1:
        return PublicRoll(title, roll.dice, winner_words(names, roll.margin), None)
    return PublicRoll(title, roll.dice, f"{roll.result}: {verdict(roll.margin)}", roll.margin >= 0)
