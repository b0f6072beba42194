"""The keys of a Lace & Steel sheet, and its columns in a roster."""

from gm_companion.games.keys import Field, Kind, Number, Term, Text, YesOrNo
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
FIELDS = (
    Field("npc", "NPC", "is npc, short form"),
    Field("race", "Race", "species, rasse, character race"),
    Field("class", "Class", "social class, classe"),
    Field("strength", "Strength", "str"),
    Field("endurance", "Endurance", "end"),
    Field("dexterity", "Dexterity", "dex"),
    Field("reason", "Reason", "rea"),
    Field("intuition", "Intuition", "int"),
    Field("drive", "Drive", "dri, drv, max drive"),
    Field("charisma", "Charisma", "cha"),
    Field("magic", "Magical Aptitude", "mag, ma, magic aptitude"),
    Field("hp", "Max HP", "hit points, hitpoints, max hit points, maximum hp, hp max, hits"),
    Field("fatigue", "Max Fatigue", "fat, maximum fatigue"),
    Field("wound-level", "Wound Level", "wl"),
    Field("technique", "Technique", "tech"),
    Field("trades", "Trade-offs"),
    Field("skills", "Skills"),
    Field("abilities", "Abilities", "ability, abilities and spells"),
    Field("ties", "Ties", "tie, ties and antipathies, ties antipathies"),
    Field("antipathies", "Antipathies", "antipathy"),
    Field("xp", "XP", "exp, experience, experience points, unspent xp"),
    Field("overruled", "Overruled"),
)
