"""A fighter's skills and attributes by name, and what each adds to a check."""

from collections.abc import Container

from msgspec.structs import replace

from gm_companion.rules.blades.rounds import skill_terms
from gm_companion.rules.blades.sheet import LEVELS, Level, Sheet, Trait
from gm_companion.rules.blades.wounds import penalty
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier, Term
from gm_companion.rules.text import plain, squash

# Those that every sheet has, each with its field.
ON_EVERY_SHEET = {
    "Weapon skill": "skill",
    "Dexterity": "dexterity",
    "Strength": "strength",
    "Endurance": "endurance",
    "Acrobatics": "acrobatics",
    "Brawling": "brawling",
    "Luck": "luck",
    "Missile": "missile",
    "Off-hand skill": "offhand_skill",
}
# Fudge leaves the attributes to the GM. These need no saying.
USUAL_ATTRIBUTES = (
    "Agility",
    "Appearance",
    "Awareness",
    "Charisma",
    "Constitution",
    "Courage",
    "Health",
    "Intelligence",
    "Perception",
    "Presence",
    "Reason",
    "Reasoning",
    "Stamina",
    "Will",
    "Willpower",
    "Wits",
)
_FIELD_OF = {squash(name): field for title, field in ON_EVERY_SHEET.items() for name in (title, field)}


def usual_field(name: str) -> str | None:
    """The field for a Trait that every sheet has."""
    return _FIELD_OF.get(squash(name))


def field_of(sheet: Sheet, name: str) -> str | None:
    """The same, where the name of their own weapon stands for the weapon skill."""
    if plain(name) == plain(sheet.own_weapon) and not listed_trait(sheet, name):
        return "skill"
    return usual_field(name)


def listed_trait(sheet: Sheet, name: str) -> Trait | None:
    return next((trait for trait in sheet.traits if plain(trait.name) == plain(name)), None)


def with_trait(sheet: Sheet, new: Trait) -> Sheet:
    """In the place of any of the same name, or else last."""
    if field := field_of(sheet, new.name):
        return replace(sheet, **{field: new.level})
    old = listed_trait(sheet, new.name)
    if not old:
        return replace(sheet, traits=(*sheet.traits, new))
    return replace(sheet, traits=tuple(new if trait is old else trait for trait in sheet.traits))


def without(sheet: Sheet, name: str) -> Sheet:
    """Without any skill, attribute, gift or fault of this name."""
    return replace(
        sheet,
        traits=tuple(trait for trait in sheet.traits if plain(trait.name) != plain(name)),
        gifts=tuple(gift for gift in sheet.gifts if plain(gift) != plain(name)),
        faults=tuple(fault for fault in sheet.faults if plain(fault) != plain(name)),
    )


def check_modifier(sheet: Sheet, name: str, attributes: Container[str], rules: HouseRules) -> Modifier:
    """`attributes` are the `plain` names that are Fair if the sheet lacks them. Any other is a skill, and Poor."""
    return Modifier.of(*_level_terms(sheet, name, attributes), penalty(sheet, rules))


def _level_terms(sheet: Sheet, name: str, attributes: Container[str]) -> list[Term]:
    field = field_of(sheet, name)
    if field == "skill" or (field == "missile" and not sheet.missile):
        return skill_terms(sheet, sheet.skill)
    if field == "endurance":
        return [_term(sheet.endurance), Term("tired", -sheet.exhaustion)]
    if field:
        return [_term(getattr(sheet, field) or "poor")]
    if trait := listed_trait(sheet, name):
        return [_term(trait.level)]
    if plain(name) in attributes:
        return [Term("unlisted attribute, Fair", LEVELS["fair"])]
    return [Term("unlisted skill, Poor", LEVELS["poor"])]


def _term(level: Level) -> Term:
    return Term(level.title(), LEVELS[level])


def ladder_word(points: int) -> str:
    """`good`; or, off the end of the ladder, `legendary+1` or `terrible-2`."""
    nearest = min(LEVELS, key=lambda level: abs(LEVELS[level] - points))
    beyond = points - LEVELS[nearest]
    return f"{nearest}{beyond:+}" if beyond else nearest
