"""The World tab's two lists: the kinds, and the entries of one kind or the hits of a search."""

from collections import Counter
from collections.abc import Collection

from gm_companion.ui.tabs.world.entry_list import EntryList
from gm_companion.ui.widgets.choice_list import Choice, ChoiceList
from gm_companion.world.entry import KINDS, Entry
from gm_companion.world.gazetteer import Gazetteer, by_name

OURS = "ours"
_NONE_OF_OURS = "Nothing of your own yet. Add an entry, or annotate one of the book's."


class Browser:
    """It fills the lists only while they are wanted, since beside the map they are not."""

    def __init__(self) -> None:
        self.kinds = ChoiceList("Kinds")
        self.entries = EntryList("Entries")
        self.kind: str | None = None  # None while hits are listed.
        self._hits: list[str] = []
        self._world = Gazetteer([])
        self._listed: list[Entry] | None = None
        self._filled: tuple[object, ...] = ()

    @property
    def listed(self) -> list[Entry]:
        if self._listed is None:
            entries = self._world.entries
            if self.kind is None:
                self._listed = [entries[id_] for id_ in self._hits if id_ in entries]
            elif self.kind == OURS:
                self._listed = sorted((entries[id_] for id_ in self._world.canon), key=by_name)
            else:
                self._listed = self._world.of_kind(self.kind)
        return self._listed

    def holds(self, entry: Entry) -> bool:
        if self.kind is None:
            return entry.id in self._hits
        if self.kind == OURS:
            return entry.id in self._world.canon
        return entry.kind == self.kind

    def show_world(self, world: Gazetteer) -> None:
        self._world = world
        self._listed = None

    def list_kind(self, kind: str) -> None:
        self.kind = kind
        self._listed = None

    def list_hits(self, hits: list[Entry]) -> None:
        self.kind = None
        self._hits = [hit.id for hit in hits]
        self._listed = None

    def fill(self, current: str, ticked: Collection[str]) -> None:
        if self._world not in self._filled:
            self._fill_kinds()
        wanted = (self._world, self.listed, set(ticked))
        if wanted != self._filled:
            self._filled = wanted
            self.entries.empty = _NONE_OF_OURS if self.kind == OURS else "No entry matches"
            self.entries.fill(self._choice(entry, entry.id in ticked) for entry in self.listed)
        self.kinds.mark(self.kind)
        self.entries.mark(current)

    def _fill_kinds(self) -> None:
        counts = Counter(entry.kind for entry in self._world.entries.values())
        ours = Choice(OURS, "This campaign's", str(len(self._world.canon)))
        kinds = [Choice(key, kind.plural, str(counts[key])) for key, kind in KINDS.items()]
        self.kinds.fill([ours, *kinds])

    def _choice(self, entry: Entry, ticked: bool) -> Choice:
        name = f"✓ {entry.name}" if ticked else entry.name
        return Choice(entry.id, name, self._detail(entry))

    def _detail(self, entry: Entry) -> str:
        if entry.secret:
            return "GM only"
        if entry.dateline:
            return entry.dateline
        if self.kind in (None, OURS):  # The list mixes kinds.
            return KINDS[entry.kind].label
        if entry.own:
            return "yours"
        return "changed" if entry.amended else ""
