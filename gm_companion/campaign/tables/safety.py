"""All that a campaign's file says of the players' safety notes."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table

SAFETY_TABLE = "safety_notes"


class HasSafetyNotes(Struct, frozen=True):
    """So that a laptop which was given only the file can say that the notes are missing."""

    kept_beside: bool


TABLES: tuple[Table, ...] = (Table(SAFETY_TABLE, HasSafetyNotes, single=True),)
