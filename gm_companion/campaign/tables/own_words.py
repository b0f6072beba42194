"""The campaign's own words for radio calls."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import Name

A_PLACE = "place"


class OwnWord(Struct, frozen=True):
    """A word or phrase, and what it stands for: words that are known already, a character, or A_PLACE."""

    id: str
    name: Name
    means: Name


TABLES: tuple[Table, ...] = (Table("words", OwnWord),)
