"""Reading and writing a spreadsheet file of either kind. One that is read is known by what is in it, not by its name.

This is where the readers are loaded, when first wanted: openpyxl and the text decoder would each slow the start.
"""

import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gm_companion.storage.disk import Unreadable, why
from gm_companion.storage.spreadsheets.grid import LARGEST_FILE, Grid, Tell, Value

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password. Save it as .xlsx with no password",
    b"%PDF": "a PDF. Save the spreadsheet that it came from as .xlsx",
    b"{\\rtf": "a word processor's file. Paste its table into a spreadsheet and save that as .xlsx",
}


class Version(NamedTuple):
    """A file as it stands. What was read from it holds until this changes."""

    path: Path
    marks: tuple[int, ...]


def version_of(name: str) -> Version:
    """Cheap enough for every keystroke."""
    path = Path(os.path.abspath(os.path.expanduser(name)))
    try:
        found = path.stat()
    except FileNotFoundError:
        raise Unreadable(f"There is no file {path}.") from None
    except OSError as error:
        raise Unreadable(f"{path} can't be read: {why(error)}.") from None
    if not stat.S_ISREG(found.st_mode):
        raise Unreadable(f"{path} is not a file. Name a CSV or .xlsx file.")
    if found.st_size > LARGEST_FILE:
        raise Unreadable(
            f"{path.name} is over {LARGEST_FILE // 1_000_000} MB, which is more than can be imported."
            " Copy the cells that are wanted to a file of their own."
        )
    return Version(path, (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns))


def read_book(path: Path, encoding: str, is_heading: Callable[[str], bool], tell: Tell) -> list[Grid]:
    """Its sheets. A text file has one, and is in `encoding` if that is given."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE)
    except OSError as error:
        raise Unreadable(f"It can't be read: {why(error)}.") from None
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from gm_companion.storage.spreadsheets.workbooks import read_workbook

        return read_workbook(data, tell)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Unreadable(f"It is {kind}, or as CSV.")
    from gm_companion.storage.spreadsheets.text_tables import read_text_table

    return [read_text_table(data, encoding, is_heading)]


def book_bytes(rows: list[list[Value]], file: str, title: str, tell: Tell) -> bytes:
    """Of the kind that the file's ending asks for. The first row is the headings, and `title` names the sheet."""
    if file.lower().endswith(".xlsx"):
        from gm_companion.storage.spreadsheets.workbooks import workbook_bytes

        return workbook_bytes(rows, title, tell)
    from gm_companion.storage.spreadsheets.text_tables import text_table_bytes

    separator = "\t" if file.lower().endswith(".tsv") else ","
    return text_table_bytes(rows, separator)
