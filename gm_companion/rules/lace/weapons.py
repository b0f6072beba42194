"""The damage grade that each weapon skill lets a fighter call. Thrusting swords go by Technique instead."""

from typing import Literal, NamedTuple


class Weapon(NamedTuple):
    name: str
    grades: tuple[int, ...]  # By skill level, from 0. A grade of 0 does no damage.
    untrained: tuple[Literal["drive", "fatigue"], ...]  # A point of any one of these buys a Single without the skill.


SKILL_LEVELS = range(11)
WEAPONS = (
    Weapon("Cutting sword", (1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6), ("fatigue", "drive")),
    Weapon("Polearm", (1, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4), ("fatigue",)),
    Weapon("Zweihander", (0, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8), ()),
    Weapon("Knife", (1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3), ("drive",)),
    Weapon("Staff", (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5), ()),
    Weapon("Axe", (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6), ("fatigue",)),
)
