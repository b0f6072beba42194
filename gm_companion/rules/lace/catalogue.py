"""The skills and Abilities that there are to be had. A spell is an Ability in every respect."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from gm_companion.rules.fields import Name, SomePoints
from gm_companion.rules.lace.sheet import STAT_TITLES, Ability, Level, Race, Sheet, Stat, StatName
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import GRADE_BY_SECONDS, LONGEST, TIME_GRADES

_LADDER = [grade.seconds for grade in TIME_GRADES]


class StatNeeded(Struct, frozen=True):
    name: StatName
    level: Stat

    def __str__(self) -> str:
        return f"{STAT_TITLES[self.name]} {self.level}"


class SkillNeeded(Struct, frozen=True):
    name: Name
    level: Level

    def __str__(self) -> str:
        return f"{self.name} {self.level}"


class SkillEntry(Struct, frozen=True, omit_defaults=True):
    kind: ClassVar[str] = "skill"

    id: str
    name: Name
    stats: tuple[StatNeeded, ...] = ()
    description: str = ""
    ours: str = ""  # What the game's text doesn't give, and this app made up.
    removed: bool = False  # Stands in for a shipped entry that this campaign does without.

    @property
    def needs(self) -> list[str]:
        return [str(stat) for stat in self.stats]


class AbilityEntry(Struct, frozen=True, omit_defaults=True):
    """`seconds` is the Time Grade at its starting level, which is the level of the first skill: its primary."""

    kind: ClassVar[str] = "ability"

    id: str
    name: Name
    seconds: int
    skills: tuple[SkillNeeded, ...] = ()
    after: tuple[Name, ...] = ()  # Abilities that must be had first, such as a Cantrip.
    race: Race | None = None  # Everyone of this race has it, and nobody else may buy it.
    reaction: bool = False
    spell: bool = False
    lasts: Annotated[int, Meta(ge=0, le=LONGEST)] = 0
    heals: SomePoints | None = None
    description: str = ""
    ours: str = ""
    removed: bool = False

    def __post_init__(self) -> None:
        if self.seconds not in GRADE_BY_SECONDS:
            raise ValueError(f"{self.seconds} seconds is not a Time Grade")

    @property
    def needs(self) -> list[str]:
        race = [self.race.title()] if self.race else []
        return [*race, *map(str, self.skills), *self.after]

    def at_level(self, level: int | None = None) -> Ability:
        """As it goes on a sheet: at its starting level, unless a higher is given."""
        if not self.skills:
            return Ability(self.name, self.seconds, self.reaction, self.heals)
        primary = self.skills[0]
        level = primary.level if level is None else max(level, primary.level)
        seconds = stepped(self.seconds, level - primary.level)
        return Ability(self.name, seconds, self.reaction, self.heals, primary.name, level)


Entry = SkillEntry | AbilityEntry


def stepped(seconds: int, levels: int) -> int:
    """Each level gained is one Time Grade quicker, down to 1 second."""
    return _LADDER[min(len(_LADDER) - 1, max(0, _LADDER.index(seconds) - levels))]


class Catalogue:
    def __init__(self, entries: Iterable[Entry]) -> None:
        """Of two with one name the later stands."""
        latest = {(type(entry), plain(entry.name)): entry for entry in entries}
        kept = sorted((entry for entry in latest.values() if not entry.removed), key=lambda entry: plain(entry.name))
        self.skills = [entry for entry in kept if isinstance(entry, SkillEntry)]
        self.abilities = [entry for entry in kept if isinstance(entry, AbilityEntry)]
        self._skills = {plain(entry.name): entry for entry in self.skills}
        self._abilities = {plain(entry.name): entry for entry in self.abilities}
        self._racial = [entry for entry in self.abilities if entry.race]

    def skill(self, name: str) -> SkillEntry | None:
        return self._skills.get(plain(name))

    def ability(self, name: str) -> AbilityEntry | None:
        return self._abilities.get(plain(name))

    def racial(self, sheet: Sheet) -> list[Ability]:
        """These follow from the race, and so aren't written on the sheet; one that is written there wins."""
        return [each.at_level() for each in self._racial if each.race == sheet.race and not sheet.ability(each.name)]

    def usable(self, sheet: Sheet) -> list[Ability]:
        return [*sheet.abilities, *self.racial(sheet)]

    def lasts(self, ability: Ability) -> int:
        entry = self.ability(ability.name)
        return entry.lasts if entry else 0
