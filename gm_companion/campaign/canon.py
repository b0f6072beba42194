"""The GM's own additions to the world."""

from gm_companion.campaign.table import Table

TABLES: tuple[Table, ...] = ()
