"""One line of the table."""

import math
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

_LINE = "{:<62} {:>11} {:>11} {:>11}  {}"
HEADING = _LINE.format("Measure", "Figure", "Target", "Baseline", "").rstrip()


class Figure(NamedTuple):
    """Less is better. The target and the baseline are in the figure's unit."""

    name: str
    value: float
    unit: str
    target: float | None = None
    baseline: float | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.value > self.target

    def __str__(self) -> str:
        numbers = (self._written(number) for number in (self.value, self.target, self.baseline))
        return _LINE.format(self.name, *numbers, "MISSED" if self.missed else "").rstrip()

    def _written(self, number: float | None) -> str:
        if number is None:
            return "–"
        places = 0 if isinstance(number, int) or number >= 100 else 1 if number >= 10 else 2
        return f"{number:.{places}f} {self.unit}".rstrip()


def report(module: str) -> None:
    """Print a module's figures as they come, and exit 1 if one misses its target."""
    missed = False
    for figure in import_module(f"tests.benchmarks.{module}").figures():
        print(figure, flush=True)
        missed = missed or figure.missed
    sys.exit(int(missed))


def percentile(samples: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]
