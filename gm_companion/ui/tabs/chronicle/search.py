"""Sifting a long history a few milliseconds at a time, latest first, so that the window never waits."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from gm_companion.campaign.history import History
from gm_companion.features.chronicle.rows import holds, lines_about

SLICE, BETWEEN_REPORTS = 0.008, 0.25  # Seconds.
BATCH = 50


class Sieve(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.found: list[int] = []  # Serial numbers, latest first.
        self._asked: tuple[History, str | None, str] | None = None
        self._unread = self._read_to = 0  # The lines between these have been read.
        self._reported, self._name = 0.0, ""
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._unread > 0

    def sift(self, history: History, who: str | None, name: str, wanted: str) -> None:
        """Asked the same again, it reads only what is new."""
        lines, self._name = lines_about(history, who), name if who else ""
        if (history, who, wanted) != self._asked:
            self._asked, self.found = (history, who, wanted), []
            self._unread = self._read_to = len(lines)
            self._read_some()
        self.found[:0] = [line.serial for line in reversed(lines[self._read_to :]) if holds(line, wanted, self._name)]
        self._read_to = len(lines)
        if self.busy:
            self._timer.start()

    def pause(self) -> None:
        self._timer.stop()

    def _read_some(self) -> None:
        assert self._asked
        (history, who, wanted), until = self._asked, perf_counter() + SLICE
        lines = lines_about(history, who)
        while self._unread:
            start = max(0, self._unread - BATCH)
            self.found += [
                line.serial for line in reversed(lines[start : self._unread]) if holds(line, wanted, self._name)
            ]
            self._unread = start
            if perf_counter() >= until:
                break

    def _go_on(self) -> None:
        self._read_some()
        if not self.busy:
            self._timer.stop()
        if not self.busy or perf_counter() > self._reported + BETWEEN_REPORTS:
            self._reported = perf_counter()
            self.progressed.emit()
