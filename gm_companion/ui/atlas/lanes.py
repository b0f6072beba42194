"""Stacking the timeline's events in lanes, so that each has its name and none touches another."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gm_companion.world.entry import Entry


class Slot(NamedTuple):
    """In pixels from the year 0. The event runs from `start` to `end`, and its words begin at `words`."""

    entry: Entry
    start: float
    end: float
    words: float
    width: float
    lane: int = 0

    @property
    def left(self) -> float:
        return min(self.start, self.words)

    @property
    def right(self) -> float:
        return max(self.end, self.words + self.width)


def slots(
    events: Sequence[Entry], scale: float, width_of: Callable[[Entry], float], edge: float, gap: float
) -> Iterator[Slot | None]:
    """At `scale` years to the pixel, with None for work that placed nothing. Words that would pass `edge` turn back."""
    loose = []
    for entry in events:
        year = entry.year or 0
        start, end, width = year / scale, max(year, entry.until or year) / scale, width_of(entry)
        after, before = (start, end - width) if end > start else (start + gap, start - gap - width)
        loose.append(Slot(entry, start, end, after if after + width <= edge else before, width))
        yield None
    free: list[int] = []
    busy: list[tuple[float, int]] = []
    for slot in sorted(loose, key=lambda slot: slot.left):
        while busy and busy[0][0] + 2 * gap <= slot.left:
            heapq.heappush(free, heapq.heappop(busy)[1])
        lane = heapq.heappop(free) if free else len(busy)
        heapq.heappush(busy, (slot.right, lane))
        yield slot._replace(lane=lane)
