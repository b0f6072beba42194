"""The World tab's two lists: the kinds, and the entries of one kind or the hits of a search."""

from collections import Counter
from collections.abc import Collection

from gm_companion.ui.widgets.choice_list import Choice, ChoiceList
from gm_companion.world.entry import KINDS, Entry
from gm_companion.world.gazetteer import Gazetteer, by_name

OURS = "ours"
_NONE_OF_OURS = "Nothing of your own yet. Add an entry, or annotate one of the book's."


class Browser:
    """It fills the lists only while they are wanted, since beside the map they are not."""

    def __init__(self) -> None:
        self.kinds, self.entries = ChoiceList("Kinds"), ChoiceList("Entries")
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
                self._listed = sorted(map(entries.__getitem__, self._world.canon), key=by_name)
            else:
                self._listed = self._world.of_kind(self.kind)
        return self._listed

    def holds(self, entry: Entry) -> bool:
        if self.kind is None:
            return entry.id in self._hits
        return entry.id in self._world.canon if self.kind == OURS else entry.kind == self.kind

    def show_world(self, world: Gazetteer) -> None:
        self._world, self._listed = world, None

    def list_kind(self, kind: str) -> None:
        self.kind, self._listed = kind, None

    def list_hits(self, hits: list[Entry]) -> None:
        self.kind, self._listed, self._hits = None, None, [hit.id for hit in hits]

    def fill(self, current: str, ticked: Collection[str]) -> None:
        world, listed, mixed = self._world, self.listed, self.kind in (None, OURS)
        if world not in self._filled:
            counts = Counter(entry.kind for entry in world.entries.values())
            kinds = (Choice(key, kind.plural, str(counts[key])) for key, kind in KINDS.items())
            self.kinds.fill([Choice(OURS, "This campaign's", str(len(world.canon))), *kinds])
        if (filled := (world, listed, set(ticked))) != self._filled:
            self._filled = filled
            self.entries.empty = _NONE_OF_OURS if self.kind == OURS else "No entry matches"
            self.entries.fill(Choice(e.id, "✓ " * (e.id in ticked) + e.name, _detail(e, mixed)) for e in listed)
        self.kinds.mark(self.kind)
        self.entries.mark(current)


def _detail(entry: Entry, mixed: bool) -> str:
    if entry.secret:
        return "GM only"
    return entry.when or (KINDS[entry.kind].label if mixed else "yours" if entry.own else "changed" * entry.amended)
