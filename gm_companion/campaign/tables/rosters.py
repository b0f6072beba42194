"""What rosters have said of each character, by which an import tells an edit from a cell that is out of date."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import Name


class RosterRow(Struct, frozen=True, omit_defaults=True):
    """A character's row in one file, when it was last imported or exported."""

    name: str  # The file's.
    cells: str = ""  # Such as `race=troll xp=10`; see `features/rosters/memory.py`.
    exported: bool = False  # It had every column, and those that were as on a blank sheet aren't listed.


class RosterMemory(Struct, frozen=True, omit_defaults=True):
    id: Name  # The character's.
    files: tuple[RosterRow, ...] = ()  # The latest first.
    earlier: str = ""  # What was said by files since replaced or forgotten, of which copies may still turn up.


TABLE = "roster_memory"
TABLES: tuple[Table, ...] = (Table(TABLE, RosterMemory),)
