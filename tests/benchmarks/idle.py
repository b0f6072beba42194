"""What the window costs while nobody touches it, at the usual load."""

import time
from collections.abc import Iterator

from PySide6.QtWidgets import QMainWindow

from tests.benchmarks.figure import Figure
from tests.benchmarks.load import large_event
from tests.benchmarks.machine import application
from tests.benchmarks.stage import pause, shown, window_on

SECONDS, TARGET, NEXT_TO_NOTHING = 20, 1, 0.3


def figures() -> Iterator[Figure]:
    application()
    empty = shown(QMainWindow())
    baseline = _idle()
    empty.close()
    with window_on(large_event()) as window:
        yield Figure("Idle, with countdowns, of a core (baseline: an empty window)", _idle(), "%", TARGET, baseline)
        window.showMinimized()
        pause(1)
        yield Figure("Idle, minimised", _idle(), "%", NEXT_TO_NOTHING, baseline)
        window.showNormal()
        window.body.controller.run("halt")
        pause(4)
        yield Figure("Idle, halted", _idle(), "%", NEXT_TO_NOTHING, baseline)


def _idle() -> float:
    start, used = time.perf_counter(), time.process_time()
    pause(SECONDS)
    return 100 * (time.process_time() - used) / (time.perf_counter() - start)
