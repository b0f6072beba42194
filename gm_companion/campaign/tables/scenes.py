"""Scenes: fights or other parts of the game that can be halted on their own."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId, Name


class Scene(Struct, frozen=True, omit_defaults=True):
    """Who is in it, and when it was halted, are told by timed facts."""

    id: EntryId
    name: Name
    closed: bool = False  # It is over, and is kept for the stories of those who were in it.


TABLES: tuple[Table, ...] = (Table("scenes", Scene),)
