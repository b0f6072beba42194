"""A campaign's world: the shipped gazetteer, with the GM's canon and house rules laid over it."""

from collections.abc import Iterator
from functools import cache

from gm_companion.campaign.derived import derived
from gm_companion.campaign.state import Campaign
from gm_companion.world.gazetteer import Gazetteer, load_gazetteer
from gm_companion.world.overlay import Overlay


@cache
def overlay() -> Overlay:
    return Overlay(load_gazetteer())


@derived("world", "link_names", "rules")
def gazetteer_of(campaign: Campaign) -> Gazetteer:
    """The same object until the canon or a house rule changes."""
    return overlay().laid(campaign.tables["world"].values(), campaign.tables["link_names"].values(), campaign.rules)


def preparing(campaign: Campaign) -> Iterator[object]:
    """The bulk of `gazetteer_of`, in small steps."""
    return overlay().laying(campaign.tables["world"].values(), campaign.tables["link_names"].values(), campaign.rules)
