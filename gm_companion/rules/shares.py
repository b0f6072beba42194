"""Dividing loot so that no farthing is lost."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import NamedTuple


class Division(NamedTuple):
    share: int
    odd: int  # Farthings that wouldn't divide.
    cuts: dict[str, int]  # By person, with the odd farthings handed out: they add up to the whole.


def divided(farthings: int, shares: Mapping[str, int], keeper: str | None = None) -> Division:
    """`shares` is how many each person takes. The odd farthings go to `keeper`, or else round from the first."""
    share, odd = divmod(farthings, sum(shares.values()))
    cuts = {who: share * held for who, held in shares.items()}
    if keeper is not None:
        cuts[keeper] = cuts.get(keeper, 0) + odd
    else:
        for who in islice(cycle(shares), odd):
            cuts[who] += 1
    return Division(share, odd, cuts)
