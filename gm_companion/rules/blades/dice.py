"""Four Fudge dice."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

FACES = {"+": 1, "0": 0, "-": -1}
HIGHEST_TOTAL = 4
# One side's four dice less the other's fall just as eight dice do.
_WAYS = Counter(map(sum, product(FACES.values(), repeat=8)))
_THROWS = _WAYS.total()
DIFFERENCES = {difference: _WAYS[difference] / _THROWS for difference in sorted(_WAYS)}  # The chance of each.
WIDEST_DIFFERENCE = max(DIFFERENCES)


class Dice(NamedTuple):
    total: int
    faces: str = ""  # Unknown when only a total was typed.

    @classmethod
    def showing(cls, faces: str) -> "Dice":
        return cls(sum(FACES[face] for face in faces), faces)

    @classmethod
    def rolled(cls, chance: Random) -> "Dice":
        return cls.showing("".join(chance.choices(list(FACES), k=4)))

    def __str__(self) -> str:
        if not self.faces:
            return f"{self.total:+}"
        faces = "\N{NO-BREAK SPACE}".join(self.faces)
        return f"{self.total:+} [{faces}]"


def chance_of_winning(lead: int) -> float:
    """An opposed roll, where a tie fails."""
    return sum(ways for difference, ways in _WAYS.items() if lead + difference > 0) / _THROWS
