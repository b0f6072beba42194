"""Sifting a long history a few milliseconds at a time, latest first, so that the window never waits."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from gm_companion.campaign.history import History
from gm_companion.features.chronicle.filters import Filter
from gm_companion.ui.widgets.slices import Slices

BETWEEN_REPORTS = 0.25  # Seconds.
BATCH = 50


class Sieve(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.found: list[int] = []  # Serial numbers, latest first.
        self._asked: tuple[History, Filter] | None = None
        self._read_from = 0  # The candidates from this one up to `_read_to` have been read.
        self._read_to = 0
        self._slices = Slices(self)

    @property
    def busy(self) -> bool:
        return self._read_from > 0

    def sift(self, history: History, wanted: Filter) -> None:
        """Asked the same again, it reads only what is new, and goes on from where it had got to."""
        lines = wanted.candidates(history)
        if (history, wanted) != self._asked:
            self._asked = history, wanted
            self.found = []
            self._read_from = self._read_to = len(lines)
        self.found[:0] = [line.serial for line in reversed(lines[self._read_to :]) if wanted.admits(line)]
        self._read_to = len(lines)
        self._slices.run(self._read_back(history, wanted), self.progressed.emit)

    def pause(self) -> None:
        self._slices.stop()

    def _read_back(self, history: History, wanted: Filter) -> Iterator[None]:
        lines = wanted.candidates(history)
        reported = perf_counter()
        while self._read_from:
            start = max(0, self._read_from - BATCH)
            self.found += [line.serial for line in reversed(lines[start : self._read_from]) if wanted.admits(line)]
            self._read_from = start
            if perf_counter() > reported + BETWEEN_REPORTS:
                reported = perf_counter()
                self.progressed.emit()
            yield
