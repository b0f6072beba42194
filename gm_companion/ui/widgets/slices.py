"""Long work done a little at a time, so that keys and alarms get their turn."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

_SLICE = 0.010  # Seconds.


class Slices(QObject):
    """Works through one generator at a time, pausing at a `yield` whenever a slice of time is up."""

    went_on = Signal()  # Another slice has been done in the event loop.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)
        self._timer.timeout.connect(self.went_on)
        self._steps: Iterator[object] = iter(())
        self._then: Callable[[], object] = lambda: None

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def run(self, steps: Iterator[object], then: Callable[[], object] = lambda: None) -> None:
        """In place of any that was under way. With little to do, `then` is called before this returns."""
        self.run_soon(steps, then)
        self._work()

    def run_soon(self, steps: Iterator[object], then: Callable[[], object] = lambda: None) -> None:
        """The same, but nothing is done before this returns."""
        self._steps = steps
        self._then = then
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def finish(self) -> None:
        """For when the user is waiting on it anyway."""
        while self.busy:
            self._work()

    def _work(self) -> None:
        self._timer.stop()
        until = perf_counter() + _SLICE
        for _ in self._steps:
            if perf_counter() > until:
                self._timer.start()
                return
        self._then()
