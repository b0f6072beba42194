"""The numbers of Fudging Blades. The ladder and the wound track are standard Fudge."""

from typing import NamedTuple


class WoundLevel(NamedTuple):
    name: str
    least_damage: int
    boxes: int
    penalty: int | None  # None: out of the fight.


class Armour(NamedTuple):
    name: str
    stops: int
    skill: int


class Stance(NamedTuple):
    name: str
    roll: int
    exposure: int  # Added to the other side's margin on a loss or a tie.


LADDER = {"Terrible": -3, "Poor": -2, "Mediocre": -1, "Fair": 0, "Good": 1, "Great": 2, "Superb": 3, "Legendary": 4}
WOUND_TRACK = (
    WoundLevel("Scratch", 1, 3, 0),
    WoundLevel("Hurt", 3, 1, -1),
    WoundLevel("Very Hurt", 5, 1, -2),
    WoundLevel("Incapacitated", 7, 1, None),
    WoundLevel("Near Death", 9, 1, None),
)
STRIKE_COST = 2  # A strike deals the stored bonus less this, so it needs one more.

STANCES = (Stance("Normal", 0, 0), Stance("All-out", 1, 2), Stance("Defensive", -1, -2))
DISARM = -3
CALLED_SHOT = -4
PRONE = -2
STANDING_UP = -2

ARMOURS = (Armour("Leather buffcoat", 2, -1), Armour("Cuirass", 4, -2), Armour("Three-quarter plate", 6, -3))
EXTRAS_STOP = 1  # Helmet, gloves and boots together.
OFF_HAND_STOPS = 1
EXPERT_OFF_HAND_STOPS = 2

LENGTHS = ("Extra Short", "Short", "Normal", "Long", "Extra Long")
WEAPON_LENGTHS = {
    "Unarmed": "Extra Short",
    "Dagger": "Short",
    "Cutlass": "Normal",
    "Foil": "Normal",
    "Long sword": "Normal",
    "Rapier": "Normal",
    "Saber": "Normal",
    "Two-handed sword": "Long",
    "Pole arm": "Extra Long",
}

RANGES = {"Point blank": 2, "Short": 1, "Medium": 0, "Long": -1, "Extreme": -2}
AIMED_SHOT = -2


def wound_level(damage: int) -> WoundLevel | None:
    """The level that this much damage reaches, before any full boxes push it higher."""
    return next((level for level in reversed(WOUND_TRACK) if damage >= level.least_damage), None)
