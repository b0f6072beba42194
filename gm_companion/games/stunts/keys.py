"""The keys of a Tarafore sheet, and its columns in a roster."""

from gm_companion.games.keys import Field, Kind, Number
from gm_companion.rules.stunts.sheet import HIGHEST_TRAIT, LOWEST_TRAIT

KEYS: dict[str, Kind] = {
    "gear": Number(LOWEST_TRAIT, HIGHEST_TRAIT),
    "mooks": Number(0, 999),
}
FIELDS = (
    Field("traits", "Traits"),
    Field("gear", "Gear"),
    Field("mooks", "Mooks"),
)
