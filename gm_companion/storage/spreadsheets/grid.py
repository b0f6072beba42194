"""One sheet's cells as text, held to limits far above any roster."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Self

from gm_companion.storage.disk import Unreadable

if TYPE_CHECKING:
    from gm_companion.storage.decoding import Decoded

LARGEST_FILE = 10_000_000
LARGEST_UNPACKED = 50_000_000
MOST_ROWS = 10_000  # That hold anything, below the headings.
MOST_ABOVE = 50  # Rows that may come before the headings.
MOST_COLUMNS = 200
LAST_ROW = 1_048_576  # Excel's. Some programs write every empty row down to it.
LONGEST_CELL = 32_767  # Excel's own limit.
MOST_CELLS = 1_000_000
MOST_TEXT = 10_000_000

_DASHES = r"[-‐‑‒–—―−]+\Z"
_ERRORS = r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)\Z"
# A spreadsheet would take these for a formula, or we for an empty cell or an error. An apostrophe says "only text".
_MISTAKEN = re.compile(rf"'*(?:[=+\-@＝＋－＠\t\r]|{_DASHES}|{_ERRORS})")
_IS_DASH = re.compile(_DASHES)
_IS_ERROR = re.compile(_ERRORS)
_UNSEEN = "\ufeff\u200b\u2060"

Value = str | int  # Of a cell to be written.
Tell = Callable[[int], None]  # Of progress: it is given each row's number.


class Odd(str):
    """A cell that isn't text or a number. `kind` is date, boolean, error or formula (one with no result saved)."""

    kind = ""

    @classmethod
    def of(cls, kind: str, text: str) -> Self:
        cell = cls(text)
        cell.kind = kind
        return cell


class Numeric(str):
    """A workbook's number with a fraction. Unlike typed text, its point can only be a decimal one."""


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: dict[int, str]  # By column, from 0. Empty ones are left out.


class Grid(NamedTuple):
    name: str  # The sheet's; empty for a text file.
    rows: list[Row]
    trouble: str = ""  # Why it couldn't be read, which matters only if it is the one wanted.
    hidden: bool = False
    width: dict[int, int] | None = None  # In a text file, how many cells each row has, the empty ones too.
    source: "Decoded | None" = None  # How a text file was decoded, without its text.


def letter(column: int) -> str:
    """A for 0, and AA for 26."""
    rounds, place = divmod(column, 26)
    last = chr(ord("A") + place)
    return letter(rounds - 1) + last if rounds else last


def guarded(text: str) -> str:
    """With an apostrophe before it, if it might be taken for more than text."""
    return f"'{text}" if _MISTAKEN.match(text) else text


def cell_text(raw: str) -> str:
    """Undoes `guarded`. A dash stands for nothing."""
    text = raw.strip().strip(_UNSEEN).strip()
    if _IS_DASH.match(text):
        return ""
    if _IS_ERROR.match(text):
        return Odd.of("error", text)
    if _MISTAKEN.match(text):
        return text.removeprefix("'")
    return text


class Tally:
    """Counts what a whole file holds, so that a monstrous one is refused early."""

    def __init__(self) -> None:
        self._cells = 0
        self._text = 0

    def count(self, row: int, column: int, text: str) -> None:
        self._cells += 1
        self._text += len(text)
        if column >= MOST_COLUMNS:
            raise Unreadable(f"Row {row} runs to column {letter(column)}, and a sheet can have {MOST_COLUMNS} columns.")
        if len(text) > LONGEST_CELL:
            raise Unreadable(too_long(f"Row {row}, column {letter(column)}"))
        if self._cells > MOST_CELLS or self._text > MOST_TEXT:
            raise Unreadable(
                f"By row {row} the file holds more than {MOST_CELLS:,} cells or {MOST_TEXT:,} characters."
                " Copy what is wanted to a file of its own."
            )


def too_long(place: str) -> str:
    return f"{place}: a cell can hold at most {LONGEST_CELL:,} characters."


def too_many_rows() -> Unreadable:
    return Unreadable(f"It has more than {MOST_ROWS:,} rows, which is the most for one import. Split it.")


def add_row(rows: list[Row], row: Row) -> None:
    if row.cells:
        rows.append(row)
        if len(rows) > MOST_ROWS + MOST_ABOVE:
            raise too_many_rows()
