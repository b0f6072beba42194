"""Events: the days on which the campaign is played, who came, and what was done in the downtime between them."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId, Name
from gm_companion.rules.lace.facts import Seconds
from gm_companion.rules.lace.sheet import TieLevel


class TieMark(Struct, frozen=True):
    who: str
    tie: Name
    level: TieLevel


class Event(Struct, frozen=True, omit_defaults=True):
    """`id` is the entry that started it, and `ended_by` the one that ended it."""

    id: EntryId
    at: int
    name: Name
    until: int | None = None  # None: it is under way.
    ended_by: EntryId | None = None
    ties: tuple[TieMark, ...] = ()  # Until it ends: those that began it at another level than the sheet's.
    unhealed: tuple[str, ...] = ()  # Those who were left out of the recovery at its end.


class Attendance(Struct, frozen=True, omit_defaults=True):
    """Those who checked in together, or out. A record for each person would swell the file with every event."""

    id: EntryId
    at: int
    event: EntryId
    who: tuple[str, ...]
    leaving: bool = False


class Done(Struct, frozen=True, omit_defaults=True):
    name: Name
    who: str = ""  # Nobody, for a timer.
    after: Seconds = 0  # Seconds into the advance.


class Completed(Struct, frozen=True, omit_defaults=True):
    """What one `advance` saw finished. It has that advance's id, and is kept until an event next ends."""

    id: EntryId
    at: int
    seconds: Seconds
    done: tuple[Done, ...] = ()


TABLES: tuple[Table, ...] = (Table("events", Event), Table("attendance", Attendance), Table("completed", Completed))
