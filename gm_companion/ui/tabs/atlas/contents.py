"""Everything that is on the map, and where its names go. Both are worked out a little at a time."""

from collections.abc import Iterator, Sequence

from gm_companion.ui.tabs.atlas.colouring import Badge, Colouring
from gm_companion.ui.tabs.atlas.lettering import label_of, symbol_of
from gm_companion.ui.tabs.atlas.places import Mark, Places, precedence
from gm_companion.ui.tabs.atlas.placing import Box, Placed, placings
from gm_companion.ui.tabs.atlas.scenery import rose_bounds
from gm_companion.ui.tabs.atlas.washes import Wash
from gm_companion.ui.tabs.atlas.work import Work
from gm_companion.ui.theme.style import px

_TOWN_WASH = 45  # Kilometres.
_MOST_OWN = 200


class Contents(Work):
    def __init__(self, places: Places, colour_by: str) -> None:
        super().__init__(self._gather(Colouring(places, colour_by)))
        self.places = places
        self.marks: list[Mark] = []
        self.own: list[Mark] = []  # The GM's points, which keep their symbols where their names have no room.
        self.badges: dict[str, tuple[Badge, ...]] = {}
        self.washes: tuple[Wash, ...] = ()
        self.signs: set[str] = set()  # The symbols in use, with "secret" and "within".

    def _gather(self, colouring: Colouring) -> Iterator[None]:
        ranked, washes = [], []
        for number, id_ in enumerate(self.places.ids()):
            if mark := self.places.mark(id_):
                self.signs.add("within" if mark.within else symbol_of(mark) if mark.is_point else "area")
                if mark.entry.secret:
                    self.signs.add("secret")
                if badges := colouring.badges(mark.entry):
                    self.badges[id_] = badges
                    if not mark.within:
                        pigments = tuple(badge.pigment for badge in badges)
                        washes.append(Wash(mark.reach or _TOWN_WASH, mark.x, mark.y, pigments))
                # A colour should have its name and its badges, so those go first.
                ranked.append((bool(mark.within), not badges, precedence(mark), number, mark))
            yield
        self.marks = [each[-1] for each in sorted(ranked)]
        self.washes = tuple(sorted(washes, reverse=True))
        self.own = [mark for mark in self.marks if mark.entry.own and mark.is_point][:_MOST_OWN]


class Names(Work):
    """At one scale. `first` go before the rest and are never left out, and with `every`, nor is any other."""

    def __init__(self, contents: Contents, scale: float, first: Sequence[Mark], every: bool) -> None:
        super().__init__(self._place(first, every))
        self.contents, self.scale, self.unit = contents, scale, px(100)
        self.first = {mark.entry.id for mark in first}
        self.placed: dict[str, Placed] = {}

    def _place(self, first: Sequence[Mark], every: bool) -> Iterator[None]:
        contents, scale, rose = self.contents, self.scale, rose_bounds(self.scale)
        marks = [*first, *(mark for mark in contents.marks if mark.entry.id not in self.first)]
        for placed in placings(
            marks,
            scale,
            lambda mark: label_of(mark, scale, contents.badges.get(mark.entry.id, ()), self.unit),
            {mark.entry.id for mark in marks} if every else self.first,
            Box(rose.left(), rose.top(), rose.right(), rose.bottom()),
        ):
            if placed:
                self.placed[placed.mark.entry.id] = placed
            yield
