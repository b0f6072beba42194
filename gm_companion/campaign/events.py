"""Events: the days on which the campaign is played."""

from gm_companion.campaign.table import Table

TABLES: tuple[Table, ...] = ()
