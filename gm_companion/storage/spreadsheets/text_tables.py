"""CSV and its kin."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from statistics import median_high

from gm_companion.storage.decoding import decoded, decoded_as
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.spreadsheets.grid import (
    LAST_ROW,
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


def read_text_table(data: bytes, encoding: str, is_heading: Callable[[str], bool]) -> Grid:
    source = decoded_as(data, encoding) if encoding else decoded(data)
    text = source.text.removeprefix("\ufeff").rstrip("\x1a\0")
    if text[:40].lstrip().lower().startswith(("<?xml", "<html", "<!doctype", "<table")):
        raise Unreadable("It is a web page or XML. Save it as .xlsx, or as CSV.")
    if "\0" in text:
        raise Unreadable("It is neither text nor an Excel workbook. Save it as CSV UTF-8 or .xlsx.")
    if declared := _DECLARED.match(text):
        separator = declared[1]
        text = text[declared.end() :]
    else:
        separator = _likeliest_separator(text[:100_000], is_heading)
    return _grid(text, separator)._replace(source=source._replace(text=""))


def _records(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline="")


def _likeliest_separator(text: str, is_heading: Callable[[str], bool]) -> str:
    """The one that shows up the most headings; or, failing any, the most columns."""

    def fit(separator: str) -> tuple[int, int]:
        rows = list(islice(filter(any, _records(_lines(text), separator)), MOST_ABOVE + 1))
        if not rows:
            return 0, 0
        headings = max(len(set(filter(is_heading, row[:300]))) for row in rows)
        return headings, median_high(map(len, rows))

    used = [each for each in _SEPARATORS if each in text] or [","]
    if len(used) == 1:
        return used[0]
    return max(used, key=fit)


def _grid(text: str, separator: str) -> Grid:
    rows: list[Row] = []
    widths = {}
    tally = Tally()
    lines = _lines(text)
    number = 0
    end = 0
    try:
        for number, record in enumerate(_records(lines, separator), 1):
            if number > LAST_ROW:
                raise Unreadable(f"It has more than {LAST_ROW:,} lines, which no spreadsheet has.")
            start = end
            end = lines.tell()
            if not any(record):
                continue
            if any("\n" in cell or "\r" in cell for cell in record):
                _require_closed(text[start:end], separator, number)
            if cells := _cells(record, number, tally):
                add_row(rows, Row(number, cells))
                widths[number] = len(record)
    except csv.Error:
        reason = too_long(f"Row {number + 1}")
        raise Unreadable(f"{reason} Is a quote opened there and never closed?") from None
    return Grid("", rows, width=widths)


def _cells(record: list[str], number: int, tally: Tally) -> dict[int, str]:
    cells = {}
    for column, raw in enumerate(record):
        if not raw:
            continue
        if kept := _KEPT_AS_TEXT.fullmatch(raw):
            raw = kept[1]
        if text := cell_text(raw):
            tally.count(number, column, text)
            cells[column] = text
    return cells


def _require_closed(source: str, separator: str, number: int) -> None:
    """A stray quote makes one cell of all the rows below it, up to the next quote."""
    source = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', source)
    try:
        list(_records(_lines(source), separator, strict=True))
    except csv.Error:
        raise Unreadable(f"Row {number}: a quote is opened, and not closed at the end of its cell.") from None


def text_table_bytes(rows: Iterable[Sequence[Value]], separator: str = ",") -> bytes:
    """With the mark by which Excel knows UTF-8. Text is quoted, so that no other separator can split it."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([guarded(cell) if isinstance(cell, str) else cell for cell in row])
    return out.getvalue().encode("utf-8-sig", "replace")
