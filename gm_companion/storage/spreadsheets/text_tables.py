"""CSV and its kin."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from gm_companion.storage.decoding import decoded, decoded_as
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.spreadsheets.grid import (
    MOST_ABOVE,
    Grid,
    Row,
    Tally,
    Value,
    add_row,
    cell_text,
    guarded,
    too_long,
)

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n|\r|\n)', re.I)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # How exporters save leading zeros from Excel.
_LAST_ROW = 1_048_576  # Excel's. Some programs write every empty row down to it.


def read_text_table(data: bytes, encoding: str, is_heading: Callable[[str], bool]) -> Grid:
    source = decoded_as(data, encoding) if encoding else decoded(data)
    text = source.text.removeprefix("\ufeff").rstrip("\x1a\0")
    if text[:40].lstrip().lower().startswith(("<?xml", "<html", "<!doctype", "<table")):
        raise Unreadable("It is a web page or XML. Save it as .xlsx, or as CSV.")
    if "\0" in text:
        raise Unreadable("It is neither text nor an Excel workbook. Save the roster as CSV UTF-8 or .xlsx.")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        start = text[:100_000]
        used = [each for each in _SEPARATORS if each in start] or [","]
        separator = max(used, key=lambda each: _fit(start, each, is_heading)) if used[1:] else used[0]
    return _grid(text, separator)._replace(source=source._replace(text=""))


def _records(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _fit(text: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    """The right separator is the one that shows up the most headings; or, failing any, the most columns."""
    rows = list(islice(filter(any, _records(text, separator)), MOST_ABOVE + 1))
    headings = max((len({cell for cell in row[:300] if is_heading(cell)}) for row in rows), default=0)
    return headings, sorted(map(len, rows))[len(rows) // 2] if rows else 0


def _grid(text: str, separator: str) -> Grid:
    rows: list[Row] = []
    width, tally, number = {}, Tally(), 0
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    start = 0
    try:
        for number, record in enumerate(reader, 1):
            if number > _LAST_ROW:
                raise Unreadable(f"It has more than {_LAST_ROW:,} lines, which no spreadsheet has.")
            source, start = text[start : lines.tell()], lines.tell()
            if not any(record):
                continue
            if '"' in source and any("\n" in cell or "\r" in cell for cell in record):
                _require_closed(source, separator, number)
            cells = {}
            for column, raw in enumerate(record):
                if raw and (cell := cell_text(kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(raw)) else raw)):
                    tally.count(number, column, cell)
                    cells[column] = cell
            add_row(rows, Row(number, cells))
            if cells:
                width[number] = len(record)
    except csv.Error:
        raise Unreadable(f"{too_long(f'Row {number + 1}')} Is a quote opened there and never closed?") from None
    return Grid("", rows, width=width)


def _require_closed(source: str, separator: str, number: int) -> None:
    """A stray quote makes one cell of all the rows below it, up to the next quote."""
    source = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', source)
    try:
        list(_records(source, separator, strict=True))
    except csv.Error:
        raise Unreadable(f"Row {number}: a quote is opened, and not closed at the end of its cell.") from None


def text_table_bytes(rows: Iterable[Sequence[Value]], separator: str = ",") -> bytes:
    """With the mark by which Excel knows UTF-8. Text is quoted, so that no other separator can split it."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")
