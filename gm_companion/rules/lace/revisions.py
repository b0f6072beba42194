"""Revising the catalogue: what keeps it sound, and how sheets and other entries follow a change."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules.lace.advancement import require_skill_name
from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, Entry, SkillEntry, SkillNeeded
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, plain


def require_sound(entry: Entry, catalogue: Catalogue) -> None:
    """It may need a skill that the catalogue hasn't got, since the game has no list of them, but not an Ability."""
    if isinstance(entry, SkillEntry):
        require_skill_name(entry.name)
        if len({need.name for need in entry.stats}) < len(entry.stats):
            raise Refusal(f"{entry.name} lists a stat twice.")
        return
    for skill in entry.skills:
        require_skill_name(skill.name)
    for name in entry.after:
        if not catalogue.ability(name):
            hint = did_you_mean(name, [each.name for each in catalogue.abilities])
            raise Refusal(f"{entry.name} comes after “{name}”, which is not in the catalogue.{hint}")


def require_no_circle(catalogue: Catalogue) -> None:
    """No Ability comes after itself, however indirectly."""
    earlier = {plain(entry.name): map(plain, entry.after) for entry in catalogue.abilities}
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as error:
        circle = map(catalogue.ability, reversed(error.args[1]))
        names = [entry.name for entry in circle if entry]
        raise Refusal(f"Nobody could ever buy {names[0]}: {' needs '.join(names)}.") from None


def coming_after(entry: AbilityEntry, catalogue: Catalogue) -> list[AbilityEntry]:
    """The Abilities that have this one as a prerequisite."""
    return [each for each in catalogue.abilities if plain(entry.name) in map(plain, each.after)]


def brought_up_to_date(sheet: Sheet, changes: Iterable[tuple[AbilityEntry, AbilityEntry]]) -> Sheet:
    """Each change is an entry before and after. An Ability that is as the catalogue gave it follows the catalogue,
    and one whose Time Grade was entered by hand stays."""
    by_name = {plain(new.name): (old, new) for old, new in changes}
    abilities = []
    for ability in sheet.abilities:
        if plain(ability.name) in by_name:
            old, new = by_name[plain(ability.name)]
            if ability == replace(old.at_level(ability.level), name=ability.name):
                ability = new.at_level(ability.level)
        abilities.append(ability)
    return replace(sheet, abilities=tuple(abilities))


class Renaming(NamedTuple):
    """A skill or an Ability of the catalogue is to have another name, wherever it is mentioned."""

    entry: Entry
    new_name: str

    def of_name(self, name: str) -> str:
        return self.new_name if plain(name) == plain(self.entry.name) else name

    def on_sheet(self, sheet: Sheet) -> Sheet:
        is_skill = isinstance(self.entry, SkillEntry)
        find = sheet.skill if is_skill else sheet.ability
        old = find(self.entry.name)
        namesake = find(self.new_name)
        if old and namesake and old is not namesake:
            raise Refusal(f"Someone has both {self.entry.name} and {self.new_name} on their sheet. Take one off first.")
        if not is_skill:
            abilities = tuple(replace(each, name=self.of_name(each.name)) for each in sheet.abilities)
            return replace(sheet, abilities=abilities)
        skills = tuple(replace(each, name=self.of_name(each.name)) for each in sheet.skills)
        abilities = tuple(replace(each, skill=self.of_name(each.skill)) for each in sheet.abilities)
        return replace(sheet, skills=skills, abilities=abilities)

    def in_prerequisites(self, other: AbilityEntry) -> AbilityEntry:
        if isinstance(self.entry, AbilityEntry):
            return replace(other, after=tuple(map(self.of_name, other.after)))
        skills = tuple(SkillNeeded(self.of_name(need.name), need.level) for need in other.skills)
        return replace(other, skills=skills)
