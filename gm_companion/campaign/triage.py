"""What the referee has told the triage plan."""

from gm_companion.campaign.table import Table

TABLES: tuple[Table, ...] = ()
