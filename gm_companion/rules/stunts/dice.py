"""The one roll of a Tarafore round: some dice added, as many taken away."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.tables import CLASSIC, Scale


class Roll(NamedTuple):
    total: int
    faces: str = ""

    def __str__(self) -> str:
        if not self.faces:
            return f"{self.total:+}"
        return f"{self.total:+} [{self.faces}]"


def _dice(scale: Scale) -> tuple[int, range]:
    """How many are added, and their faces."""
    if scale == CLASSIC:
        return 1, range(1, 11)
    return 3, range(2)


def ways(scale: Scale) -> Counter[int]:
    """How many throws give each total."""
    count, faces = _dice(scale)
    throws = product(faces, repeat=2 * count)
    return Counter(sum(throw[:count]) - sum(throw[count:]) for throw in throws)


def chances(scale: Scale) -> dict[int, float]:
    throws = ways(scale)
    return {total: throws[total] / throws.total() for total in sorted(throws)}


def rolled(scale: Scale, chance: Random) -> Roll:
    count, faces = _dice(scale)
    plus = chance.choices(faces, k=count)
    minus = chance.choices(faces, k=count)
    return Roll(sum(plus) - sum(minus), f"{_shown(plus)} less {_shown(minus)}")


def require_possible(scale: Scale, roll: Roll) -> None:
    most = max(ways(scale))
    if abs(roll.total) > most:
        raise Refusal(f"{scale.dice} gives -{most} to +{most}, not {roll.total:+}.")


def _shown(faces: list[int]) -> str:
    return " ".join(map(str, faces))
