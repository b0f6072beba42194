"""Dividing loot so that no farthing is lost."""

from collections.abc import Sequence
from typing import NamedTuple


class Division(NamedTuple):
    share: int
    odd: int  # Farthings that wouldn't divide.
    cuts: list[int]  # With the odd farthings handed out: they add up to the whole.


def divided(farthings: int, shares: Sequence[int]) -> Division:
    """`shares` is how many each person takes. The odd farthings go round one at a time, from the first."""
    share, odd = divmod(farthings, sum(shares))
    rounds, last_round = divmod(odd, len(shares))
    return Division(share, odd, [share * held + rounds + (place < last_round) for place, held in enumerate(shares)])
