"""Records that a hand edit and the app both changed, until the GM chooses."""

from typing import Any

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import Name


class Clash(Struct, frozen=True, omit_defaults=True):
    """Both versions, as the journal would write them; None for one that was removed. The app's is in force."""

    id: Name
    table: str
    record: str
    app: dict[str, Any] | None = None
    file: dict[str, Any] | None = None


TABLES: tuple[Table, ...] = (Table("clashes", Clash),)
