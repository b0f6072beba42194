"""Saving runs on a thread, and a busy Python thread slows the window several times over. So it takes breaths."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")
WORK, REST = 0.001, 0.002
ASIDE = 0.06  # Long enough for a command to be run and painted.


class _Pace(threading.local):
    hurry: threading.Event | None = None
    since = 0.0


_pace = _Pace()
_aside_until = 0.0


def stand_aside() -> None:
    """The window has something to show at once, so gentle work stops at its next breath, for a moment."""
    global _aside_until
    _aside_until = time.perf_counter() + ASIDE


def go_gently(hurry: threading.Event) -> None:
    """For this thread, until somebody is waiting for it."""
    _pace.hurry = hurry


def breathe() -> None:
    if _pace.hurry and time.perf_counter() - _pace.since > WORK:
        _pace.hurry.wait(max(REST, _aside_until - time.perf_counter()))
        _pace.since = time.perf_counter()


def gently(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        breathe()
        yield item


def is_gentle() -> bool:
    return _pace.hurry is not None


class Background(Generic[Item]):
    """Work begun gently on a thread of its own."""

    def __init__(self, work: Callable[[], Item]) -> None:
        self._hurry = threading.Event()
        self._outcome: list[Item | Exception] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], Item]) -> None:
        go_gently(self._hurry)
        try:
            self._outcome.append(work())
        except Exception as error:
            self._outcome.append(error)

    @property
    def done(self) -> bool:
        return bool(self._outcome)

    def result(self) -> Item:
        self._hurry.set()
        self._thread.join()
        if isinstance(outcome := self._outcome[0], Exception):
            raise outcome
        return outcome
