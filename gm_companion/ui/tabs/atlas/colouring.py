"""Who lives in each place, or what they believe, as far as the entries' links say."""

from typing import NamedTuple

from gm_companion.ui.tabs.atlas.places import Places
from gm_companion.world.entry import Entry

PLAIN = "Plain"
PEOPLE = "People"
FAITH = "Faith"

# The letters of a badge, and a pigment.
_SHIPPED = {
    "human": ("Hu", "#d9a514"),
    "half-horse": ("HH", "#2f6fc4"),
    "satyr": ("Sa", "#3f9a3a"),
    "troll": ("Tr", "#12a3a3"),
    "harpy": ("Ha", "#cf3a3a"),
    "pixie": ("Pi", "#ee7fb4"),
    "ogre": ("Og", "#6d6258"),
    "fairy": ("Fa", "#9552cc"),
    "centaur": ("Ce", "#e46f1a"),
    "mithraism": ("M", "#cf3a3a"),
    "butchers-mithraism": ("BM", "#e49a1a"),
    "christianity": ("C", "#9552cc"),
    "islam": ("I", "#3f9a3a"),
    "half-horse-mysteries": ("HH", "#2f6fc4"),
}
_SPARE_PIGMENTS = ("#8a9a1c", "#b0407c", "#4a54a8", "#a8683a", "#3c8468")
_PEOPLES = ("race", "creature")


class Badge(NamedTuple):
    name: str
    letters: str
    pigment: str
    rules: bool = False  # They govern the place, whoever else lives there.

    @property
    def words(self) -> str:
        if self.rules:
            return f"{self.name} (ruling)"
        return self.name


class Colouring:
    def __init__(self, places: Places, by: str) -> None:
        self.by = by
        self._places = places
        self._badges: dict[str, Badge] = {}

    def badges(self, place: Entry) -> tuple[Badge, ...]:
        linked = self._places.linked
        if self.by == FAITH:
            seated = [each for each in self._places.linking(place.id, "based_in") if each.kind == "religion"]
            return tuple(dict.fromkeys(map(self._badge, [*linked(place, "follows"), *seated])))
        if self.by != PEOPLE:
            return ()
        rulers = []
        for ruler in linked(place, "ruled_by"):
            if ruler.kind in _PEOPLES:
                rulers.append(self._badge(ruler))
            else:
                rulers += map(self._badge, linked(ruler, "race"))
        everyone = dict.fromkeys([*rulers, *map(self._badge, linked(place, "peopled_by"))])
        return tuple(badge._replace(rules=badge in rulers) for badge in everyone)

    def _badge(self, entry: Entry) -> Badge:
        if self.by == PEOPLE and not entry.own:  # Sea trolls are trolls.
            entry = next(iter(self._places.linked(entry, "kind_of")), entry)
        if entry.id not in self._badges:
            self._badges[entry.id] = Badge(entry.name, *(_SHIPPED.get(entry.id) or self._spare(entry.name)))
        return self._badges[entry.id]

    def _spare(self, name: str) -> tuple[str, str]:
        """Letters that no other badge has, and a pigment."""
        taken = {letters for letters, _ in _SHIPPED.values()} | {badge.letters for badge in self._badges.values()}
        initial, *rest = [letter for letter in name.removeprefix("The ") if letter.isalnum()] or ["?"]
        tries = (initial.upper() + str(second).lower() for second in (*rest, *range(2, len(taken) + 3)))
        letters = next(each for each in tries if each not in taken)
        return letters, _SPARE_PIGMENTS[len(taken) % len(_SPARE_PIGMENTS)]
