"""Where the time comes from. It is passed in, so that tests and rehearsals can drive it."""

import sys
import time
from typing import Protocol


class Clock(Protocol):
    def wall(self) -> int:
        """Milliseconds of UTC, which the user or the network may correct."""

    def steady(self) -> int:
        """Milliseconds that count through sleep and that nobody can set."""


class SystemClock:
    def wall(self) -> int:
        return time.time_ns() // 1_000_000

    def steady(self) -> int:
        if sys.platform == "linux":
            nanoseconds = time.clock_gettime_ns(time.CLOCK_BOOTTIME)
        elif sys.platform == "darwin":
            nanoseconds = time.clock_gettime_ns(time.CLOCK_MONOTONIC)
        elif sys.platform == "win32":
            nanoseconds = time.monotonic_ns()
        else:
            nanoseconds = time.time_ns()  # Better to miss a correction than to mistake sleep for one.
        return nanoseconds // 1_000_000


class DrivenClock:
    """It moves only when told to."""

    def __init__(self, wall: int) -> None:
        self._wall = wall
        self._steady = 0

    def wall(self) -> int:
        return self._wall

    def steady(self) -> int:
        return self._steady

    def wait(self, seconds: float) -> None:
        self._wall += round(seconds * 1000)
        self._steady += round(seconds * 1000)

    def correct(self, seconds: float) -> None:
        """Set the wall clock, as a user would."""
        self._wall += round(seconds * 1000)
