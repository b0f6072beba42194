"""Work that may be too long for one frame."""

from collections.abc import Callable, Iterator


class Work:
    """A long job, done while there is time."""

    def __init__(self, steps: Iterator[None]) -> None:
        self.done = False
        self._steps = steps

    def go_on(self, has_time: Callable[[], bool]) -> bool:
        while not self.done and has_time():
            self.done = next(self._steps, True) is True
        return self.done
