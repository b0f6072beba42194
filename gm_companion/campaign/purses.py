"""Money that changed hands."""

from gm_companion.campaign.table import Table

TABLES: tuple[Table, ...] = ()
