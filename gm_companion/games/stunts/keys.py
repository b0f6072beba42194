"""The keys of a Tarafore sheet."""

from gm_companion.games.keys import Kind, Number
from gm_companion.rules.stunts.sheet import HIGHEST_TRAIT, LOWEST_TRAIT

KEYS: dict[str, Kind] = {
    "gear": Number(LOWEST_TRAIT, HIGHEST_TRAIT),
    "mooks": Number(0, 999),
}
