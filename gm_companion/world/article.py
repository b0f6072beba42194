"""An entry ready to read: with every link to and from it, whether of the world or of the cast."""

from typing import NamedTuple

from gm_companion.world.entry import CAST, MISSING, Entry
from gm_companion.world.illustrations import NO_ILLUSTRATIONS, Illustration, Illustrations


class Reference(NamedTuple):
    id: str
    name: str
    detail: str = ""
    public: bool = False  # Both what it names, and that there is this link.

    @property
    def missing(self) -> bool:
        return self.id.startswith(MISSING)

    @property
    def character(self) -> bool:
        return self.id.startswith(CAST)


class Group(NamedTuple):
    label: str
    references: tuple[Reference, ...]


class Article(NamedTuple):
    entry: Entry  # Each cross-link has its words, and leads to an entry, to one of the cast, or to nothing.
    groups: tuple[Group, ...]
    pictures: Illustrations = NO_ILLUSTRATIONS  # Those that its text may show.
    portrait: Illustration | None = None
