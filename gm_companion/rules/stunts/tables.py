"""The two scales of Tarafore stunting, and what a margin of success does."""

from typing import NamedTuple


class Scale(NamedTuple):
    name: str
    average: int
    rank: int  # Points to a rank.
    dice: str

    def value(self, ranks_above_average: int) -> int:
        return self.average + ranks_above_average * self.rank


class Outcome(NamedTuple):
    name: str
    most_ranks: int | None  # The widest margin that gives it; None for no limit.
    penalty_ranks: int | None  # Until healed; None puts the loser out.


COMPRESSED = Scale("Compressed", 3, 1, "3d2-3d2")
CLASSIC = Scale("Classic", 10, 3, "d10-d10")
SCALES = (COMPRESSED, CLASSIC)
RANKS = {"Very Bad": -2, "Bad": -1, "Average": 0, "Good": 1, "Very Good": 2, "Outstanding": 3}

# Not the game's own: its text has no margin table, and shows only that a Basic success is a Wound of -1.
OUTCOMES = (Outcome("Basic", 1, -1), Outcome("Special", 2, -2), Outcome("Exceptional", None, None))
