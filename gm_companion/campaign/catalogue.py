"""The campaign's own skills, Abilities and NPC templates."""

from gm_companion.campaign.table import Table

TABLES: tuple[Table, ...] = ()
