"""What the GM has put up on the player screen."""

from msgspec import Struct

from gm_companion.campaign.tables.table import Table


class OnScreen(Struct, frozen=True, omit_defaults=True):
    """An entry of the world or a picture, by id. Whether the players may see it is judged afresh."""

    entry: str = ""
    picture: str = ""


TABLES = (Table("screen", OnScreen, single=True),)
