"""Remembering what a character's cells said.

A value is kept as a mark: itself if it is a short word, and otherwise a checksum. `xp=10` means that the cell and the
app agreed on 10. `strength=5/` has two marks: the cell said 5, and the app was content to leave it empty.
"""

import os
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from gm_companion.campaign.tables.rosters import RosterMemory, RosterRow
from gm_companion.features.rosters.cells import LISTS, blank_member, stored
from gm_companion.features.rosters.columns import fields_of
from gm_companion.features.rosters.shapes import Member
from gm_companion.games.game import Game
from gm_companion.games.registry import game_of

OVERRULED = "!"  # In place of the app's mark, where it did not take the cell in.
MOST_FILES = 3
MOST_EARLIER = 30
_SHORT_WORD = re.compile(r"[A-Za-z0-9-]{0,9}")


class Marks(NamedTuple):
    said: str  # By the cell.
    had: str  # By the app, once it had taken the cell in.


Cells = dict[str, Marks]  # By field.


def source_name(file: str | os.PathLike[str], sheet: str = "") -> str:
    """What a file is remembered by. Its folder tells 2026/cast.csv from 2027/cast.csv."""
    folder, name = os.path.split(os.path.abspath(os.path.expanduser(file)))
    whole = "/".join(filter(None, [os.path.basename(folder), name, sheet]))
    return whole.encode("utf-8", "replace").decode()


def mark(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = str(value)
    if _SHORT_WORD.fullmatch(text):
        return text
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()
    return f"#{crc32(text.encode('utf-8', 'replace')):08x}"


def mark_in_app(member: Member, key: str) -> str:
    value = stored(member, key)
    if key == "antipathies":
        value = [tie for tie in value if tie.antipathy]
    if key in LISTS:
        return mark("; ".join(map(LISTS[key].write, value)))
    return mark(value)


def exported_cells(member: Member) -> Cells:
    cells = {}
    for key in fields_of(game_of(member.person)):
        if key not in ("game", "antipathies"):
            agreed = mark_in_app(member, key)
            cells[key] = Marks(agreed, agreed)
    return cells


@cache
def _blank_cells(game: Game[Any]) -> Cells:
    return exported_cells(blank_member(game))


@lru_cache(maxsize=4096)
def listed_cells(row: RosterRow) -> Cells:
    """Those that are written out, which always include the name. Not to be altered."""
    cells = {}
    for word in row.cells.split():
        key, _, marks = word.partition("=")
        said, slash, had = marks.partition("/")
        if not slash:
            had = said
        cells[key] = Marks(said, had)
    return cells


class Recollection:
    """One character's memory, as it bears on one file."""

    def __init__(self, memory: RosterMemory, game: Game[Any], source: str) -> None:
        self._memory = memory
        self._blank = _blank_cells(game)
        self._source = source
        self._own_row = next((row for row in memory.files if row.name == source), RosterRow(source))
        self._other_rows = [row for row in memory.files if row.name != source]
        self._others = [self._cells(row) for row in self._other_rows]
        self.own = self._cells(self._own_row)

    def _cells(self, row: RosterRow) -> Cells:
        if row.exported:
            return self._blank | listed_cells(row)
        return listed_cells(row)

    def last(self, key: str) -> Marks | None:
        """In this very file; or, if that is new to us, in the latest that had such a cell."""
        for cells in (self.own, *self._others):
            if key in cells:
                return cells[key]
        return None

    def was_said_earlier(self, key: str, said: str) -> bool:
        """By a file of which this one could be a copy."""
        if f"{key}={said}" in self._memory.earlier.split():
            return True
        return key not in self.own and any(key in cells and cells[key].said == said for cells in self._others)

    def after_import(self, cells: Cells) -> RosterMemory:
        return self._with(self.own | cells, exported=self._own_row.exported, replaced={})

    def after_export(self, cells: Cells) -> RosterMemory:
        return self._with(cells, exported=True, replaced=self.own)

    def _with(self, cells: Cells, *, exported: bool, replaced: Cells) -> RosterMemory:
        words = []
        for key, marks in cells.items():
            if exported and marks == self._blank.get(key):
                continue
            word = f"{key}={marks.said}"
            if marks.had != marks.said:
                word += f"/{marks.had}"
            words.append(word)
        files = (RosterRow(self._source, " ".join(words), exported), *self._other_rows[: MOST_FILES - 1])
        forgotten = [replaced, *self._others[MOST_FILES - 1 :]]
        return RosterMemory(self._memory.id, files, self._earlier(forgotten, cells))

    def _earlier(self, forgotten: list[Cells], latest: Cells) -> str:
        words = []
        for cells in forgotten:
            for key, marks in cells.items():
                if key not in latest or latest[key].said != marks.said:
                    words.append(f"{key}={marks.said}")
        words += self._memory.earlier.split()
        return " ".join(list(dict.fromkeys(words))[:MOST_EARLIER])
