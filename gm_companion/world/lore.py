"""The GM's own canon, as the campaign's file has it. Links are by name, so that a person can read and write them."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_companion.rules.fields import Name
from gm_companion.world.entry import JOURNAL_PAGE

FIRST_YEAR = -9999
LAST_YEAR = 99_999

Year = Annotated[int, Meta(ge=FIRST_YEAR, le=LAST_YEAR)]
KindWord = Literal[
    "place", "realm", "subdivision", "city", "island", "region", "feature", "historical", "site", "person", "title",
    "dynasty", "faction", "religion", "race", "creature", "magic", "class", "event", "journal", "rule",
]  # fmt: skip


class Relation(Struct, frozen=True, omit_defaults=True):
    """A typed link from one of the GM's records."""

    type: Name  # One of `LINK_WORDS`, or the GM's own words.
    to: Name
    secret: bool = False
    struck: bool = False  # The book has this link, and this campaign doesn't.
    back: Annotated[str, Meta(max_length=200)] = ""  # The GM's words for it from the other end.


class Lore(Struct, frozen=True, omit_defaults=True):
    """An entry of the GM's; or, with `amends`, only what differs from a shipped one, so that updates show through."""

    id: Name
    amends: str = ""
    # What the shipped entry was, for the day when an update drops it.
    book_name: str = ""
    book_kind: KindWord | None = None
    name: Annotated[str, Meta(max_length=200)] = ""
    kind: KindWord | None = None
    aliases: tuple[Name, ...] | None = None
    secret: bool = False
    shared: bool = False  # A journal page is secret without this.
    date: datetime.date | None = None  # A journal page's.
    character: str = ""  # The id of the character that a person was given.
    year: Year | None = None
    last_year: Year | None = None
    longitude: Annotated[float, Meta(ge=-180, le=180)] | None = None
    latitude: Annotated[float, Meta(ge=-90, le=90)] | None = None
    links: tuple[Relation, ...] = ()
    text: str | None = None
    annotation: str = ""

    @property
    def is_secret(self) -> bool:
        return self.secret or (self.kind == JOURNAL_PAGE and not self.shared)

    def fault(self) -> tuple[str, str] | None:
        """The key and the reason, where values that are each allowed don't go together."""
        if not (self.name.strip() or self.amends):
            return "name", "An entry needs a name, or `amends` with the id of a shipped one."
        if self.last_year is not None and (self.year is None or self.year > self.last_year):
            return "last_year", "It needs a `year` that is no later."
        if (self.longitude is None) != (self.latitude is None):
            given = "longitude" if self.latitude is None else "latitude"
            return given, "A pin needs both longitude and latitude."
        return None


class Meaning(Struct, frozen=True):
    """What a name stood for when it was linked to, which still holds after that thing is renamed."""

    id: Name
    name: Name
    means: Name
