"""The keys of a Lace & Steel sheet."""

from gm_companion.games.keys import Kind, Number, Term, Text, YesOrNo
from gm_companion.rules.lace.sheet import STATS, parse_race
from gm_companion.rules.refusal import Refusal


def _only_cleared(key: str, text: str) -> None:
    raise Refusal(f"{key} is written by overruling a rule, and can only be cleared: {key}=")


_POINTS = Number(0, 999, is_running_total=True)
_HIT_POINTS = Number(1, 999, is_running_total=True)
KEYS: dict[str, Kind] = {
    "race": Term(lambda _, text: parse_race(text)),
    "class": Text(),
    "weapon": Text(),
    **dict.fromkeys(STATS, Number(1, 10)),
    "drive": _POINTS,
    "max-drive": _POINTS,
    "fatigue": _POINTS,
    "max-fatigue": _POINTS,
    "technique": _POINTS,
    "hp": _HIT_POINTS,
    "max-hp": _HIT_POINTS,
    "wound-level": Number(1, 999),
    "xp": Number(0, 999_999, is_running_total=True),
    "npc": YesOrNo(),
    "overruled": Term(_only_cleared),
}
