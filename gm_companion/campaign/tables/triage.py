"""What the referee has told the triage plan."""

from typing import Annotated

from msgspec import Meta, Struct

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId

LONGEST_WALK = 3600
WalkSeconds = Annotated[int, Meta(ge=0, le=LONGEST_WALK)]


class Triage(Struct, frozen=True, omit_defaults=True):
    walk: WalkSeconds = 0  # The usual one, from one patient to the next.
    first: str | None = None
    wound: str | None = None  # `first` holds only while this is open, so that it can't outlast the battle.


class Walk(Struct, frozen=True):
    """How long a medic takes between two scenes, either way."""

    id: EntryId
    scene: EntryId
    other_scene: EntryId
    seconds: WalkSeconds

    @property
    def ends(self) -> frozenset[str | None]:
        return frozenset((self.scene, self.other_scene))


TABLES: tuple[Table, ...] = (Table("triage", Triage, single=True), Table("walks", Walk))
