"""The changes that the campaign's file lacks, since a copy took its place. They wait here for `catch up`."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import ENTRY_KINDS, UNNAMED, Line
from gm_companion.storage.cache import forget
from gm_companion.storage.copies.forks import is_old_news
from gm_companion.storage.disk import read_bytes, replace_file
from gm_companion.storage.file.contents import Stamp
from gm_companion.storage.journal.log import Heading, framed, mark_of, read_rows
from gm_companion.storage.journal.recovery import changes_among, furthest

_FILE = "later changes.log"
_PARTED = "parted"


class CatchUpAdvice(str):
    """A notice that `catch up` answers, so that the window can put a button beside it."""


class Later(NamedTuple):
    lines: tuple[Line, ...] = ()
    parted: bool = False  # Both sides went on. An older copy, by contrast, may have been put back to be rid of them.

    @property
    def changes(self) -> int:
        """Where several have been summed up in one line, their rows are what is counted."""
        lines = changes_among(self.lines)
        rows = sum(line.kind == "retold" for line in self.lines)
        return max(lines, rows) if lines else 0

    @property
    def progress(self) -> dict[str, str]:
        """How far a file has got once it has them."""
        brought = [line.brings for line in self.lines if line.kind == "entry"]
        marks = furthest(*brought, *({line.by: mark_of(line)} for line in self.lines))
        marks.pop(UNNAMED, None)
        return marks

    def retold(self, under: int) -> Iterator[Line]:
        """Their rows for the Chronicle, once the entry `under` has brought their records back."""
        undone = set()
        for line in self.lines:
            if line.kind == "undo":
                undone.add(line.entry)
            elif line.kind == "redo":
                undone.discard(line.entry)
        progress = self.progress
        for line in self.lines:
            is_a_merge = line.kind == "entry" and line.brings
            if line.kind in ENTRY_KINDS and line.entry and not is_a_merge and not undone & {line.entry, line.under}:
                happened = line.happened or line.at
                yield replace(line, kind="retold", happened=happened, under=under, brings=progress, first_mark="")

    def with_lines(self, more: Iterable[Line]) -> "Later":
        """A crash may have left some both here and in the journal."""
        by_mark = {mark_of(line): line for line in (*self.lines, *more)}
        return self._replace(lines=tuple(by_mark.values()))


def read_later(folder: Path, stamp: Stamp) -> Later:
    """Those that a file with this stamp still lacks."""
    if not os.path.exists(folder / _FILE):
        return Later()
    heading, lines = read_rows(read_bytes(folder / _FILE))
    if not heading or heading.campaign != stamp.id:
        return Later()
    lacking = tuple(line for line in lines if not is_old_news(stamp.written_by, line))
    return Later(lacking, heading.since == _PARTED)


def write_later(folder: Path, campaign_id: str, later: Later) -> None:
    if later.changes:
        heading = Heading(campaign_id, _PARTED if later.parted else "")
        replace_file(folder / _FILE, map(framed, chain([heading], later.lines)))


def forget_later(folder: Path) -> None:
    forget(folder / _FILE)  # The journal that was set aside has them too.
