"""Looking inside an .xlsx file's zip before openpyxl does: for its size, and for what openpyxl's reader leaves out."""

import posixpath
import re
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile, ZipInfo

from gm_companion.storage.disk import Unreadable
from gm_companion.storage.spreadsheets.grid import LARGEST_UNPACKED

MOST_SHEETS = 200
_MOST_TAGS = 2_000_000  # What it costs to parse goes by these, and a few megabytes can hold too many.
_MOST_HELD = 200_000  # Tags in memory at once: those of one row, or of the styles.
_END_OF_ROW_OR_STRING = re.compile(rb"[/:](?:row|si)>|<row[^<>]*/>")
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)""")
# The end of a formula, and then an empty value or the end of its cell.
_WITHOUT_RESULT = re.compile(rb"(?:f>|f [^<>]{0,200}/>)\s*<(?:\w+:)?(?:v ?/>|v></|/(?:\w+:)?c>)")


class SheetNotes(NamedTuple):
    merged: tuple[str, ...] = ()  # Such as B3:B4.
    may_lack_results: bool = False  # Of its formulas.


def too_big(size: str = "") -> Unreadable:
    advice = "Copy the cells that are wanted to a new workbook, or save it as CSV."
    return Unreadable(f"Unpacked, it is far larger than can be imported{size}. {advice}")


def look_inside(data: bytes) -> dict[str, SheetNotes]:
    """By the sheet's name. It refuses what is no workbook, or would cost too much to parse."""
    with ZipFile(BytesIO(data)) as package:
        _require_a_workbook(package.namelist())
        _require_small(package)
        return {name: _notes(_read(package, path)) for name, path in _sheet_paths(package).items()}


def _read(package: ZipFile, part: str | ZipInfo) -> bytes:
    """No more than it claims, whatever it would unpack to."""
    if isinstance(part, str):
        part = package.getinfo(part)
    with package.open(part) as file:
        return file.read(part.file_size)


def _require_a_workbook(names: list[str]) -> None:
    if "content.xml" in names:
        raise Unreadable("It is an OpenDocument file (.ods). In LibreOffice, use Save As and choose .xlsx or CSV.")
    if "xl/workbook.bin" in names or "[Content_Types].xml" not in names or "word/document.xml" in names:
        raise Unreadable("It is not an .xlsx workbook. Save or export it as .xlsx or CSV.")


def _require_small(package: ZipFile) -> None:
    if sum(part.file_size for part in package.infolist()) > LARGEST_UNPACKED:
        raise too_big(f" (over {LARGEST_UNPACKED // 1_000_000} MB)")
    all_tags = 0
    for part in package.infolist():
        if "/media/" in part.filename:
            continue
        xml = _read(package, part)
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise Unreadable("It holds XML that no spreadsheet writes. Save it again from one, or as CSV.")
        tags = xml.count(b"<") - xml.count(b"</")
        all_tags += tags
        if all_tags > _MOST_TAGS or (tags > _MOST_HELD and _longest_run(xml) > _MOST_HELD):
            raise too_big()
        if part.filename.endswith("workbook.xml") and xml.count(b"sheetId") > MOST_SHEETS:
            raise Unreadable(
                f"It has more than {MOST_SHEETS} sheets. Copy the one that is wanted to a workbook of its own."
            )


def _longest_run(xml: bytes) -> int:
    """Of tags, up to the end of a row or of a shared string, where the parser lets go of them."""
    ends = [0, *(found.end() for found in _END_OF_ROW_OR_STRING.finditer(xml)), len(xml)]
    return max(xml.count(b"<", start, end) for start, end in pairwise(ends))


def _sheet_paths(package: ZipFile) -> dict[str, str]:
    """Where in the zip each sheet is, by its name."""
    workbook = next(link.path for link in _links(package, "").values() if link.kind.endswith("/officeDocument"))
    links = _links(package, workbook)
    paths: dict[str, str] = {}
    for sheet in ElementTree.fromstring(_read(package, workbook)).iterfind("{*}sheets/{*}sheet"):
        link = next((links[value] for key, value in sheet.items() if key.endswith("}id") and value in links), None)
        if not link or link.path not in package.namelist():
            continue
        if link.path in paths.values():  # It would be parsed over and over, past the count of tags.
            raise too_big()
        paths[sheet.attrib["name"]] = link.path
    return paths


class _Link(NamedTuple):
    kind: str
    path: str


def _links(package: ZipFile, part: str) -> dict[str, _Link]:
    """A part's relationships, by id. The empty part is the package itself."""
    folder, name = posixpath.split(part)
    links = {}
    for each in ElementTree.fromstring(_read(package, posixpath.join(folder, "_rels", f"{name}.rels"))):
        path = posixpath.normpath(posixpath.join(folder, each.attrib["Target"]))
        links[each.attrib["Id"]] = _Link(each.attrib["Type"], path.lstrip("/"))
    return links


def _notes(sheet_xml: bytes) -> SheetNotes:
    merged = tuple(found.decode() for found in _MERGED.findall(sheet_xml))
    return SheetNotes(merged, bool(_WITHOUT_RESULT.search(sheet_xml)))
