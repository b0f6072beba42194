"""Every kind of record that a campaign holds, and the table that each lives in."""

from collections.abc import Container
from functools import cache
from itertools import chain, count
from typing import Annotated, Generic, Literal, NamedTuple, Protocol, TypeGuard, TypeVar

from msgspec import Meta, Struct

from gm_companion.campaign.tables import (
    baselines,
    canon,
    catalogue,
    clashes,
    crew,
    cues,
    doubts,
    encounters,
    events,
    experience,
    own_words,
    pictures,
    purses,
    rolls,
    rosters,
    safety,
    scenes,
    screen,
    triage,
)
from gm_companion.campaign.tables.table import Table
from gm_companion.rules.blades import duel as blades_duel
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.fields import EntryId, Name
from gm_companion.rules.initiative import Board
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.afflictions import affliction_id
from gm_companion.rules.lace.facts import AnyFact, Interposed, Seconds, Timed
from gm_companion.rules.stunts import conflict
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.rules.text import plain, split_words

HIGHEST_NUMBER = 999_999

# A place in history: the instant, then the entry, then the place within the entry.
Order = tuple[int, int, int]
ALWAYS = -(10**18)  # The instant of something that has always been so.
LAST_ENTRY = 10**10
MOST_PARTS = 10**6  # Of one entry.


GameWord = Literal["lace", "blades", "stunts"]


class Title(Struct, frozen=True, omit_defaults=True):
    name: Name
    practice: bool = False
    games: tuple[GameWord, ...] = ()  # Those that it is for. With none chosen, it is for all.


AnySheet = lace.Sheet | blades.Sheet | stunts.Sheet
Sheet_co = TypeVar("Sheet_co", bound=AnySheet, covariant=True)


class Person(Struct, Generic[Sheet_co], frozen=True, omit_defaults=True):
    """Names and numbers are shared by the whole campaign. All that differs between the games is on the sheet."""

    id: Name
    name: Name
    number: Annotated[int, Meta(ge=0, le=HIGHEST_NUMBER)]
    sheet: Sheet_co
    player: str = ""
    place: str = ""
    provisional: bool = False
    extra: bool = False  # A nameless NPC. `queries/crew.py` says when that counts.
    removed: bool = False  # Out of the cast, but kept because others' stories depend on theirs.
    hidden: bool = False  # Kept off the player screen.
    notes: str = ""  # The GM's own.
    homeland: str = ""  # This and `faction` are names, which link to the world if it has such an entry.
    faction: str = ""
    side: str = ""  # In a fight. The triage plan sends a medic who has one only to that side, and to those with none.
    available: bool = True  # The triage plan may send them as a medic.


Character = Person[lace.Sheet]
Fighter = Person[blades.Sheet]
Stunter = Person[stunts.Sheet]
Anyone = Person[AnySheet]
TabletopDuel = blades_duel.Duel | conflict.Duel


def plays(person: Anyone, game: type[Sheet_co]) -> TypeGuard[Person[Sheet_co]]:
    return isinstance(person.sheet, game)


class Halt(Timed, frozen=True, kw_only=True):
    until: int | None = None  # None: until a Go.
    scene: EntryId | None = None  # None: the whole game.
    reason: str = ""  # For the GM alone: it may be a real person's injury.


class Go(Timed, frozen=True, kw_only=True):
    scene: EntryId | None = None


class Advance(Timed, frozen=True, kw_only=True):
    seconds: Seconds


class Dawn(Timed, frozen=True, kw_only=True):
    pass


class MoveTimer(Timed, frozen=True, kw_only=True, tag="move-timer"):
    timer: EntryId
    scene: EntryId | None = None


ClockFact = Halt | Go | Advance | Dawn | MoveTimer


class Timer(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    at: int
    name: Name
    seconds: Seconds
    real: bool = False
    hidden: bool = False  # Kept off the player screen.
    scene: EntryId | None = None  # The one that it started in.


class Rule(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    name: str
    value: str
    at: int | None = None  # None: it has always been so.


class Anchor(Struct, frozen=True, omit_defaults=True):
    """The timeline stood at `at` when the wall clock said `utc`. The latest anchor is the one in force."""

    id: str
    at: int
    utc: int
    only_on: str = ""  # The laptop whose clock was behind another's, if that is all it makes up for.


class Focus(Struct, frozen=True, omit_defaults=True):
    """The current duel: a tabletop one by its id, or a rapier duel by one of its fighters."""

    fighter: str | None = None
    tabletop: str | None = None


class Alarms(Struct, frozen=True, omit_defaults=True):
    acknowledged: tuple[str, ...] = ()


class Note(Struct, frozen=True):
    """A remark in the Chronicle."""

    id: EntryId
    at: int
    text: str


Record = Struct  # One of the kinds in TABLES.

TABLES = {
    table.name: table
    for table in (
        Table("campaign", Title, single=True),
        Table("rules", Rule),
        Table("characters", Anyone),
        *catalogue.TABLES,
        *encounters.TABLES,
        *own_words.TABLES,
        *crew.TABLES,
        *canon.TABLES,
        *pictures.TABLES,
        *events.TABLES,
        *experience.TABLES,
        *purses.TABLES,
        Table("notes", Note),
        *scenes.TABLES,
        Table("timers", Timer),
        *cues.TABLES,
        Table("initiative", Board, single=True),
        Table("duel", Focus, single=True),
        Table("duels", TabletopDuel),
        *rolls.TABLES,
        *screen.TABLES,
        Table("alarms", Alarms, single=True),
        *triage.TABLES,
        *doubts.TABLES,
        *clashes.TABLES,
        *rosters.TABLES,
        *safety.TABLES,
        Table("anchors", Anchor),
        *baselines.TABLES,
        Table("clock", ClockFact),
        Table("facts", AnyFact),
    )
}
_TABLE_OF = {kind: table for table in TABLES.values() for kind in table.kinds}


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
    """`e41.2` is the second record of entry 41. An affliction's harm, such as `e41.2+3`, was entered with it."""
    entry, _, part = affliction_id(entry_id)[1:].partition(".")
    return int(entry), int(part or 1)


class Dated(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def at(self) -> int | None: ...


def order(record: Dated) -> Order:
    if isinstance(record, Interposed):
        entry, part = entered(record.id)
        return record.at, entered(record.after)[0], (entry + 1) * MOST_PARTS + part
    if record.at is None:
        return (ALWAYS, *entered(record.id))
    return (record.at, *entered(record.id))


def after_all_at(instant: int) -> Order:
    """Where something new would go at this instant."""
    return instant, LAST_ENTRY, 0


def character_id(name: str, taken: Container[str]) -> str:
    """Made from the first name that they had, so that the file's facts can be read. It never changes."""
    stem = "-".join(split_words(plain(name)))[:40] or "character"
    candidates = chain([stem], (f"{stem}~{number}" for number in count(2)))
    return next(each for each in candidates if each not in taken)
