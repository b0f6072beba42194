"""The people who play NPCs."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import Name


class CrewMember(Struct, frozen=True):
    """The id is their name in lower case, so that two laptops which both add them have added one person."""

    id: Name
    name: Name


TABLES = (Table("crew", CrewMember),)
