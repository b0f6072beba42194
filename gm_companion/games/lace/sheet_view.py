"""All that is on a Lace & Steel character's sheet, as plain values: for the window, and for print."""

from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.catalogue import catalogue_of, grade_name
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.records import Character
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import STAT_TITLES, STATS, Ability, Sheet
from gm_companion.rules.lace.weapons import damage_calls
from gm_companion.rules.time_grades import quicker


class SkillLine(NamedTuple):
    name: str
    level: int
    points: int  # Free Ability points still to spend.


class CallLine(NamedTuple):
    weapon: str
    skill: str  # "level 3", "untrained" or "Technique 5"
    call: str  # "Triple", or "No damage"
    cost: str  # "1 Fatigue or 1 Drive a blow"
    carried: bool
    short_cost: str  # "for 1 Fatigue or Drive"


class AbilityLine(NamedTuple):
    name: str
    grade: str  # "3 minutes": the work, or a Reaction's cooldown.
    reaction: bool
    heals: int | None
    skill: str
    level: int | None
    pushed: str = ""  # With 1 Drive; empty where a push gains nothing.
    # The rest is the catalogue's, if that has it.
    lasts: str = ""
    racial: bool = False
    spell: bool = False
    needs: str = ""
    description: str = ""
    ours: str = ""  # What of this the game's text doesn't give.

    @property
    def notes(self) -> str:
        """Besides its name and Time Grade, what the front of a sheet says."""
        notes = []
        if self.reaction:
            notes.append("Reaction")
        if self.lasts:
            notes.append(f"lasts {self.lasts}")
        if self.racial:
            notes.append("racial")
        if self.heals:
            notes.append(f"heals {self.heals}")
        return ", ".join(notes)


class TieLine(NamedTuple):
    name: str
    antipathy: bool
    level: int  # Now.
    full: int  # Before any burning.


class SheetView(NamedTuple):
    """The pools are maximums. `notes` are the GM's own, and belong on nothing that a player is handed."""

    name: str
    number: int
    player: str
    race: str
    social_class: str
    homeland: str
    faction: str
    npc: bool  # The short form has no stats, skills or XP.
    hidden: bool
    stats: tuple[tuple[str, int], ...]
    hp: int
    fatigue: int
    drive: int
    wound_level: int
    technique: int
    weapon: str
    skills: tuple[SkillLine, ...]
    calls: tuple[CallLine, ...]
    abilities: tuple[AbilityLine, ...]
    ties: tuple[TieLine, ...]
    lost_limbs: tuple[str, ...]
    dead: bool
    xp: int
    trades: tuple[str, ...]
    overruled: tuple[str, ...]
    notes: str


def sheet_view(present: Present, character: Character) -> SheetView:
    sheet = character.sheet
    who = present.condition(character.id)
    catalogue = catalogue_of(present.campaign)
    lost = [wound.blow.location for wound in who.wounds if wound.severed]
    return SheetView(
        name=character.name,
        number=character.number,
        player=character.player,
        race=sheet.race.title(),
        social_class=sheet.social_class,
        homeland=character.homeland,
        faction=character.faction,
        npc=sheet.is_npc,
        hidden=character.hidden,
        stats=tuple((STAT_TITLES[stat], sheet.stat(stat)) for stat in STATS),
        hp=sheet.max_hp,
        fatigue=sheet.max_fatigue,
        drive=sheet.max_drive,
        wound_level=sheet.serious_from,
        technique=sheet.technique,
        weapon=sheet.weapon,
        skills=tuple(SkillLine(skill.name, skill.level, skill.points) for skill in sheet.skills),
        calls=call_lines(sheet),
        abilities=ability_lines(sheet, catalogue),
        ties=tuple(TieLine(tie.name, tie.antipathy, who.tie_level(tie), tie.level) for tie in sheet.ties),
        lost_limbs=tuple(limb.replace("-", " ").replace("unknown", "limb") for limb in lost),
        dead=who.dead,
        xp=xp_of(present.campaign, character),
        trades=tuple(map(str, sheet.trades)),
        overruled=sheet.overruled,
        notes=character.notes,
    )


def call_lines(sheet: Sheet) -> tuple[CallLine, ...]:
    def skill(weapon: str, level: int | None) -> str:
        if weapon == "Rapier":
            return f"Technique {sheet.technique}"
        return "untrained" if level is None else f"level {level}"

    lines = []
    for each in damage_calls(sheet):
        level = skill(each.weapon, each.level)
        lines.append(CallLine(each.weapon, level, each.call, each.cost, each.carried, each.short_cost))
    return tuple(lines)


def ability_lines(sheet: Sheet, catalogue: Catalogue) -> tuple[AbilityLine, ...]:
    """With the racial ones."""
    return tuple(_ability_line(sheet, ability, catalogue) for ability in catalogue.usable(sheet))


def _ability_line(sheet: Sheet, ability: Ability, catalogue: Catalogue) -> AbilityLine:
    line = AbilityLine(
        name=ability.name,
        grade=grade_name(ability.seconds),
        reaction=ability.reaction,
        heals=ability.heals,
        skill=ability.skill,
        level=ability.level,
    )
    pushed = quicker(ability.seconds)
    if pushed and not ability.reaction:
        line = line._replace(pushed=grade_name(pushed))
    entry = catalogue.ability(ability.name)
    if not entry:
        return line
    if entry.lasts:
        line = line._replace(lasts=grade_name(entry.lasts))
    return line._replace(
        racial=entry.race == sheet.race,
        spell=bool(entry.spell),
        needs=", ".join(entry.needs),
        description=entry.description,
        ours=entry.ours,
    )
