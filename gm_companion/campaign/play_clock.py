"""Play time: the campaign's timeline, less the halts, plus the advances."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from gm_companion.campaign.records import Advance, ClockFact, Dawn, Go, Halt, Order, after_all_at, order

FOREVER = 10**18


class PlayClock:
    def __init__(self, facts: Iterable[ClockFact], shift: int = 0) -> None:
        """`shift` is what halts and advances that are sealed came to."""
        in_order = sorted(facts, key=order)
        self._halts = _merged(_spans(in_order))
        self._starts = [start for start, _ in self._halts]
        self._lost = [0, *accumulate(end - start for start, end in self._halts)]
        advances = [fact for fact in in_order if isinstance(fact, Advance)]
        self._advances = [order(fact) for fact in advances]
        self._gained = list(accumulate((fact.seconds * 1000 for fact in advances), initial=shift))
        self.dawns = [fact for fact in in_order if isinstance(fact, Dawn)]

    def play(self, position: Order) -> int:
        instant = position[0]
        lost = 0
        if count := bisect_right(self._starts, instant):
            start, end = self._halts[count - 1]
            lost = self._lost[count - 1] + min(instant, end) - start
        return instant - lost + self._gained[bisect_right(self._advances, position)]

    def play_at(self, instant: int) -> int:
        return self.play(after_all_at(instant))

    def halted_since(self, instant: int) -> int | None:
        """When the halt that covers this instant began; None if play was running."""
        count = bisect_right(self._starts, instant)
        if not count:
            return None
        start, end = self._halts[count - 1]
        return start if instant < end else None


def _spans(facts: list[ClockFact]) -> list[tuple[int, int]]:
    spans = []
    since = None
    for fact in facts:
        if isinstance(fact, Halt) and fact.until is not None:
            spans.append((fact.at, max(fact.at, fact.until)))
        elif isinstance(fact, Halt) and since is None:
            since = fact.at
        elif isinstance(fact, Go) and since is not None:
            spans.append((since, fact.at))
            since = None
    if since is not None:
        spans.append((since, FOREVER))
    return spans


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Overlapping halts count once."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
