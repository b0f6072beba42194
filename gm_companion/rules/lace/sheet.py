"""What is written on a Lace & Steel character sheet, and the numbers that follow from it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from gm_companion.rules.fields import Name, Points, SomePoints
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, plain, squash

Race = Literal["human", "pixie", "satyr", "half-horse", "harpy", "troll"]
RACES: tuple[Race, ...] = get_args(Race)
StatName = Literal["strength", "endurance", "dexterity", "reason", "intuition", "drive", "charisma", "magic"]
STATS: tuple[StatName, ...] = get_args(StatName)
STAT_TITLES: dict[str, str] = {stat: "Magical Aptitude" if stat == "magic" else stat.title() for stat in STATS}
HIGHEST_STAT = HIGHEST_LEVEL = 10
RACE_STATS: dict[Race, tuple[int, ...]] = {
    "human": (5, 5, 5, 5, 5, 5, 5, 5),
    "pixie": (3, 5, 7, 3, 7, 5, 5, 6),
    "satyr": (4, 5, 6, 4, 6, 5, 6, 5),
    "half-horse": (7, 5, 4, 6, 4, 5, 5, 5),
    "harpy": (2, 5, 6, 4, 6, 5, 4, 7),
    "troll": (6, 5, 4, 3, 5, 5, 5, 4),
}
WOUND_LEVELS = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}  # By Endurance.
CLASSES = ("Common", "Middle", "Gentle", "Noble")
BIND_WOUNDS = "Bind Wounds"
HEAL_LIGHT_WOUNDS = "Heal Light Wounds"
CAUTERISE = "Cauterise"
DODGE = "Dodge"

_AVERAGES: dict[Race, dict[str, int]] = {race: dict(zip(STATS, RACE_STATS[race], strict=True)) for race in RACES}
_STAT_WORDS: dict[str, StatName] = {squash(w): stat for stat in STATS for w in (stat, stat[:3], STAT_TITLES[stat])}
THRUSTING_SWORDS = {"rapier", "foil", "epee", "smallsword", "thrustingsword", "fencingsword", "duellingsword"}
_RACE_WORDS: dict[str, Race] = {
    squash(word): race for race in RACES for word in (race, race + "s", race.removesuffix("y") + "ies")
}

Stat = Annotated[int, Meta(ge=1, le=10)]
TieLevel = Annotated[int, Meta(ge=0, le=3)]
Level = Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]


class Ability(Struct, frozen=True, omit_defaults=True):
    """`seconds` is this character's own Time Grade. One that was bought has a `level`, which follows `skill`."""

    name: Name
    seconds: int
    reaction: bool = False
    heals: SomePoints | None = None
    skill: str = ""
    level: Level | None = None

    def is_called(self, name: str) -> bool:
        return squash(self.name).replace("ize", "ise").rstrip("s") == squash(name).rstrip("s")


class Skill(Struct, frozen=True, omit_defaults=True):
    name: Name
    level: Level
    free: Level = 0  # How many of its levels were given. Each brings a point for Abilities that need the skill.
    spent: Points = 0

    @property
    def points(self) -> int:
        return max(0, self.free - self.spent)


class Trade(Struct, frozen=True, omit_defaults=True):
    up: StatName
    down: StatName
    points: Annotated[int, Meta(ge=1, le=9)] = 1

    def __str__(self) -> str:
        return f"{STAT_TITLES[self.up]} +{self.points}, {STAT_TITLES[self.down]} −{self.points}"

    def moves(self, stat: str) -> int:
        return self.points * ((stat == self.up) - (stat == self.down))


class Tie(Struct, frozen=True, omit_defaults=True):
    name: Name
    level: TieLevel
    antipathy: bool = False

    @property
    def kind(self) -> str:
        return "Antipathy" if self.antipathy else "Tie"


class Sheet(Struct, frozen=True, omit_defaults=True, tag_field="game", tag="lace", rename={"social_class": "class"}):
    """A stat left out is the race's own, after trade-offs. `hp`, `fatigue` and `wound_level` are an NPC's numbers,
    given outright."""

    race: Race = "human"
    social_class: str = ""
    strength: Stat | None = None
    endurance: Stat | None = None
    dexterity: Stat | None = None
    reason: Stat | None = None
    intuition: Stat | None = None
    drive: Points | None = None
    charisma: Stat | None = None
    magic: Stat | None = None
    hp: SomePoints | None = None
    fatigue: Points | None = None
    wound_level: SomePoints | None = None
    technique: Points = 0
    weapon: str = ""
    xp: Annotated[int, Meta(ge=0, le=999_999)] = 0
    abilities: tuple[Ability, ...] = ()
    ties: tuple[Tie, ...] = ()
    skills: tuple[Skill, ...] = ()
    trades: tuple[Trade, ...] = ()
    overruled: tuple[str, ...] = ()  # The rules that the GM let this character break.
    npc: bool | None = None  # None: see `is_npc`.

    def stat(self, name: str) -> int:
        own: int | None = getattr(self, name)
        if own is not None:
            return own
        return min(HIGHEST_STAT, max(1, self.after_trades(name)))  # The race may have been corrected since the trade.

    def after_trades(self, name: str) -> int:
        return _AVERAGES[self.race][name] + sum(trade.moves(name) for trade in self.trades)

    @property
    def is_npc(self) -> bool:
        """Takes the short form. Unless the GM has said, that is whoever was given numbers in place of stats."""
        return bool(self.hp or self.wound_level) if self.npc is None else self.npc

    @property
    def max_hp(self) -> int:
        return self.hp or max(1, (self.stat("strength") + self.stat("endurance") + 1) // 2)

    @property
    def max_fatigue(self) -> int:
        return self.max_hp if self.fatigue is None else min(self.fatigue, self.max_hp)

    @property
    def max_drive(self) -> int:
        return self.stat("drive")

    @property
    def serious_from(self) -> int:
        """The Wound Level in force."""
        return self.wound_level or WOUND_LEVELS[max(1, self.stat("endurance"))]

    @property
    def has_rapier(self) -> bool:
        return squash(self.weapon) in THRUSTING_SWORDS

    def ability(self, name: str) -> Ability | None:
        return next((ability for ability in self.abilities if ability.is_called(name)), None)

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if plain(skill.name) == plain(name)), None)


def stat_called(text: str) -> StatName | None:
    return _STAT_WORDS.get(squash(text))


def parse_stat(text: str) -> StatName:
    if stat := stat_called(text):
        return stat
    hint = did_you_mean(text, STATS) or f" Choose {listed(STATS, 'or')}."
    raise Refusal(f"“{text}” is not a stat.{hint}")


def parse_race(text: str) -> Race:
    if race := _RACE_WORDS.get(squash(text)):
        return race
    hint = did_you_mean(text, RACES) or f" Choose {listed(RACES, 'or')}."
    raise Refusal(f"“{text}” is not a playable race.{hint}")
