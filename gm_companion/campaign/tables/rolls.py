"""The latest checks, and rolls of plain dice. The Chronicle keeps the rest."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId, Name


class Roll(Struct, frozen=True, omit_defaults=True):
    id: EntryId
    at: int
    what: tuple[Name, ...]  # Each side's Trait, or else the dice as written.
    result: str  # `Good`, or `8`. Empty for an opposed check.
    dice: str = ""  # How they fell.
    who: tuple[str, ...] = ()  # Nobody for plain dice, and two for an opposed check.
    margin: int | None = None  # Over the difficulty, or the second side. None if there was nothing to reach.
    secret: bool = False
    text: str = ""  # The whole of it, for the GM alone.


TABLES: tuple[Table, ...] = (Table("rolls", Roll),)
