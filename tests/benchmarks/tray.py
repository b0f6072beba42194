"""A full tray on a large event: what it adds to each call, and to each tick."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from gm_companion.language.request import Request
from gm_companion.session.clocks import SystemClock
from gm_companion.session.session import Session
from gm_companion.session.tray.choices import about_a_line
from gm_companion.session.tray.lines import MOST_FINISHED
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import large_event

WAITING = 30


def figures() -> Iterator[Figure]:
    path = large_event()
    with Session(path, SystemClock(), live=True) as session:
        now = session.timeline.now().at
        for number in range(MOST_FINISHED):
            line = session.tray.keep(Request(f"nte {number}"), "A slip.", now)
            session.submit(session.tray.settling(line, line.request(f"note {number}")))
    with Session(path, SystemClock(), live=True) as session:
        requests = [Request(f"{number} 1b 2") for number in range(1, WAITING + 1)]
        keeping = [_took(partial(session.tray.keep, request, "Two readings.", now)) for request in requests]
        listing = [_took(lambda: session.tray.waiting) for _ in requests]
        reading = [_took(partial(about_a_line, session, line, line.text)) for line in session.tray.waiting]
    yield Figure("Tray: a line kept and synced, median", percentile(keeping, 50), "ms")
    yield Figure(f"  listing {WAITING} lines among {MOST_FINISHED} settled", percentile(listing, 50), "ms")
    yield Figure("  the open line's readings, at each tick", percentile(reading, 50), "ms")


def _took(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return (time.perf_counter() - start) * 1000
