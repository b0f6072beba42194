"""The ledger of XP. What a character has is the `xp` on their sheet, with every line here added."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId, Name
from gm_companion.rules.lace.advancement import Purchase

MOST_XP = 999_999


class Bought(Struct, frozen=True, omit_defaults=True):
    """Enough to refund a purchase by."""

    kind: Literal["stat", "skill", "ability"]
    name: Name
    point: str = ""  # The skill whose free point paid for it.
    new: bool = False  # It put the thing on the sheet, rather than raising it.

    @property
    def purchase(self) -> Purchase:
        return Purchase(self.kind, self.name)


class Award(Struct, frozen=True, omit_defaults=True):
    """A purchase has negative `points`."""

    id: EntryId
    at: int
    who: str
    points: Annotated[int, Meta(ge=-MOST_XP, le=MOST_XP)]
    reason: str = ""
    bought: Bought | None = None
    refunded: bool = False


TABLES: tuple[Table, ...] = (Table("xp", Award),)
