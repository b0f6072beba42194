"""A full tray on a large event: what it adds to each call, and to each tick."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean

from gm_companion.language.request import Request
from gm_companion.session.clocks import DrivenClock, SystemClock
from gm_companion.session.session import Session
from gm_companion.session.tray.lines import MOST_FINISHED
from gm_companion.session.tray.questions import Questions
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
        questions = Questions(session)
        reading = [_took(partial(questions.about, line)) for line in session.tray.waiting]
    with Session(path, clock := DrivenClock(SystemClock().wall()), live=True) as session:
        steady = _a_minute_of_ticks(session, clock, "20 1b 2")
        counting_down = _a_minute_of_ticks(session, clock, "20 3b 3la 2")
    yield Figure("Tray: a line kept and synced, median", percentile(keeping, 50), "ms")
    yield Figure(f"  listing {WAITING} lines among {MOST_FINISHED} settled", percentile(listing, 50), "ms")
    yield Figure("  the open line's readings, after a change", percentile(reading, 50), "ms")
    yield Figure("  … at each tick, mean", steady, "ms")
    yield Figure("  … if they count down", counting_down, "ms")


def _a_minute_of_ticks(session: Session, clock: DrivenClock, text: str) -> float:
    line = session.tray.keep(Request(text), "Two readings.", session.timeline.now().at)
    questions = Questions(session)
    questions.about(line)
    samples = []
    for _ in range(60):
        clock.wait(1)
        questions.tick()
        samples.append(_took(partial(questions.about, line)))
    return mean(samples)


def _took(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return (time.perf_counter() - start) * 1000
