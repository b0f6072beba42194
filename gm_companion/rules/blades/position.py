"""A one-on-one duel reduced to what its odds depend on. It is apart from the solver so that it needs no numpy."""

from typing import Literal, NamedTuple


class Standing(NamedTuple):
    modifier: int  # Skill, armour, reach and the like, without the wound penalty or the stored bonus.
    protection: int  # Damage stopped in each strike against them.
    boxes: tuple[int, ...]  # How many are ticked, at each of the five wound levels.
    can_strike: bool = True


class Position(NamedTuple):
    sides: tuple[Standing, Standing]
    bonus: int = 0  # Positive for the first side. Its holder may still cash it in before the next roll.
    capacity: tuple[int, ...] = (3, 1, 1, 1, 1)  # Boxes at each wound level.
    penalties_add: bool = False  # Every ticked box counts, not only the worst.
    tie_keeps: bool = False  # A tie leaves the stored bonus where it was.
    acrobatic: bool = False  # The bonus was won with Acrobatics, so it can only be kept for the next roll.


class Odds(NamedTuple):
    win: float  # The first side's chance, if both choose best between striking and keeping the bonus.
    plain: float  # The same, if both strike whenever damage gets through.
    lose: float  # The second side's chance, if both choose best.
    advice: Literal["strike", "keep"] | None  # For whoever holds the bonus; None if it is too small to strike with.
    if_strike: float | None  # The first side's chance after each choice.
    if_keep: float | None
