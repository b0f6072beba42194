"""The keys of a Fudging Blades sheet, and its columns in a roster."""

from functools import partial
from typing import cast

from gm_companion.games.keys import Field, Kind, Number, Term, Text, YesOrNo, one_of
from gm_companion.rules.blades.sheet import ARMOURS, LENGTHS, LEVELS, Level
from gm_companion.rules.text import plain, squash


def level(key: str, text: str) -> Level:
    """A word of the Fudge ladder, or its number."""
    for word, value in LEVELS.items():
        if plain(text) in (str(value), f"{value:+}"):
            return word
    return cast(Level, one_of(list(LEVELS), key, text))


def _level_or_none(key: str, text: str) -> str | None:
    return None if plain(text) == "none" else level(key, text)


def _armour(key: str, text: str) -> str:
    by_name = {squash(row.name): word for word, row in ARMOURS.items()} | {"breastplate": "cuirass"}
    return by_name.get(squash(text)) or one_of(list(ARMOURS), key, text)


_TRAITS = ("skill", "dexterity", "strength", "endurance", "acrobatics", "luck", "missile", "brawling")
KEYS: dict[str, Kind] = {
    **dict.fromkeys(_TRAITS, Term(level)),
    "weapon": Text(),
    "length": Term(partial(one_of, LENGTHS)),
    "armour": Term(_armour),
    "offhand": Text(none_is_empty=True),
    "offhand-skill": Term(_level_or_none),
    "helmet": YesOrNo(),
    "trained": YesOrNo(),
    "improvised": YesOrNo(),
    "offhand-improvised": YesOrNo(),
    "fudge-points": Number(0, 999, is_running_total=True),
}
FIELDS = (
    Field("skill", "Weapon Skill"),
    Field("acrobatics", "Acrobatics"),
    Field("luck", "Luck"),
    Field("missile", "Missile", "missile skill"),
    Field("brawling", "Brawling", "brawl, brawling skill"),
    Field("traits", "Traits"),
    Field("gifts", "Gifts"),
    Field("faults", "Faults"),
    Field("weapon", "Weapon", "weapons, main weapon"),
    Field("length", "Length", "weapon length"),
    Field("improvised", "Improvised"),
    Field("offhand", "Off-hand"),
    Field("offhand-skill", "Off-hand Skill"),
    Field("offhand-improvised", "Off-hand Improvised"),
    Field("armour", "Armour", "armor"),
    Field("helmet", "Helmet"),
    Field("trained", "Trained"),
    Field("fudge-points", "Fudge Points", "fp"),
)
