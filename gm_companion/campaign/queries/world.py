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


class _WorldBuilder:
    """Lays one state's canon over the shipped gazetteer."""

    def __init__(self, campaign: Campaign) -> None:
        self._sources = campaign.tables["world"].values(), campaign.tables["link_names"].values(), campaign.rules
        self.world: Gazetteer | None = None

    def steps(self) -> Iterator[None]:
        """They may be left off and begun again: the overlay remembers each entry that it has made."""
        if not self.world:
            for made in overlay().laying(*self._sources):
                self.world = self.world or made
                yield None


_builder_for = derived("world", "link_names", "rules")(_WorldBuilder)


def gazetteer_of(campaign: Campaign) -> Gazetteer:
    """The same object until the canon or a house rule changes."""
    builder = _builder_for(campaign)
    for _ in builder.steps():
        pass
    assert builder.world
    return builder.world


def preparing(campaign: Campaign) -> Iterator[None]:
    """The work of `gazetteer_of`, in small steps."""
    return _builder_for(campaign).steps()
