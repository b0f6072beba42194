"""Open doubts: reports that sit badly with the record. A settled one is left only in the journal."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign.tables.table import Table
from gm_companion.rules.fields import EntryId

# wound, aid: two calls may tell of one thing. details: hits may be what a bare `down` was.
# death: someone was ruled dead on a record that has changed since.
DoubtKind = Literal["wound", "aid", "details", "death"]


class Pair(Struct, frozen=True):
    """Two facts that may be reports of one wound, or of one treatment."""

    original: EntryId
    repeat: EntryId


class Doubt(Struct, frozen=True, omit_defaults=True):
    """How its reports are counted meanwhile is on the facts themselves."""

    id: EntryId
    at: int  # When it was raised.
    kind: DoubtKind
    who: str
    entries: tuple[EntryId, ...] = ()  # The calls that it is about.
    pairs: tuple[Pair, ...] = ()  # For a wound or first aid.
    fact: str = ""  # The bare `down`, or the ruling.
    was_due: bool = False  # When the ruling was made, as things then seemed.

    def with_ids(self, new_ids: Mapping[str, str]) -> "Doubt":
        """The same doubt, once some of its facts have been given other ids."""

        def new(fact_id: str) -> str:
            return new_ids.get(fact_id, fact_id)

        pairs = tuple(Pair(new(pair.original), new(pair.repeat)) for pair in self.pairs)
        return replace(self, pairs=pairs, fact=new(self.fact))


TABLES: tuple[Table, ...] = (Table("doubts", Doubt),)
