"""The entries together: links read from both ends, the timeline, and search."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache, cached_property

from gm_companion.resources import resource_path
from gm_companion.world.days import day_title
from gm_companion.world.entry import CROSS_LINK, JOURNAL_PAGE, KINDS, MISSING, Entry, Event, Link, unlinked
from gm_companion.world.link_types import LINK_TYPES
from gm_companion.world.loading import read_entries
from gm_companion.world.lore import Lore
from gm_companion.world.names import Names, book_names, name_key, without_article
from gm_companion.world.search import Index, Wording, search

IN_HISTORY = "In history"
IN_THE_JOURNAL = "In the journal"
MENTIONED_IN = "Mentioned in"
LINKED_FROM = "Linked from"  # By a link in the GM's own words, if they gave none for this end.
_MENTIONS = {"event": IN_HISTORY, JOURNAL_PAGE: IN_THE_JOURNAL}
TYPED_LABELS = tuple(dict.fromkeys(label for link_type in LINK_TYPES.values() for label in link_type))
# Among equal matches the GM's own entries lead, and things come before the events named after them.
RANK_OF_OWN = 0
RANK_OF_SHIPPED = 1
RANK_OF_EVENTS = 3


class Gazetteer:
    """A set of entries that never changes: the shipped ones, or a campaign's."""

    def __init__(
        self,
        entries: Iterable[Entry],
        names: Names | None = None,
        canon: Mapping[str, Lore] | None = None,
        index: Index[Entry] | None = None,
    ) -> None:
        """`canon` is the GM's records, by entry. An `index` may be shared with the gazetteer before an edit."""
        self.entries = {entry.id: entry for entry in entries}
        self.canon = canon or {}
        self._names = names
        self._index = index or entry_index()

    @cached_property
    def names(self) -> Names:
        return self._names or Names(book_names(self.entries.values()), self.entries, {}, ())

    @cached_property
    def dated(self) -> list[Entry]:
        dated = [entry for entry in self.entries.values() if entry.year is not None]
        return sorted(dated, key=_by_year)

    @cached_property
    def timeline(self) -> tuple[Event, ...]:
        return tuple(map(self._as_event, self.dated))

    def _as_event(self, entry: Entry) -> Event:
        return Event(entry.id, entry.year or 0, entry.until, self.unlinked(entry.happening))

    @property
    def index(self) -> Index[Entry]:
        return self._index.follow(self.entries)

    def search(self, text: str, limit: int = 20) -> list[Entry]:
        """Best first."""
        return [self.entries[found.key] for found in search([self.index.read()], text, limit)]

    def named(self, name: str) -> Entry | None:
        return self.entries.get(self.names.find(name) or "")

    def unlinked(self, text: str) -> str:
        return CROSS_LINK.sub(lambda link: link[2] or self.entries[link[1]].name, text)

    def of_kind(self, kind: str) -> list[Entry]:
        entries = [entry for entry in self.entries.values() if entry.kind == kind]
        if kind == JOURNAL_PAGE:  # The latest first, and so too within a day.
            return sorted(entries, key=lambda page: page.date or date.min)[::-1]
        if KINDS[kind].alphabetical:
            return sorted(entries, key=by_name)
        return sorted(entries, key=_by_year)

    def touching(self, id_: str) -> Iterator[tuple[str, Entry, Link | None]]:
        """The label from this end, the entry that points here, and its typed link; None for a mention."""
        key = target_key(id_)
        for other in self._incoming.get(key, ()):
            links = (*other.links, *other.outer_links)
            typed = [link for link in links if target_key(link.target) == key]
            for link in typed:
                yield other.type_of(link).inverse or LINKED_FROM, other, link
            if not typed and other.id != id_:  # A mention is listed only where no typed link says more.
                yield _MENTIONS.get(other.kind, MENTIONED_IN), other, None

    @cached_property
    def _incoming(self) -> dict[str, list[Entry]]:
        incoming: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            for target in entry.targets or targets_of(entry):
                incoming.setdefault(target, []).append(entry)
        return incoming


def target_key(target: str) -> str:
    """Links to nothing are to the same nothing however they spell it."""
    if target.startswith(MISSING):
        return MISSING + name_key(target.removeprefix(MISSING))
    return target


def targets_of(entry: Entry) -> frozenset[str]:
    in_text = [link[1] for link in CROSS_LINK.finditer(entry.whole_text)]
    typed = [link.target for link in (*entry.links, *entry.outer_links)]
    return frozenset(map(target_key, in_text + typed))


def entry_index() -> Index[Entry]:
    return Index(_wording)


def _wording(entry: Entry) -> Wording:
    body = [unlinked(entry.whole_text), entry.note, entry.ours, *(value for _, value in entry.facts)]
    for table in entry.tables:
        # A cell with a link repeats another entry, which is the better hit.
        body += (cell for row in (table.columns, *table.rows) for cell in row if "[[" not in cell)
    years = [str(year) for year in (entry.year, entry.until) if year is not None]
    if entry.date:
        body += [day_title(entry.date), entry.date.isoformat()]
    return Wording(entry.name, entry.aliases, " ".join(body), _rank(entry), years)


def _rank(entry: Entry) -> int:
    if entry.year is not None or entry.until is not None or entry.kind == JOURNAL_PAGE:
        return RANK_OF_EVENTS
    return RANK_OF_OWN if entry.own else RANK_OF_SHIPPED


def by_name(entry: Entry) -> str:
    return without_article(entry.name)


def _by_year(entry: Entry) -> tuple[bool, int]:
    return entry.year is not None, entry.year or 0


@cache
def load_gazetteer() -> Gazetteer:
    """As shipped. `campaign.queries.world.gazetteer_of` gives a campaign's."""
    return Gazetteer(read_entries(resource_path("world")))
