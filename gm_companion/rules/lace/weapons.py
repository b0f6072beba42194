"""The damage grade that each weapon skill lets a fighter call. Thrusting swords go by Technique instead."""

from typing import Literal, NamedTuple

from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.lace.wounds import GRADE_NAMES
from gm_companion.rules.text import squash


class Weapon(NamedTuple):
    name: str
    grades: tuple[int, ...]  # By skill level, from 0. A grade of 0 does no damage.
    untrained: tuple[Literal["drive", "fatigue"], ...]  # A point of any one of these buys a Single without the skill.
    skill: str
    also: str = ""  # Other words for such a weapon, or for its skill.

    def is_called(self, text: str) -> bool:
        return squash(text).rstrip("s") in {squash(w).rstrip("s") for w in (self.name, self.skill, *self.also.split())}


class DamageCall(NamedTuple):
    weapon: str
    level: int | None  # None: untrained.
    grade: int  # 0: no damage.
    cost: str = ""  # For each blow landed.
    carried: bool = False
    short_cost: str = ""  # The same, for a narrow column.

    @property
    def call(self) -> str:
        return GRADE_NAMES[self.grade - 1] if self.grade else "No damage"

    def __str__(self) -> str:
        return f"{self.call} ({self.cost})" if self.cost else self.call


SKILL_LEVELS = range(11)
WEAPONS = (
    Weapon(
        "Cutting sword",
        (1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6),
        ("fatigue", "drive"),
        "Cutting Swords",
        "sword sabre saber cutlass broadsword longsword scimitar",
    ),
    Weapon("Polearm", (1, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4), ("fatigue",), "Polearms", "spear pike halberd glaive"),
    Weapon(
        "Zweihander", (0, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8), (), "Zweihanders", "greatsword two-hander two-handed-sword"
    ),
    Weapon("Knife", (1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3), ("drive",), "Knives", "dagger dirk stiletto"),
    Weapon("Staff", (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5), (), "Staves", "quarterstaff stave"),
    Weapon("Axe", (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6), ("fatigue",), "Axes", "ax hatchet battleaxe"),
)


def damage_call(sheet: Sheet, weapon: Weapon) -> DamageCall:
    """Untrained is not level 0: it pays for every blow."""
    level = max((skill.level for skill in sheet.skills if weapon.is_called(skill.name)), default=None)
    carried = weapon.is_called(sheet.weapon)
    if level is not None:
        return DamageCall(weapon.name, level, weapon.grades[level], "", carried)
    if not weapon.untrained:
        return DamageCall(weapon.name, None, 0, "", carried)
    pools = [pool.title() for pool in weapon.untrained]
    cost = " or ".join(f"1 {pool}" for pool in pools)
    return DamageCall(weapon.name, None, 1, f"{cost} a blow", carried, f"for 1 {' or '.join(pools)}")


def damage_calls(sheet: Sheet) -> list[DamageCall]:
    """With every kind of weapon: the one carried first, then those trained in."""
    calls = [damage_call(sheet, weapon) for weapon in WEAPONS]
    if sheet.race == "harpy":  # Natural Weapons, which count as daggers.
        calls += [call._replace(weapon="Talons", carried=False) for call in calls if call.weapon == "Knife"]
    if sheet.has_rapier or sheet.technique:
        calls.append(DamageCall("Rapier", None, 1, "+1 for each Technique spent", sheet.has_rapier, "+1 a Technique"))
    return sorted(calls, key=lambda call: (not call.carried, call.level is None and call.weapon != "Rapier"))


def carried_call(sheet: Sheet) -> DamageCall | None:
    """None if they carry nothing that the table knows."""
    return next((call for call in damage_calls(sheet) if call.carried), None) if sheet.weapon else None
