"""Things that both the app and the file changed, by hand or on another laptop, until the GM chooses."""

from typing import Any, Literal

from msgspec import Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import Name

# changed: only one version can stand. repeated: both recorded one thing, unless it really happened twice.
# added: both added a character of one name, who may be one person or two.
ClashKind = Literal["changed", "repeated", "added"]


class Stored(Struct, frozen=True, omit_defaults=True):
    """Two versions of one record, as the journal would write them. None stands for no record."""

    table: str
    record: str
    app: dict[str, Any] | None = None
    file: dict[str, Any] | None = None


class Clash(Struct, frozen=True, omit_defaults=True):
    """The app's version is in force."""

    id: Name
    table: str
    record: str
    app: dict[str, Any] | None = None
    file: dict[str, Any] | None = None
    kind: ClashKind = "changed"
    along: tuple[Stored, ...] = ()  # The XP, payments and facts that go with the choice.


TABLES: tuple[Table, ...] = (Table("clashes", Clash),)
