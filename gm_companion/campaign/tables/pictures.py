"""Pictures, whose portraits they are, and the pins that make one a map. The pixels are in a folder beside the file."""

from typing import Annotated

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId, Name
from gm_companion.world.illustrations import LONGEST_SIDE, STORED_FILE

Pixels = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
Percent = Annotated[float, Meta(ge=0, le=100)]


class Picture(Struct, frozen=True, omit_defaults=True):
    """The id is made from its first name, and never changes. Articles refer to it by that."""

    id: Name
    name: Name
    file: Annotated[str, Meta(pattern=rf"^{STORED_FILE}\Z")]
    width: Pixels
    height: Pixels
    secret: bool = False


class Portrait(Struct, frozen=True):
    """The id is that of the entry or the character, as links have it: `zenda`, `own:old-mill`, `cast:odile`."""

    id: Name
    picture: Name


class MapPin(Struct, frozen=True, omit_defaults=True):
    """A place on a picture, measured from its top left corner. It marks an entry, a character, a scene or a label."""

    id: EntryId
    picture: Name
    x: Percent
    y: Percent
    to: str = ""  # As a portrait's id.
    scene: EntryId | None = None
    label: Annotated[str, Meta(max_length=200)] = ""
    secret: bool = False


class SiteMap(Struct, frozen=True):
    """Which picture shows the ground that is being played on."""

    picture: Name


TABLES: tuple[Table, ...] = (
    Table("pictures", Picture),
    Table("portraits", Portrait),
    Table("pins", MapPin),
    Table("site_map", SiteMap, single=True),
)
