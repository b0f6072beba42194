"""The entries together: links read from both ends, the timeline, and search."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from gm_companion.resources import resource_path
from gm_companion.world.entry import KINDS, LINK_TYPES, Entry, Event, spans, unlinked
from gm_companion.world.loading import read_entries
from gm_companion.world.plain_text import entry_text
from gm_companion.world.search import Index, without_article

IN_HISTORY, MENTIONED_IN = "In history", "Mentioned in"
_LABELS = tuple(dict.fromkeys([*(label for type_ in LINK_TYPES.values() for label in type_), IN_HISTORY, MENTIONED_IN]))


class Related(NamedTuple):
    label: str
    entries: tuple[Entry, ...]


class Gazetteer:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.id: entry for entry in entries}
        events = (
            Event(entry.id, entry.year, entry.until, unlinked(entry.text))
            for entry in self.entries.values()
            if entry.year is not None
        )
        self.timeline = tuple(sorted(events, key=lambda event: event.year))

    def search(self, text: str, limit: int = 20) -> list[Entry]:
        """Best first."""
        return self._index.search(text, limit)

    def of_kind(self, kind: str) -> list[Entry]:
        entries = [entry for entry in self.entries.values() if entry.kind == kind]
        return sorted(entries, key=_by_name if KINDS[kind].alphabetical else _by_year)

    def related(self, entry: Entry) -> list[Related]:
        """Every link that touches the entry, whichever end it was written at."""
        links = self._links.get(entry.id, {})
        return [
            Related(label, tuple(sorted((self.entries[id_] for id_ in links[label]), key=_by_year_then_name)))
            for label in _LABELS
            if label in links
        ]

    def as_text(self, entry: Entry) -> str:
        return entry_text(entry, self.related(entry))

    @cached_property
    def _index(self) -> Index:
        return Index(list(self.entries.values()))

    @cached_property
    def _links(self) -> dict[str, dict[str, set[str]]]:
        links: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for entry in self.entries.values():
            for type_, target in entry.links:
                links[entry.id][LINK_TYPES[type_].label].add(target)
                links[target][LINK_TYPES[type_].inverse].add(entry.id)
        # A mention is listed only where no typed link says more.
        for entry in self.entries.values():
            for _, mentioned in spans(entry.text):
                if mentioned and not any(entry.id in ids for ids in links[mentioned].values()):
                    links[mentioned][IN_HISTORY if entry.kind == "event" else MENTIONED_IN].add(entry.id)
        return links


def _by_name(entry: Entry) -> str:
    return without_article(entry.name)


def _by_year(entry: Entry) -> tuple[bool, int]:
    return entry.year is not None, entry.year or 0


def _by_year_then_name(entry: Entry) -> tuple[bool, int, str]:
    return entry.year is None, entry.year or 0, _by_name(entry)


@cache
def load_gazetteer() -> Gazetteer:
    return Gazetteer(read_entries(resource_path("world")))
