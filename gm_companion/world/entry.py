"""An entry of the gazetteer, and the kinds of entry and of link that there are."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from gm_companion.world.days import day_title, short_date
from gm_companion.world.illustrations import WRITTEN_PICTURE
from gm_companion.world.link_types import LINK_TYPES, LinkType


class Kind(NamedTuple):
    label: str
    plural: str
    alphabetical: bool = True  # Otherwise it is listed in the order written.


JOURNAL_PAGE = "journal"  # The kind of a page of the GM's journal.
KINDS = {
    "realm": Kind("Realm", "Realms"),
    "subdivision": Kind("Province", "Provinces"),
    "city": Kind("City", "Cities"),
    "island": Kind("Island", "Islands"),
    "region": Kind("Region", "Regions"),
    "feature": Kind("Natural feature", "Natural features"),
    "historical": Kind("Former realm", "Former realms"),
    "site": Kind("Site", "Sites"),
    "person": Kind("Person", "People"),
    "title": Kind("Title", "Titles"),
    "dynasty": Kind("Dynasty", "Dynasties"),
    "faction": Kind("Faction", "Factions"),
    "religion": Kind("Religion", "Religions"),
    "race": Kind("Playable race", "Playable races"),
    "creature": Kind("Folk or creature", "Folk and creatures"),
    "magic": Kind("Magic", "Magic"),
    "class": Kind("Social class", "Social classes", alphabetical=False),
    "event": Kind("History", "Timeline", alphabetical=False),
    JOURNAL_PAGE: Kind("Journal page", "Journal", alphabetical=False),
    "rule": Kind("Rule", "Rules", alphabetical=False),
}
PLACE_KINDS = ("realm", "subdivision", "city", "island", "region", "feature", "historical", "site")

CREDITS = {
    "lace": "Lace & Steel LRP",
    "blades": "Fudging Blades, published by Fudge Factor",
    "stunts": "the Tarafore Stunting System, from the column Tales from the Rocket House",
}
NOTE = "Note"
OURS = "Our ruling, not the game's own"

# What a target begins with, if it is no shipped entry.
OWN = "own:"  # One of the GM's entries.
CAST = "cast:"  # A character.
MISSING = "?"  # A name that leads nowhere.
BOOK = "book:"  # Typed before a shipped id, where one of the GM's has its name.

# `[[target]]` or `[[target|words to show]]`. Once loaded the target is an id, and no words mean its name.
CROSS_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")


class Table(Struct, frozen=True):
    """A table of the rules reference. Cells may hold cross-links. `ours` marks a table that the game doesn't give."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    ours: bool = False
    name: str = ""

    @property
    def caption(self) -> str:
        if self.ours:
            return f"{self.title} (ours, not the game's own)"
        return self.title


class Link(NamedTuple):
    type: str  # Its `link_key`.
    target: str


class Entry(Struct, frozen=True):
    """A place, a person, an event or a rule: as shipped, or with the GM's canon laid over it."""

    id: str
    kind: str
    name: str
    text: str  # Paragraphs, with cross-links.
    aliases: tuple[str, ...] = ()
    game: str = "lace"
    note: str = ""
    ours: str = ""
    year: int | None = None
    until: int | None = None
    facts: tuple[tuple[str, str], ...] = ()
    links: tuple[Link, ...] = ()
    tables: tuple[Table, ...] = ()
    house: tuple[str, ...] = ()  # The house rules that bear on it.
    # The rest is the GM's doing.
    position: tuple[float, float] | None = None  # Longitude and latitude: their own pin, or one that they moved.
    own: bool = False
    amended: bool = False  # Shipped, and changed by them.
    secret: bool = False
    annotation: str = ""
    outer_links: tuple[Link, ...] = ()  # To a character or to nothing. Those in `links` all lead to entries.
    secret_links: tuple[Link, ...] = ()  # Some of both.
    own_types: tuple[tuple[Link, LinkType], ...] = ()  # For those that are in the GM's own words.
    date: datetime.date | None = None  # A journal page's.
    character: str = ""  # The id of the character that a person was given.
    targets: frozenset[str] | None = None  # All that it links to in any way, if that has been worked out.

    def type_of(self, link: Link) -> LinkType:
        """Of one of its own links."""
        return LINK_TYPES.get(link.type) or dict(self.own_types)[link]

    @property
    def whole_text(self) -> str:
        if not self.annotation:
            return self.text
        return f"{self.text}\n\n{self.annotation}".strip()

    @property
    def happening(self) -> str:
        """For a line of the timeline. The book's events are a sentence each, and the GM's go by name."""
        words = WRITTEN_PICTURE.sub("", self.text).strip()
        opening = " ".join(words.partition("\n\n")[0].split())
        if not self.own and self.kind == "event":
            return opening
        name = re.sub(r"[\[\]]", "", self.name)
        return ": ".join(filter(None, (name, opening)))

    @property
    def when(self) -> str:
        if self.year is None:
            return ""
        if self.until is None:
            return str(self.year)
        return f"{self.year}–{self.until}"

    @property
    def dateline(self) -> str:
        """Its years; or a journal page's date, unless its title says that."""
        if not self.date:
            return self.when
        if self.name.startswith(day_title(self.date)):
            return ""
        return short_date(self.date)

    @property
    def subtitle(self) -> str:
        return ", ".join(filter(None, (KINDS[self.kind].label, self.dateline)))

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """What is said about the game's text rather than by it, each with its label."""
        return [(label, text) for label, text in ((NOTE, self.note), (OURS, self.ours)) if text]

    @property
    def credit(self) -> str:
        if self.own:
            return "This campaign's own."
        if self.amended:
            return f"Retold from {CREDITS[self.game]}, and changed for this campaign."
        return f"Retold from {CREDITS[self.game]}."


class Event(NamedTuple):
    """A line of the timeline, in plain words. `id` is its entry's."""

    id: str
    year: int
    until: int | None
    text: str


def spans(text: str) -> Iterator[tuple[str, str | None]]:
    """The text in pieces, each with the id that it links to, if any."""
    start = 0
    for link in CROSS_LINK.finditer(text):
        yield text[start : link.start()], None
        yield link[2] or link[1], link[1]
        start = link.end()
    yield text[start:], None


def unlinked(text: str) -> str:
    return "".join(words for words, _ in spans(text))
