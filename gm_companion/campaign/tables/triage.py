"""What the referee has told the triage plan."""

from typing import Annotated

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table

LONGEST_WALK = 3600


class Triage(Struct, frozen=True, omit_defaults=True):
    walk: Annotated[int, Meta(ge=0, le=LONGEST_WALK)] = 0  # Seconds from one patient to the next.
    first: str | None = None
    wound: str | None = None  # `first` holds only while this is open, so that it can't outlast the battle.


TABLES: tuple[Table, ...] = (Table("triage", Triage, single=True),)
