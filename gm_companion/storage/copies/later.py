"""Changes that the campaign's file lacks, since a copy took its place."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import ENTRY_KINDS, UNNAMED, Line, packed
from gm_companion.campaign.records import TABLES, Change
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Work
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.copies.progress import furthest, has_line, is_old_news
from gm_companion.storage.copies.renumbering import renumbered, renumbered_id
from gm_companion.storage.file.own_text import OwnText
from gm_companion.storage.journal.log import mark_of
from gm_companion.storage.journal.recovery import changes_among, readable_changes


class CatchUpAdvice(str):
    """A notice that `catch up` answers, so that the window can put a button beside it."""


def loose_line(changes: Iterable[Change], at: int, brings: Mapping[str, str] | None = None) -> Line:
    """Changes for `catch up` that no line of this journal has."""
    return Line(0, "entry", at, records=packed(list(changes)), brings=dict(brings or {}))


def is_a_merge(line: Line) -> bool:
    return line.kind == "entry" and bool(line.brings)


class Later(NamedTuple):
    lines: tuple[Line, ...] = ()
    parted: bool = False  # Both sides went on. An older copy, by contrast, may have been put back to be rid of them.
    base: Line | None = None  # It makes every record that the campaign had before them.
    own_text: OwnText = ()  # The GM's, to be put back when the records that it stood with are.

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

    def reading_base(self, doing: str) -> Work[Campaign | None]:
        try:
            changes = (yield from self.base.reading_changes(doing)) if self.base else []
        except Refusal:
            return None
        records = [change.after for change in changes if change.after]
        return Campaign.of(records) if records else None

    def changes_of_play(self, faults: list[str] | None = None) -> list[Change]:
        """Each copy keeps its own time, and does its own sealing, which is left out as if it had never happened.

        But sealing that came in from a third copy took its facts with it. Then all sealing has to be taken whole.
        """
        by_line = [(line, list(readable_changes([line], faults))) for line in self.lines]
        sealing = [line for line, changes in by_line if any(change.table == "seal" for change in changes)]
        if all(line.kind == "aside" and not line.edit for line in sealing):
            by_line = [(line, changes) for line, changes in by_line if line not in sealing]
        return [change for _, changes in by_line for change in changes if change.table != "anchors"]

    def characters_added(self) -> set[str]:
        """By a command on this laptop, and so not by one that the other copy may have too."""
        own = [line for line in self.lines if line.kind in ENTRY_KINDS and line.by != UNNAMED and not is_a_merge(line)]
        changes = readable_changes(replace(line, kind="entry") for line in own)
        return {change.id for change in changes if change.table == "characters" and change.before is None}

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
            has_a_row = line.kind in ENTRY_KINDS and line.entry and not is_a_merge(line)
            if has_a_row and not undone & {line.entry, line.under}:
                happened = line.happened or line.at
                yield replace(line, kind="retold", happened=happened, under=under, brings=progress, first_mark="")

    def retold_with_receipts(self, under: int) -> Iterator[Line]:
        """The same, and then an aside for each request with a key that has no row, as an undo hasn't."""
        told = set()
        for row in self.retold(under):
            if row.receipt:
                told.add((row.receipt.phone, row.receipt.key))
            yield row
        for line in self.lines:
            if line.receipt and (line.receipt.phone, line.receipt.key) not in told:
                yield replace(line, kind="aside", records=packed([]), brings={}, under=0, first_mark="")

    def lacking_from(self, progress: Mapping[str, str]) -> "Later":
        lines = tuple(line for line in self.lines if not is_old_news(progress, line))
        return self._replace(lines=lines) if lines else Later(parted=self.parted)

    def with_lines(self, more: Iterable[Line], base: Campaign) -> "Later":
        """`base` is the campaign before those. A crash may have left some both here and in the journal."""
        more = list(more)
        brought = furthest(*(line.brings for line in more if is_a_merge(line)))
        earlier = [line for line in self.lines if line.by == UNNAMED or not has_line(brought, line)]
        by_mark = {mark_of(line): line for line in (*earlier, *more)}
        if self.changes or not more:
            return self._replace(lines=tuple(by_mark.values()))
        records = (Change(table, key, None, record) for table in TABLES for key, record in base.tables[table].items())
        return self._replace(lines=tuple(by_mark.values()), base=loose_line(records, 0))

    def renumbered(self, numbers: Mapping[int, int]) -> "Later":
        lines = tuple(renumbered(line, numbers) for line in self.lines)
        base = renumbered(self.base, numbers) if self.base else None
        text = tuple(scrap._replace(id=renumbered_id(scrap.table, scrap.id, numbers)) for scrap in self.own_text)
        return Later(lines, self.parted, base, text)
