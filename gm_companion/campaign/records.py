"""Every kind of record that a campaign holds, and the table that each lives in."""

import re
from collections.abc import Container
from functools import cache
from itertools import count
from typing import Annotated, Any, NamedTuple, get_args

from msgspec import Meta, Struct, field

from gm_companion.rules.initiative import Board
from gm_companion.rules.lace.facts import AnyFact, EntryId, Seconds, Timed
from gm_companion.rules.lace.sheet import Name, Sheet
from gm_companion.rules.text import plain

HIGHEST_NUMBER = 999_999

# A place in history: the instant, then the entry, then the place within the entry.
Order = tuple[int, int, int]
LAST_ENTRY = 10**10


class Title(Struct, frozen=True, omit_defaults=True):
    name: Name
    practice: bool = False


class Character(Struct, frozen=True, omit_defaults=True):
    id: Name
    name: Name
    number: Annotated[int, Meta(ge=0, le=HIGHEST_NUMBER)]
    sheet: Sheet = field(default_factory=Sheet)
    player: str = ""
    place: str = ""
    provisional: bool = False
    removed: bool = False  # Out of the cast, but kept because others' stories depend on theirs.


class Halt(Timed, frozen=True, kw_only=True):
    until: int | None = None  # None: until a Go.


class Go(Timed, frozen=True, kw_only=True):
    pass


class Advance(Timed, frozen=True, kw_only=True):
    seconds: Seconds


class Dawn(Timed, frozen=True, kw_only=True):
    pass


ClockFact = Halt | Go | Advance | Dawn


class Timer(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    at: int
    name: Name
    seconds: Seconds
    real: bool = False


class Rule(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    name: str
    value: str
    at: int | None = None  # None: it has always been so.


class Anchor(Struct, frozen=True):
    """The timeline stood at `at` when the wall clock said `utc`. The latest anchor is the one in force."""

    id: str
    at: int
    utc: int


class Focus(Struct, frozen=True, omit_defaults=True):
    fighter: str | None = None  # Their duel is the current one.


class Alarms(Struct, frozen=True, omit_defaults=True):
    acknowledged: tuple[str, ...] = ()


Record = Title | Character | AnyFact | ClockFact | Timer | Rule | Anchor | Board | Focus | Alarms


class Table(NamedTuple):
    name: str
    type: Any
    single: bool = False  # Its one record has no id of its own, and goes by the table's name.


TABLES = {
    table.name: table
    for table in (
        Table("campaign", Title, single=True),
        Table("rules", Rule),
        Table("characters", Character),
        Table("timers", Timer),
        Table("initiative", Board, single=True),
        Table("duel", Focus, single=True),
        Table("alarms", Alarms, single=True),
        Table("anchors", Anchor),
        Table("clock", ClockFact),
        Table("facts", AnyFact),
    )
}
_TABLE_OF = {kind: table for table in TABLES.values() for kind in get_args(table.type) or (table.type,)}


class Change(NamedTuple):
    """One record, before and after. None stands for no record."""

    table: str
    id: str
    before: Record | None
    after: Record | None

    def reversed(self) -> "Change":
        return Change(self.table, self.id, self.after, self.before)


def address(record: Record) -> tuple[str, str]:
    table = _TABLE_OF[type(record)]
    return table.name, getattr(record, "id", table.name)


@cache
def entered(entry_id: str) -> tuple[int, int]:
    """`e41.2` is the second record of entry 41."""
    entry, _, part = entry_id[1:].partition(".")
    return int(entry), int(part or 1)


def order(record: Timed | Timer | Rule) -> Order:
    return (-(10**18) if record.at is None else record.at, *entered(record.id))


def after_all_at(instant: int) -> Order:
    """Where something new would go at this instant."""
    return instant, LAST_ENTRY, 0


def character_id(name: str, taken: Container[str]) -> str:
    """Made from the first name that they had, so that the file's facts can be read. It never changes."""
    stem = "-".join(re.findall(r"[^\W_]+", plain(name)))[:40] or "character"
    return next(made for n in count(1) if (made := stem if n == 1 else f"{stem}~{n}") not in taken)
