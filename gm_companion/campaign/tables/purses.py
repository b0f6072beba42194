"""Money changing hands. A purse is never stored: it is what came in, less what went out."""

from typing import Annotated

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId

LARGEST_PAYMENT = 10**15  # Exact in TOML, and in the floating point of a spreadsheet or a JSON reader.


class Payment(Struct, frozen=True, omit_defaults=True):
    """One record for both purses, so that they can't disagree. An empty side is the world at large."""

    id: EntryId
    at: int
    farthings: Annotated[int, Meta(ge=1, le=LARGEST_PAYMENT)]
    payer: str = ""
    payee: str = ""
    reason: str = ""
    coins: str = ""  # As they changed hands, if any were gold: `2 Dubloons`. Only `farthings` counts.


TABLES: tuple[Table, ...] = (Table("payments", Payment),)
