"""Back and forward, as in a browser."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Visit:
    entry: str
    scroll: int = 0
    passing: bool = False


class History:
    """A page seen in passing, while typing or arrowing down a list, gives way to the next such page."""

    def __init__(self, first: str) -> None:
        self._visits = [Visit(first)]
        self._at = 0

    @property
    def current(self) -> Visit:
        return self._visits[self._at]

    def peek(self, steps: int) -> Visit | None:
        return self._visits[self._at + steps] if 0 <= self._at + steps < len(self._visits) else None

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

    def settle(self, standing: Callable[[str], str | None], first: str) -> None:
        """Bring the visits up to date, dropping those for which `standing` gives nothing."""
        kept: list[Visit] = []
        at = 0
        for place, visit in enumerate(self._visits):
            entry = standing(visit.entry)
            if entry and not (kept and kept[-1].entry == entry):
                visit.entry = entry
                kept.append(visit)
            if place == self._at:
                at = max(0, len(kept) - 1)
        self._visits, self._at = kept or [Visit(first)], at

    def step(self, steps: int) -> None:
        if self.peek(steps):
            self.current.passing = False
            self._at += steps
