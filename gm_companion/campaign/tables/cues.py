"""The running order: the plot's cues, and the firing of each."""

import datetime
import re
from typing import Annotated

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId, Name
from gm_companion.rules.time_grades import HOUR, MINUTE, YEAR

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVENT_DAY = re.compile("day ([1-9][0-9]{0,2})")
DATE = re.compile("2[0-9]{3}-[0-9]{2}-[0-9]{2}")
LONGEST_WAIT = 10 * YEAR
Wait = Annotated[int, Meta(ge=0, le=LONGEST_WAIT)]
LONGEST_WARNING = HOUR
TIME_TO_MUSTER = 5 * MINUTE


class Watch(Struct, frozen=True, omit_defaults=True):
    """A day and a time as a wristwatch shows them. No instant is stored, so summer time can't shift it."""

    day: str  # `2027-05-01`; or, counted from an event's start, `day 2` or `saturday`.
    time: str  # `14:30`, or `14:30:20`.
    repeated: bool = False  # The second time that a watch shows this, on the night when summer time ends.

    def __post_init__(self) -> None:
        if DATE.fullmatch(self.day):
            datetime.date.fromisoformat(self.day)
        elif self.day not in WEEKDAYS and not EVENT_DAY.fullmatch(self.day):
            raise ValueError(f'Expected a day such as "2027-05-01", "day 2" or "saturday", got "{self.day}"')
        if not re.fullmatch("([01][0-9]|2[0-3])(:[0-5][0-9]){1,2}", self.time):
            raise ValueError(f'Expected a time such as "09:30" or "14:30", got "{self.time}"')

    @property
    def reading(self) -> datetime.time:
        return datetime.time.fromisoformat(self.time).replace(fold=int(self.repeated))

    @property
    def is_dated(self) -> bool:
        return bool(DATE.fullmatch(self.day))


class Cue(Struct, frozen=True, omit_defaults=True):
    """Something that is to happen in the plot. With neither `watch` nor `follows`, it waits for the referee."""

    id: EntryId
    name: Name
    watch: Watch | None = None
    follows: EntryId | None = None  # Another cue.
    seconds: Wait = 0  # Of play, after that one is fired.
    delay: Wait = 0  # Seconds by which it has been put off.
    place: str = ""
    crew: str = ""
    notes: str = ""
    links: tuple[str, ...] = ()  # Ids in the world, which no rename changes; or names that lead nowhere yet.
    command: str = ""  # Only ever offered.
    imported_as: str = ""  # Its name in a spreadsheet, if it has been renamed since.
    warning: Annotated[int, Meta(ge=0, le=LONGEST_WARNING)] | None = None  # Seconds ahead, if not the usual. 0 is none.

    @property
    def warns_ahead(self) -> int:
        """In seconds. Usually a minute, or time to muster the crew if it needs any."""
        if self.warning is not None:
            return self.warning
        if self.crew:
            return TIME_TO_MUSTER
        return MINUTE


class Firing(Struct, frozen=True, omit_defaults=True):
    """A cue has happened, or is not going to. If two laptops both fired one, the earlier counts."""

    id: EntryId
    at: int
    cue: EntryId
    skipped: bool = False


TABLES: tuple[Table, ...] = (Table("cues", Cue), Table("firings", Firing))
