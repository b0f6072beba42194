"""What a campaign file comes to. For a large one it is remembered, since reading TOML is most of opening."""

import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from gm_companion.campaign.records import TABLES, Record
from gm_companion.campaign.state import Campaign
from gm_companion.storage.cache import recall, remember
from gm_companion.storage.file.breathing import gently

FORMAT = 2
WORTH_REMEMBERING = 20_000  # Bytes.


class Stamp(Struct, frozen=True, omit_defaults=True):
    """What ties a file to its journal."""

    format: Annotated[int, Meta(ge=1)]
    id: str = ""
    journal: str = ""  # The mark of the last journal line that the file includes.
    entries: Annotated[int, Meta(ge=0, lt=10**9)] = 0
    as_of: int | None = None
    checksum: str = ""  # Of the records as they were saved. Only the file's text has it.
    # For each laptop or folder that has changed the campaign, the mark of its last line that the file includes.
    written_by: dict[str, str] = {}


def checksum_of(records: Iterable[Record]) -> str:
    """The same in any order."""
    total = sum(zlib.crc32(msgspec.json.encode(record)) for record in gently(records))
    return f"{total % 2**32:08x}"


class Edit(NamedTuple):
    """What a file shows, by itself, of having been edited by hand."""

    checksum: str  # Of its text, by which two laptops know it for the same edit.
    added: Sequence[tuple[str, str]]  # The table and id of each record that was typed without an id.
    has_more: bool  # Some other record has changed too.


class Contents(NamedTuple):
    campaign: Campaign
    stamp: Stamp
    last_entry: int
    hints: Sequence[str] = ()
    incomplete: bool = False  # It lacks ids, numbers or records that it was given on opening.
    edit: Edit | None = None
    layout: bytes = b""  # See layout.py.


class _Remembered(Struct):
    digest: tuple[int, int, int]
    stamp: Stamp
    last_entry: int
    tables: dict[str, bytes]
    pieces: bytes = b""


def remembered_file(history: Path) -> Path:
    return history / "cache" / "campaign"


def _digest(data: bytes) -> tuple[int, int, int]:
    return len(data), zlib.crc32(data), zlib.adler32(data)


def remember_contents(path: Path, data: bytes, contents: Contents) -> None:
    if len(data) < WORTH_REMEMBERING or contents.hints or contents.incomplete or contents.edit:
        return
    tables = {name: msgspec.json.encode(records) for name, records in gently(contents.campaign.tables.items())}
    remember(path, _Remembered(_digest(data), contents.stamp, contents.last_entry, tables, contents.layout))


def recall_contents(path: Path, data: bytes) -> Contents | None:
    """Only if it was made from these very bytes."""
    if len(data) < WORTH_REMEMBERING:
        return None
    known = recall(path, _Remembered)
    if not known or known.digest != _digest(data) or known.tables.keys() != TABLES.keys():
        return None
    try:
        tables = {name: _table(name, known.tables[name]) for name in TABLES}
    except ValueError:
        return None
    return Contents(Campaign(tables), known.stamp, known.last_entry, layout=known.pieces)


def _table(name: str, records: bytes) -> dict[str, Struct]:
    kind: Any = GenericAlias(dict, (str, TABLES[name].type))
    return {} if records == b"{}" else msgspec.json.decode(records, type=kind)
