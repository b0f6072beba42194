"""What one cell of a table holds, whatever draws it."""

from typing import NamedTuple


class Bar(NamedTuple):
    """A wound and how much of its window is left."""

    text: str
    fraction: float
    tone: str = ""


class Cell(NamedTuple):
    text: str = ""
    tone: str = ""  # danger, warning, good or muted. The words always say as much.
    bold: bool = False
    digits: bool = False
    struck: bool = False
    below: str = ""  # A second, quieter line.
    bars: tuple[Bar, ...] = ()
