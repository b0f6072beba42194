"""Four Fudge dice."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

FACES = {"+": 1, "0": 0, "-": -1}
_ONE_SIDE = Counter(sum(faces) for faces in product(FACES.values(), repeat=4))
_WAYS = {gap: sum(ways * _ONE_SIDE[total - gap] for total, ways in _ONE_SIDE.items()) for gap in range(-8, 9)}
# One side's roll less the other's.
DIFFERENCES = {difference: _WAYS[difference] / 3**8 for difference in sorted(_WAYS)}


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
        faces = "\N{NO-BREAK SPACE}".join(self.faces)
        return f"{self.total:+} [{faces}]" if self.faces else f"{self.total:+}"


def chance_of_winning(lead: int) -> float:
    """An opposed roll, where a tie fails."""
    return sum(chance for difference, chance in DIFFERENCES.items() if lead + difference > 0)
