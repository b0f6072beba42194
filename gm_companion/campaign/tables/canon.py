"""The GM's own additions to the world."""

from gm_companion.campaign.tables.table import Table
from gm_companion.world.lore import Lore, Meaning

TABLES: tuple[Table, ...] = (Table("world", Lore), Table("link_names", Meaning))
