"""Back and forward, as in a browser."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Visit:
    entry: str
    scroll: int = 0
    passing: bool = False


class History:
    """The pages visited. One seen in passing, while typing or arrowing down a list, gives way to the next such page."""

    def __init__(self, first: str) -> None:
        self._visits = [Visit(first)]
        self._at = 0

    @property
    def current(self) -> Visit:
        return self._visits[self._at]

    def can_step(self, steps: int) -> bool:
        return 0 <= self._at + steps < len(self._visits)

    def keep_current(self) -> None:
        """It is no longer seen only in passing."""
        self.current.passing = False

    def visit(self, entry: str, passing: bool = False) -> None:
        if entry == self.current.entry:
            self.current.passing &= passing
            return
        del self._visits[self._at + 1 :]
        if passing and self.current.passing:
            self._visits.pop()
        if entry != self._visits[-1].entry:
            self._visits.append(Visit(entry, passing=passing))
        self._at = len(self._visits) - 1

    def settle(self, page_for: Callable[[str], str | None], first: str) -> None:
        """Bring the visits up to date, dropping those for which `page_for` gives nothing."""
        kept: list[Visit] = []
        at = 0
        for place, visit in enumerate(self._visits):
            entry = page_for(visit.entry)
            if entry and not (kept and kept[-1].entry == entry):
                visit.entry = entry
                kept.append(visit)
            if place == self._at:
                at = max(0, len(kept) - 1)
        self._visits = kept or [Visit(first)]
        self._at = at

    def step(self, steps: int) -> None:
        if self.can_step(steps):
            self.keep_current()
            self._at += steps
