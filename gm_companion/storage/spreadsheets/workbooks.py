"""Excel's .xlsx, through openpyxl."""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property
from io import BytesIO
from itertools import repeat
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import range_boundaries

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.spreadsheets.grid import (
    LAST_ROW,
    LONGEST_CELL,
    Grid,
    Numeric,
    Odd,
    Row,
    Tally,
    Tell,
    Value,
    add_row,
    cell_text,
    guarded,
    letter,
    too_long,
)
from gm_companion.storage.spreadsheets.packages import SheetNotes, look_inside, too_big

_MOST_PLACES = 20_000_000  # Empty cells too, since openpyxl pads each row out to its last.
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")  # How a workbook holds what XML can't.
_TO_ESCAPE = re.compile(f"[\0-\x08\x0b-\x1f\ufffe\uffff]|(?={_ESCAPE.pattern})_")


def read_workbook(data: bytes, tell: Tell) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of styles and extensions that it doesn't keep.
            return _Reader(data, tell).grids()
    except Refusal:
        raise
    except Exception:  # A damaged file raises whatever it happens to, in any of four libraries.
        raise Unreadable("It is damaged, or was cut short. Open it in a spreadsheet and save it again.") from None


class _Reader:
    """Streams a workbook's sheets in openpyxl's read-only mode."""

    def __init__(self, data: bytes, tell: Tell) -> None:
        self._data = data
        self._tell = tell
        self._notes = look_inside(data)
        self._tally = Tally()
        self._places = 0

    def grids(self) -> list[Grid]:
        return [self._grid(sheet) for sheet in self._opened(results=True).worksheets]

    def _opened(self, *, results: bool) -> Workbook:
        """It gives either formulas or their results, and never both."""
        return load_workbook(BytesIO(self._data), read_only=True, data_only=results, keep_links=False)

    @cached_property
    def _with_formulas(self) -> Workbook:
        return self._opened(results=False)

    def _grid(self, sheet: Any) -> Grid:
        notes = self._notes.get(sheet.title, SheetNotes())
        hidden = sheet.sheet_state != "visible"
        rows: list[Row] = []
        formulas: Iterator[Sequence[Any]] = repeat(())
        if notes.may_lack_results:
            formulas = _rows_of(self._with_formulas[sheet.title])
        try:
            for number, (cells, formula_cells) in enumerate(zip(_rows_of(sheet), formulas, strict=False), 1):
                self._places += len(cells)
                if number > LAST_ROW or self._places > _MOST_PLACES:
                    raise too_big()
                if cells:
                    add_row(rows, self._row(number, cells, formula_cells))
                    self._tell(number)
            self._fill_down(rows, notes.merged)
        except Unreadable as refusal:
            return Grid(sheet.title, rows[:100], refusal.message, hidden)
        return Grid(sheet.title, rows, "", hidden)

    def _row(self, number: int, cells: Sequence[Any], formula_cells: Sequence[Any]) -> Row:
        texts = {}
        for column, cell in enumerate(cells):
            if cell.value is not None:
                text = _text(cell.value)
            elif formula_cells and formula_cells[column].data_type == "f" and cell.data_type != "str":
                text = _formula(formula_cells[column].value)  # With the type `str`, its result is the empty text.
            else:
                continue
            if text:
                self._tally.count(number, column, text)
                texts[column] = text
        return Row(number, texts)

    def _fill_down(self, rows: list[Row], merged: Iterable[str]) -> None:
        """A cell merged down several rows is meant for each of them. One merged across belongs to its first column."""
        numbers = [row.number for row in rows]
        for block in merged:
            left, top, _, bottom = range_boundaries(block)
            assert left and top and bottom
            column = left - 1
            first = bisect_left(numbers, top)
            if first == len(rows) or numbers[first] != top or column not in rows[first].cells:
                continue
            text = rows[first].cells[column]
            for row in rows[first + 1 : bisect_right(numbers, bottom)]:
                self._tally.count(row.number, column, text)
                row.cells[column] = text


def _rows_of(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # The size that it claims is often wrong, either way.
    yield from sheet.iter_rows()


def _formula(value: object) -> Odd:
    """An array formula comes as an object."""
    return Odd.of("formula", str(getattr(value, "text", value)))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return Odd.of("boolean", str(value).upper())
    if isinstance(value, datetime) and value.time() == time():
        return Odd.of("date", str(value.date()))
    if isinstance(value, date | time | timedelta):
        return Odd.of("date", str(value))
    if isinstance(value, float):
        return Numeric(f"{value:.15g}")  # As many digits as Excel keeps, so that a formula's 4.999999999999999 is 5.
    return cell_text(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), str(value)))


def workbook_bytes(rows: Sequence[Sequence[Value]], title: str, tell: Tell) -> bytes:
    """The first row is the headings."""
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, str) and len(_stored(value)) > LONGEST_CELL:
                raise Refusal(too_long(f"Row {number}, column {letter(column)}"))
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = f"A1:{letter(len(rows[0]) - 1)}{len(rows)}"
    for column, cells in enumerate(zip(*rows[:200], strict=True)):
        sheet.column_dimensions[letter(column)].width = min(45, max(len(str(cell)) for cell in cells) + 4)

    for done, row in enumerate(rows):
        sheet.append([_cell(sheet, value, is_heading=done == 0) for value in row])
        tell(done)
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def _cell(sheet: Any, value: Value, *, is_heading: bool) -> object:
    if not isinstance(value, str):
        return value
    if not value:
        return None
    cell = WriteOnlyCell(sheet, _stored(value))
    cell.data_type = "s"
    if guarded(value) != value:
        cell.quotePrefix = True  # Or editing the cell would make a formula of it.
    if is_heading:
        cell.font = Font(name="Calibri", bold=True)
    return cell


def _stored(text: str) -> str:
    """A workbook's cell has a type, so it needs an apostrophe only where our own reader would mistake it."""
    read = cell_text(text)
    if read != text or isinstance(read, Odd):
        text = guarded(text)
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
