"""Calls that raise a doubt, and their answers, at the usual load."""

import time
from collections.abc import Iterator
from statistics import median

from gm_companion.session.clocks import SystemClock
from gm_companion.session.session import Session
from tests.benchmarks.figure import Figure
from tests.benchmarks.load import large_event

TARGET_MS = 16
PATIENTS = range(100, 140)


def figures() -> Iterator[Figure]:
    with Session(large_event(), SystemClock(), live=True) as session:
        yield from measured(session)


def measured(session: Session) -> Iterator[Figure]:
    for name, line in (
        ("A first report", "{} 3ra via Kit"),
        ("A second, which raises a doubt", "{} 3ra via Sam"),
        ("Settling a doubt", "doubt 1 separate"),
    ):
        times = []
        for patient in PATIENTS:
            began = time.thread_time()
            session.run(line.format(patient))
            times.append((time.thread_time() - began) * 1000)
        yield Figure(f"{name}, median (CPU)", median(times), "ms", TARGET_MS)
