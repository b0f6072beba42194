"""A modifier with its reasons, so that a table can check the sum."""

from typing import NamedTuple


class Term(NamedTuple):
    reason: str
    points: int
    signed: bool = True

    def __str__(self) -> str:
        if self.signed:
            return f"{self.reason} {self.points:+}"
        return f"{self.reason} {self.points}"


class Modifier(tuple[Term, ...]):
    """Terms to add up. The first is always shown; the others only when they count for something."""

    @classmethod
    def of(cls, first: Term, *others: Term) -> "Modifier":
        return cls((first, *(term for term in others if term.points)))

    @property
    def total(self) -> int:
        return sum(term.points for term in self)

    def __str__(self) -> str:
        return ", ".join(map(str, self))
