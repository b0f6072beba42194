"""The ledger of XP. What a character has is the `xp` on their sheet, with every line here added."""

from typing import Annotated

from msgspec import Meta, Struct

from gm_companion.campaign.table import Table
from gm_companion.rules.fields import EntryId


class Award(Struct, frozen=True, omit_defaults=True):
    """A purchase has negative `points`."""

    id: EntryId
    at: int
    who: str
    points: Annotated[int, Meta(ge=-999_999, le=999_999)]
    reason: str = ""


TABLES: tuple[Table, ...] = (Table("xp", Award),)
