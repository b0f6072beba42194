"""Records that a hand edit and the app both changed, until the GM chooses."""

from gm_companion.campaign.table import Table

TABLES: tuple[Table, ...] = ()
