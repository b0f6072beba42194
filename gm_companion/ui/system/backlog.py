"""Requests that take too long to carry out at once. They go on a slice at a time, in the order that they were made."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gm_companion.campaign.work import Progress, Work
from gm_companion.language.request import Request
from gm_companion.session.outcome import Outcome
from gm_companion.ui.widgets.slices import Slices


class _Waiting(NamedTuple):
    request: Request
    work: Work[Outcome]


class Backlog(QObject):
    progressed = Signal()
    # Each has the request first.
    done = Signal(object, object)  # Its outcome.
    failed = Signal(object, object)  # Its refusal, or other error.
    stopped = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._progress = Progress("")
        self._waiting: deque[_Waiting] = deque()
        self._is_working = False
        self._slices = Slices(self)
        self._slices.went_on.connect(self.progressed)

    @property
    def requests(self) -> list[Request]:
        return [each.request for each in self._waiting]

    @property
    def progress(self) -> Progress | None:
        return self._progress if self._waiting else None

    def add(self, request: Request, work: Work[Outcome], progress: Progress) -> None:
        """`work` has been begun, and has got as far as `progress`."""
        self._waiting.append(_Waiting(request, work))
        if len(self._waiting) == 1:
            self._progress = progress
        if not self._is_working:
            self._is_working = True
            self._slices.run_soon(self._work_through())
        self.progressed.emit()

    def stop_latest(self) -> bool:
        """Says whether there was one that could be."""
        is_in_hand = len(self._waiting) == 1
        if not self._waiting or (is_in_hand and not self._progress.can_stop):
            return False
        request, work = self._waiting.pop()
        work.close()
        self.progressed.emit()
        self.stopped.emit(request)
        return True

    def stop(self) -> None:
        while self.stop_latest():
            pass

    def finish(self) -> None:
        self._slices.finish()

    def _work_through(self) -> Iterator[None]:
        while self._waiting:
            request, work = self._waiting[0]
            try:
                self._progress = next(work)
            except StopIteration as end:
                self._waiting.popleft()
                yield  # Saving it may have taken up the slice.
                self.done.emit(request, end.value)
            except Exception as error:
                self._waiting.popleft()
                self.failed.emit(request, error)
            yield
        self._is_working = False
