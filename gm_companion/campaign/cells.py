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
    name: bool = False  # If it is too long each word is abbreviated, since two names may differ in any.
    below: str = ""  # A second, quieter line.
    bars: tuple[Bar, ...] = ()
    button: bool = False  # Its text is a button's, in a table that draws them.
