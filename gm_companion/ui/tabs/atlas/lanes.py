"""Stacking the timeline's events in lanes, so that each has its name and none touches another."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gm_companion.world.entry import Entry


class Slot(NamedTuple):
    """In pixels from the year 0. The event runs from `start` to `end`, and its words begin at `words`."""

    entry: Entry
    start: float
    end: float
    words: float
    width: float
    lane: int

    @property
    def right(self) -> float:
        return max(self.end, self.words + self.width)


def slots(events: Iterable[Entry], scale: float, width_of: Callable[[Entry], float], gap: float) -> Iterator[Slot]:
    """Events in order of year, at `scale` years to the pixel. Each takes the highest lane that is free."""
    free: list[int] = []
    busy: list[tuple[float, int]] = []
    for entry in events:
        year = entry.year or 0
        start = year / scale
        end = max(year, entry.until or year) / scale
        words = start if end > start else start + gap  # Over its bar, or beside its dot.
        while busy and busy[0][0] + 2 * gap <= start:
            heapq.heappush(free, heapq.heappop(busy)[1])
        lane = heapq.heappop(free) if free else len(busy)
        slot = Slot(entry, start, end, words, width_of(entry), lane)
        heapq.heappush(busy, (slot.right, lane))
        yield slot
