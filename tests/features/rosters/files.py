"""Rosters for tests, written in the working folder."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"


def csv_file(text, name="cast.csv", encoding="utf-8"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return name


def workbook(*rows, merged=(), name="cast.xlsx", **other_sheets):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for title, others in other_sheets.items():
        sheet = book.create_sheet(title)
        for row in others:
            sheet.append(row)
    book.save(name)
    return name


def rewritten(name, change, part=SHEET):
    """A workbook as openpyxl would never write it."""
    with ZipFile(BytesIO(Path(name).read_bytes())) as old, ZipFile(name, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == part else old.read(each))
    return name


def imported(play, text, words=""):
    return play.do(f"import {csv_file(text)} {words}")


def person(play, name):
    return next(who for who in play.session.campaign.everyone if who.name == name)
