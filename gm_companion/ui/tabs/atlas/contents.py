"""Everything that is on the map, and where its names go. Both are worked out by going through their `steps`."""

from collections.abc import Iterator, Sequence

from gm_companion.ui.tabs.atlas.colouring import Badge, Colouring
from gm_companion.ui.tabs.atlas.lettering import Label, label_of, symbol_of
from gm_companion.ui.tabs.atlas.places import Mark, Places, is_landmark, precedence
from gm_companion.ui.tabs.atlas.placing import Box, Placed, Placer
from gm_companion.ui.tabs.atlas.scenery import rose_bounds
from gm_companion.ui.tabs.atlas.washes import Wash
from gm_companion.ui.theme.style import px

_TOWN_WASH = 45  # Kilometres.
_MOST_OWN = 200


class Contents:
    def __init__(self, places: Places, colour_by: str) -> None:
        self.places = places
        self.marks: list[Mark] = []  # Those with most claim to a name come first.
        self.own: list[Mark] = []  # The GM's points, which keep their symbols where their names have no room.
        self.badges: dict[str, tuple[Badge, ...]] = {}
        self.washes: tuple[Wash, ...] = ()
        self.signs: set[str] = set()  # The symbols in use, with "secret" and "within".
        self.done = False
        self.steps = self._gather(Colouring(places, colour_by))

    def _gather(self, colouring: Colouring) -> Iterator[None]:
        marks = []
        ranks = {}
        washes = []
        for id_ in self.places.ids():
            mark = self.places.mark(id_)
            if not mark:
                continue
            self.signs.add(_sign_of(mark))
            if mark.entry.secret:
                self.signs.add("secret")
            badges = colouring.badges(mark.entry)
            if badges:
                self.badges[id_] = badges
            if badges and not mark.within:
                pigments = tuple(badge.pigment for badge in badges)
                washes.append(Wash(mark.reach or _TOWN_WASH, mark.x, mark.y, pigments))
            marks.append(mark)
            # A colour should have its name and its badges, so those go first.
            ranks[id_] = bool(mark.within), not badges, precedence(mark)
            yield
        self.marks = sorted(marks, key=lambda mark: ranks[mark.entry.id])
        self.washes = tuple(sorted(washes, reverse=True))
        self.own = [mark for mark in self.marks if mark.entry.own and mark.is_point][:_MOST_OWN]
        self.done = True


def _sign_of(mark: Mark) -> str:
    if mark.within:
        return "within"
    if mark.is_point:
        return symbol_of(mark)
    return "area"


class Names:
    """The map's names at one scale. The `chosen` and the landmarks are never left out; with `every`, nothing is."""

    def __init__(self, contents: Contents, scale: float, chosen: Sequence[Mark], every: bool) -> None:
        self.contents = contents
        self.scale = scale
        self.unit = px(100)
        self.chosen = {mark.entry.id for mark in chosen}
        self.placed: dict[str, Placed] = {}
        self.steps = self._place(chosen, every)

    def _place(self, chosen: Sequence[Mark], every: bool) -> Iterator[None]:
        others = [mark for mark in self.contents.marks if mark.entry.id not in self.chosen]
        marks = [*chosen, *others]
        needed = self.chosen | {mark.entry.id for mark in others if every or is_landmark(mark)}
        yield from self._place_all(marks, needed, self.contents.badges)
        if not needed <= self.placed.keys():
            # The sheet is nearly full. Names matter more than badges, and long ones are the hardest to fit.
            marks.sort(key=lambda mark: (mark.entry.id not in needed, -len(mark.entry.name)))
            yield from self._place_all(marks, needed, badges={})

    def _place_all(self, marks: list[Mark], needed: set[str], badges: dict[str, tuple[Badge, ...]]) -> Iterator[None]:
        def label(mark: Mark) -> Label:
            return label_of(mark, self.scale, badges.get(mark.entry.id, ()), self.unit)

        self.placed = {}
        placer = Placer(self.scale, label, keep_clear=Box.of(rose_bounds(self.scale)))
        for placed in placer.placings(marks, needed):
            if placed:
                self.placed[placed.mark.entry.id] = placed
            yield
