"""The one roll of a Tarafore round: some dice added, as many taken away."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

from gm_companion.rules.stunts.tables import CLASSIC, Scale


class Roll(NamedTuple):
    total: int
    faces: str = ""

    def __str__(self) -> str:
        return f"{self.total:+} [{self.faces}]" if self.faces else f"{self.total:+}"


def _dice(scale: Scale) -> tuple[int, range]:
    """How many a side, and their faces."""
    return (1, range(1, 11)) if scale == CLASSIC else (3, range(2))


def chances(scale: Scale) -> dict[int, float]:
    count, faces = _dice(scale)
    ways = Counter(sum(dice[:count]) - sum(dice[count:]) for dice in product(faces, repeat=2 * count))
    return {total: ways[total] / ways.total() for total in sorted(ways)}


def rolled(scale: Scale, chance: Random) -> Roll:
    count, faces = _dice(scale)
    plus, minus = (chance.choices(faces, k=count) for _ in "+-")
    return Roll(sum(plus) - sum(minus), " less ".join(" ".join(map(str, dice)) for dice in (plus, minus)))
