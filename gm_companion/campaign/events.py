"""Events: the days on which the campaign is played, who came, and what was done in the downtime between them."""

from msgspec import Struct

from gm_companion.campaign.table import Table
from gm_companion.rules.fields import EntryId, Name


class Event(Struct, frozen=True, omit_defaults=True):
    """`id` is the entry that started it, and `ended_by` the one that ended it."""

    id: EntryId
    at: int
    name: Name
    until: int | None = None  # None: it is under way.
    ended_by: EntryId | None = None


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
    after: int = 0  # Seconds into the advance.


class Completed(Struct, frozen=True, omit_defaults=True):
    """What one `advance` saw finished. It has that advance's id, and counts only while the advance stands."""

    id: EntryId
    at: int
    done: tuple[Done, ...]


TABLES: tuple[Table, ...] = (Table("events", Event), Table("attendance", Attendance), Table("completed", Completed))
