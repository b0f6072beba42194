"""The campaign's own skills, Abilities and NPC templates. They lie over the ones that ship with the app, by name."""

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.fields import Name
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.catalogue import AbilityEntry, SkillEntry
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.rules.stunts.tables import Scale


class Template(Struct, frozen=True, omit_defaults=True):
    """An NPC of any game, kept for making more of."""

    id: str
    name: Name
    npc: lace.Sheet | blades.Sheet | stunts.Sheet
    notes: str = ""
    homeland: str = ""
    faction: str = ""
    hidden: bool = False
    side: str = ""
    available: bool = True

    def rescaled(self, old: Scale, new: Scale) -> "Template":
        """With any Tarafore Traits converted by rank."""
        if old == new or not isinstance(self.npc, stunts.Sheet):
            return self
        return replace(self, npc=replace(self.npc, traits=stunts.rescaled(self.npc.traits, old, new)))


TABLES: tuple[Table, ...] = (
    Table("skills", SkillEntry),
    Table("abilities", AbilityEntry),
    Table("templates", Template),
)
