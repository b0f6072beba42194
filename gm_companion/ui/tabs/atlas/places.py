"""What the map has to show of a gazetteer: where each place is, and whom it borders."""

from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

import msgspec
import tomli

from gm_companion.resources import resource_path
from gm_companion.ui.tabs.atlas.projection import on_sheet
from gm_companion.world.entry import PLACE_KINDS, Entry
from gm_companion.world.gazetteer import Gazetteer

Position = tuple[float, float]

_ORDER = ("sea", "realm", "capital", "city", "island", "range", "region", "river", "subdivision")
_OWN_REACH = {"realm": 100, "region": 100, "historical": 100, "subdivision": 40}


class Shipped(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A record of resources/map/places.toml, which explains the fields."""

    at: Position
    reach: float = 0
    look: str = ""
    first: bool = False
    ridges: tuple[tuple[Position, ...], ...] = ()
    course: tuple[Position, ...] = ()
    woods: tuple[tuple[float, float, float], ...] = ()


@cache
def shipped() -> dict[str, Shipped]:
    return msgspec.convert(tomli.loads(resource_path("map", "places.toml").read_text("utf-8")), dict[str, Shipped])


class Mark(NamedTuple):
    """A place on the sheet. One that has no position of its own is `within` another, and is at that one's."""

    entry: Entry
    x: float
    y: float
    reach: float
    look: str
    within: Entry | None = None

    @property
    def is_point(self) -> bool:
        return not (self.reach or self.within)


class Places:
    def __init__(self, world: Gazetteer) -> None:
        self._world = world
        self._marks: dict[str, Mark | None] = {}

    def entry(self, id_: str) -> Entry | None:
        return self._world.entries.get(id_)

    def linked(self, entry: Entry, type_: str) -> list[Entry]:
        others = [self.entry(link.target) for link in entry.links if link.type == type_]
        return [other for other in others if other]

    def linking(self, id_: str, type_: str) -> list[Entry]:
        return self._inverse.get((id_, type_), [])

    def mark(self, id_: str) -> Mark | None:
        if id_ not in self._marks:
            entry = self.entry(id_)
            if not entry:
                return None
            self._marks[id_] = self._pinned(entry) or self._borrowed(entry)
        return self._marks[id_]

    def ids(self) -> list[str]:
        return [entry.id for entry in self._world.entries.values() if entry.kind in PLACE_KINDS or entry.position]

    def neighbours(self, id_: str) -> list[Entry]:
        entry = self.entry(id_)
        if not entry:
            return []
        both_ways = [*self.linked(entry, "borders"), *self.linking(id_, "borders")]
        others = {each.id: each for each in both_ways if each.id != id_}
        return sorted(others.values(), key=lambda each: each.name)

    def _pinned(self, entry: Entry) -> Mark | None:
        position = entry.position
        reach: float = _OWN_REACH.get(entry.kind, 0)
        look = entry.kind
        known = shipped().get(entry.id)
        if known and not entry.own:
            position = position or known.at
            reach = known.reach
            look = known.look or look
        at = on_sheet(*position) if position else None
        if not at:
            return None
        if not reach and (entry.kind == "realm" or self.linking(entry.id, "capital")):
            look = "capital"
        return Mark(entry, *at, reach, look)

    def _borrowed(self, entry: Entry) -> Mark | None:
        """From the nearest thing that it is part of. A pin that is off the sheet borrows nothing."""
        if entry.kind not in PLACE_KINDS or entry.position:
            return None
        seen = {entry.id}
        parents = self.linked(entry, "part_of")
        for parent in parents:  # It grows as it is read.
            if parent.id not in seen:
                seen.add(parent.id)
                if mark := self._pinned(parent):
                    return mark._replace(entry=entry, look=entry.kind, within=parent)
                parents += self.linked(parent, "part_of")
        return None

    @cached_property
    def _inverse(self) -> dict[tuple[str, str], list[Entry]]:
        inverse = defaultdict(list)
        for entry in self._world.entries.values():
            for link in entry.links:
                inverse[link.target, link.type].append(entry)
        return inverse


def is_landmark(mark: Mark) -> bool:
    """One of the few that the map is found by, and so named at every zoom."""
    known = shipped().get(mark.entry.id)
    return known is not None and known.first


def precedence(mark: Mark) -> tuple[bool, float, float]:
    """Where there isn't room for every name, the least of these is lettered."""
    look = "realm" if mark.entry.kind == "realm" else mark.look
    rank: float = _ORDER.index(look) if look in _ORDER else len(_ORDER)
    if mark.entry.own:  # The campaign happens there, but it should not crowd out the realms.
        rank = _ORDER.index("realm") + 0.5 + rank / 100
    return not is_landmark(mark), rank, -(mark.reach or 112)
