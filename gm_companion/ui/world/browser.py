"""The World tab's two lists: the kinds, and the entries of one kind or the hits of a search."""

from collections import Counter
from collections.abc import Container

from gm_companion.ui.world.lists import Choice, ChoiceList
from gm_companion.world.entry import KINDS, Entry
from gm_companion.world.gazetteer import Gazetteer, by_name

OURS = "ours"
_NONE_OF_OURS = "Nothing of your own yet. Add an entry, or annotate one of the book's."


class Browser:
    def __init__(self) -> None:
        self.kinds, self.entries = ChoiceList("Kinds"), ChoiceList("Entries")
        self.kind: str | None = None  # None while hits are listed.
        self.listed: list[Entry] = []
        self._world = Gazetteer([])

    def show_world(self, world: Gazetteer) -> None:
        self._world, counts = world, Counter(entry.kind for entry in world.entries.values())
        kinds = (Choice(key, kind.plural, str(counts[key])) for key, kind in KINDS.items())
        self.kinds.fill([Choice(OURS, "This campaign's", str(len(world.canon))), *kinds])
        if self.kind:
            self.list_kind(self.kind)

    def list_kind(self, kind: str) -> None:
        world, self.kind = self._world, kind
        ours = kind == OURS
        self.listed = sorted(map(world.entries.__getitem__, world.canon), key=by_name) if ours else world.of_kind(kind)
        self.entries.empty = _NONE_OF_OURS if ours else "No entry is of this kind."
        self.kinds.mark(kind)
        self.tick(())

    def list_hits(self, hits: list[Entry]) -> None:
        self.kind, self.listed, self.entries.empty = None, hits, "No entry matches"
        self.kinds.mark(None)
        self.tick(())

    def tick(self, ticked: Container[str]) -> None:
        key, mixed = self.entries.key, self.kind in (None, OURS)
        self.entries.fill(Choice(e.id, "✓ " * (e.id in ticked) + e.name, _detail(e, mixed)) for e in self.listed)
        self.entries.mark(key)


def _detail(entry: Entry, mixed: bool) -> str:
    if entry.secret:
        return "GM only"
    return entry.when or (KINDS[entry.kind].label if mixed else "yours" if entry.own else "changed" * entry.amended)
