"""Excel's .xlsx, through openpyxl."""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from io import BytesIO
from itertools import pairwise
from typing import Any
from zipfile import ZipFile

import gm_companion.storage.spreadsheets.lean  # noqa: F401  # Before openpyxl.

# isort: split
from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.worksheet._reader import WorkSheetParser  # type: ignore[import-not-found,unused-ignore]

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.spreadsheets.grid import (
    LARGEST_UNPACKED,
    LONGEST_CELL,
    Grid,
    Numeric,
    Odd,
    Row,
    Tally,
    Value,
    add_row,
    cell_text,
    guarded,
    letter,
    too_long,
)

MOST_SHEETS = 200
_MOST_TAGS = 2_000_000  # What it costs to parse goes by these, and a few megabytes can hold too many.
_MOST_HELD = 200_000  # Tags in memory at once: those of one row, or of the styles.
_TOO_BIG = "Unpacked, it is far larger than any roster{}. Copy the roster's cells to a new workbook, or save it as CSV."
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")  # How a workbook holds what XML can't.
_TO_ESCAPE = re.compile(f"[\0-\x08\x0b-\x1f\ufffe\uffff]|(?={_ESCAPE.pattern})_")


def read_workbook(data: bytes, tell: Callable[[int], None]) -> list[Grid]:
    """`tell` is given the number of each row as it is read."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of styles and extensions that it doesn't keep.
            _look_inside(data)
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            tally = Tally()
            return [_grid(sheet, tally, tell) for sheet in book.worksheets]
    except Refusal:
        raise
    except Exception:  # A damaged file raises whatever it happens to, in any of four libraries.
        raise Unreadable("It is damaged, or was cut short. Open it in a spreadsheet and save it again.") from None


def _look_inside(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as package:
        parts, names = package.infolist(), package.namelist()
        if "content.xml" in names:
            raise Unreadable("It is an OpenDocument file (.ods). In LibreOffice, use Save As and choose .xlsx or CSV.")
        if "xl/workbook.bin" in names or "[Content_Types].xml" not in names or "word/document.xml" in names:
            raise Unreadable("It is not an .xlsx workbook. Save or export the roster as .xlsx or CSV.")
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise Unreadable(_TOO_BIG.format(f" (over {LARGEST_UNPACKED // 1_000_000} MB)"))
        tags = 0
        for part in (part for part in parts if "/media/" not in part.filename):
            with package.open(part) as file:
                content = file.read(part.file_size)  # No more than it claims, whatever it would unpack to.
            tags += (here := content.count(b"<") - content.count(b"</"))
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise Unreadable("It holds XML that no spreadsheet writes. Save it again from one, or as CSV.")
            if tags > _MOST_TAGS or (here > _MOST_HELD and _longest_run(content) > _MOST_HELD):
                raise Unreadable(_TOO_BIG.format(""))
            if part.filename.endswith("workbook.xml") and content.count(b"sheetId") > MOST_SHEETS:
                raise Unreadable(f"It has more than {MOST_SHEETS} sheets. Copy the roster to a workbook of its own.")


def _longest_run(xml: bytes) -> int:
    """Of tags, up to the end of a row or of a shared string, where the parser lets go of them."""
    ends = [0, *(found.end() for found in re.finditer(rb"[/:](?:row|si)>|<row[^<>]*/>", xml)), len(xml)]
    return max(xml.count(b"<", start, end) for start, end in pairwise(ends))


class _Parser(WorkSheetParser):  # type: ignore[misc,unused-ignore]
    """openpyxl's public reader pads every row out to the size that a sheet claims, knows nothing of merged cells, and
    can't tell an empty cell from a formula that was saved without its result. The parser under it can."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and (formula := element.find("{*}f")) is not None:
            cell["value"] = Odd.of("formula", f"={formula.text or ''}")
        return cell


def _grid(sheet: Any, tally: Tally, tell: Callable[[int], None]) -> Grid:
    rows: list[Row] = []
    hidden, book = sheet.sheet_state != "visible", sheet.parent
    try:
        with sheet._get_source() as source:
            parser = _Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
            for number, found in parser.parse():
                parser.row_dimensions.clear()
                cells = {}
                for cell in found:
                    if cell["value"] is not None and (text := _text(cell["value"])):
                        tally.count(number, cell["column"] - 1, text)
                        cells[cell["column"] - 1] = text
                add_row(rows, Row(number, cells))
                tell(number)
        rows.sort(key=lambda row: row.number)
        _fill_down(rows, parser.merged_cells.mergeCell if parser.merged_cells else (), tally)
    except Unreadable as refusal:
        return Grid(sheet.title, rows[:100], refusal.message, hidden)
    return Grid(sheet.title, rows, "", hidden)


def _text(value: object) -> str:
    if isinstance(value, Odd):
        return value
    if isinstance(value, bool):
        return Odd.of("boolean", str(value).upper())
    if isinstance(value, date | time | timedelta):
        return Odd.of("date", str(value.date() if isinstance(value, datetime) and value.time() == time() else value))
    if isinstance(value, float):
        return Numeric(f"{value:.15g}")  # As many digits as Excel keeps, so that a formula's 4.999999999999999 is 5.
    text = str(value)
    return cell_text(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text)


def _fill_down(rows: list[Row], merged: Iterable[Any], tally: Tally) -> None:
    """A cell merged down several rows is meant for each of them. One merged across belongs to its first column."""
    numbers = [row.number for row in rows]
    for block in merged:
        column, within = (
            block.min_col - 1,
            rows[bisect_left(numbers, block.min_row) : bisect_right(numbers, block.max_row)],
        )
        if within and within[0].number == block.min_row and (text := within[0].cells.get(column)):
            for row in within[1:]:
                tally.count(row.number, column, text)
                row.cells[column] = text


def workbook_bytes(rows: Sequence[Sequence[Value]], tell: Callable[[int], None]) -> bytes:
    """The first row is the headings."""
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, str) and len(_stored(value)) > LONGEST_CELL:
                raise Refusal(too_long(f"Row {number}, column {letter(column)}"))
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Roster")
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = f"A1:{letter(len(rows[0]) - 1)}{len(rows)}"
    for column, cells in enumerate(zip(*rows[:200], strict=True)):
        sheet.column_dimensions[letter(column)].width = min(45, max(len(str(cell)) for cell in cells) + 4)

    def cell_for(value: Value, heading: bool) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, _stored(value))
        cell.data_type = "s"
        if guarded(value) != value:
            cell.quotePrefix = True  # Or editing the cell would make a formula of it.
        if heading:
            cell.font = Font(name="Calibri", bold=True)
        return cell

    for number, row in enumerate(rows):
        sheet.append([cell_for(value, not number) for value in row])
        tell(number)
    book.save(out := BytesIO())
    return out.getvalue()


def _stored(text: str) -> str:
    """A workbook's cell has a type, so it needs an apostrophe only where our own reader would mistake it."""
    read = cell_text(text)
    text = guarded(text) if read != text or isinstance(read, Odd) else text
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
