"""The saver's thread takes breaths, since a busy Python thread slows the window's painting many times over.

At the benchmark's usual load, Enter to painted has a p99 of 250 ms without them, and an alarm during a save is 110 ms
late. docs/speed.md has the figures with them.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

# In seconds.
WORK = 0.001
REST = 0.002
ASIDE = 0.06  # Long enough for a command to be run and painted.


class Breathing(threading.Timer):
    """A timer whose work takes breaths wherever it goes `gently`, until `hurry` is set."""

    def __init__(self, interval: float, function: Callable[[], object]) -> None:
        super().__init__(interval, function)
        self.daemon = True
        self.hurry = threading.Event()
        self._last_breath = 0.0
        self._aside_until = 0.0

    def stand_aside(self) -> None:
        """The window has something to show at once, so the next breath is a long one."""
        self._aside_until = time.perf_counter() + ASIDE

    def breathe(self) -> None:
        now = time.perf_counter()
        if now - self._last_breath > WORK:
            self.hurry.wait(max(REST, self._aside_until - now))
            self._last_breath = time.perf_counter()


def gently(items: Iterable[Item]) -> Iterator[Item]:
    """For a loop over all of a file's records. On any other thread it changes nothing."""
    thread = threading.current_thread()
    for item in items:
        if isinstance(thread, Breathing):
            thread.breathe()
        yield item
