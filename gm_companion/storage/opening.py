"""What a campaign file and its history folder come to, whichever copy of each is there. Nothing here writes."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.gist import gist
from gm_companion.campaign.history import History, Kind, Line, packed
from gm_companion.campaign.merge import differences
from gm_companion.campaign.records import Change, entered, order
from gm_companion.rules.text import counted
from gm_companion.storage.backups import Backups
from gm_companion.storage.copies.forks import Fork, OurSide, fork_of, has_reached, lacking_from, our_side
from gm_companion.storage.copies.last_save import writer_name
from gm_companion.storage.copies.later import CatchUpAdvice, Later, read_later
from gm_companion.storage.copies.renumbering import entries_made_by, net_changes, renumbered, twins
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.file.contents import Contents
from gm_companion.storage.journal.log import Journal, serial_of
from gm_companion.storage.journal.recovery import Saved, changes_among, furthest, last_writer, recover
from gm_companion.storage.migrations import format_1

_NEVER_UNDONE = ("anchors", "alarms", "roster_memory")


class Opening:
    def __init__(self, name: str, file: Contents, journal: Journal, last_save: str, now: int) -> None:
        self._name = name
        self._journal = journal
        self._folder: Path = journal.path.parent
        self._backups = Backups(self._folder)
        self.saved, self.kind, self.notices = recover(name, file, journal, last_save)
        self._now = max(now, self.saved.stamp.as_of or now)
        self._key_for_a_new_journal = os.urandom(4).hex()
        self.last_kept = 0  # The journal is this file's history up to this line.
        self.added: list[Line] = []  # To the journal, before any call.
        self.later = read_later(self._folder, self.saved.stamp)
        self.left_behind: Saved | None = None  # The file that this one replaced, if it had changes of its own.
        self.history = History(journal.line_if_there)

        if self.kind == "own":
            self.last_kept = journal.last_serial
            self.history = journal.history
        elif self.kind == "older":
            self._open_older_copy()
        elif self.kind == "parted":
            self._take_in_copy()
        self.history.serial = max(self.history.serial, serial_of(self.saved.stamp.journal))
        if self.kind == "foreign" or file.incomplete:
            self._retell_notes()
        if self.kind == "own" and last_writer(self.saved.stamp) != self.writer:
            self._find_what_was_overwritten()
        self._reserve_numbers()

    @property
    def journal_key(self) -> str:
        heading = self._journal.heading
        return heading.key if heading and self.kind == "own" else self._key_for_a_new_journal

    @property
    def writer(self) -> str:
        return writer_name(self._folder, self.journal_key)

    def _keep_until(self, serial: int) -> None:
        self.last_kept = serial
        for line in self._journal.lines(until=serial):
            self.history.add(line, hold=False)
        self.saved = self.saved._replace(campaign=format_1.with_old_notes(self.saved.campaign, self.history))

    def _open_older_copy(self) -> None:
        self._keep_until(serial_of(self.saved.stamp.journal))
        self.later = self.later.with_lines(self._journal.lines(after=self.last_kept))
        lacking = counted(self.later.changes, "later change")
        older = f"{self._name} is an older copy: it is open without {lacking}."
        self.notices.append(CatchUpAdvice(f"{older} To bring them back, use catch up."))

    def _take_in_copy(self) -> None:
        """The file has been changed elsewhere. That becomes one entry, and whatever was done here meanwhile waits."""
        fork = fork_of(self.saved, self._journal)
        self._keep_until(fork.last_shared)
        self.history.serial = max(self._journal.last_serial, serial_of(self.saved.stamp.journal))
        copy = self.saved
        ours = our_side(copy.campaign, fork, self._journal, self._backups, self._now)
        arrived = differences(ours.at_the_fork, copy.campaign) if ours else []
        news = self._news(fork, ours)
        self._add_arrival(copy, arrived)
        self._put_by(news, [change for change in arrived if change.before])
        if ours and changes_among(news):
            self.left_behind = ours.at_the_end

    def _news(self, fork: Fork, ours: OurSide | None) -> list[Line]:
        """What the file lacks of the one that it replaced."""
        if not ours:
            return fork.news
        copy, stamp = self.saved
        began_with = self._journal.heading.written_by if self._journal.heading else {}
        if not has_reached(stamp.written_by, began_with):  # They parted before this journal began.
            changes = lacking_from(copy, ours.at_the_end.campaign)
            rows = Later(tuple(fork.news)).retold(under=0)
            return [self._loose_line(changes, ours.at_the_end.stamp.written_by), *rows] if changes else []
        return [self._loose_line(ours.hand_edits), *fork.news] if ours.hand_edits else fork.news

    def _add_arrival(self, copy: Saved, arrived: Sequence[Change]) -> None:
        bookkeeping = [change for change in arrived if change.table in _NEVER_UNDONE]
        changes = [change for change in arrived if change.table not in _NEVER_UNDONE]
        entry = max(copy.stamp.entries, self.history.last_entry) + 1 if changes else 0
        self._retell_notes(under=entry)
        self._add(self._line("aside", bookkeeping, copy.stamp.written_by))
        if changes:
            what = gist(copy.campaign, changes)
            told = {"words": "the changes from another copy", "message": f"Changed in another copy: {what}"}
            self._add(self._line("entry", changes, copy.stamp.written_by, entry=entry, **told))
            self.notices.append(f"{self._name} was changed elsewhere, which is entry e{entry} here: {what}")

    def _put_by(self, news: Sequence[Line], replaced: Sequence[Change]) -> None:
        """For `catch up`, under numbers that the file hasn't used. `replaced` is what it lacks of the shared past."""
        later = self.later.with_lines(news)
        lines = list(later.lines)
        # By way of a third copy, one entry may have reached the two sides under two numbers.
        known = twins(replaced, self.saved.campaign)
        if any(line.brings for line in lines if line.kind == "entry"):
            changes = net_changes(lines)
            known |= twins(changes, self.saved.campaign)
            rows = [row for row in later.retold(under=0) if row.entry not in known]
            lines = [self._loose_line(changes, later.progress), *rows]
        moving = sorted(entries_made_by(lines) - known.keys())
        numbers = known | dict(zip(moving, count(self.saved.stamp.entries + 1), strict=False))
        self.later = Later(tuple(renumbered(line, numbers) for line in lines), later.parted or changes_among(news) > 0)

    def _find_what_was_overwritten(self) -> None:
        """A syncing folder may replace both the file and the journal. Then what was done here is only in a backup."""
        backup = self._backups.latest_closing(writer_name(self._folder))
        with suppress(Unreadable):
            if backup:
                contents = self._backups.read(backup, self._now)
                self._put_by_what_is_missing(Saved(contents.campaign, contents.stamp))

    def _put_by_what_is_missing(self, ours: Saved) -> None:
        progress = furthest(self.saved.stamp.written_by, self.later.progress)
        if ours.stamp.id != self.saved.stamp.id or has_reached(progress, {last_writer(ours.stamp): ours.stamp.journal}):
            return
        theirs = our_side(ours.campaign, fork_of(ours, self._journal), self._journal, self._backups, self._now)
        changes = differences(theirs.at_the_fork, ours.campaign) if theirs else []
        if changes:
            self._put_by([self._loose_line(changes, ours.stamp.written_by)], replaced=[])

    def _retell_notes(self, under: int = 0) -> None:
        """Those that are in the file and not in this journal get their rows in the Chronicle."""
        notes = self.saved.campaign.tables["notes"].values()
        untold = [note for note in notes if not self.history.has_entry(entered(note.id)[0])]
        at = self.history.shown[-1].at if self.history.shown else 0
        progress = self.saved.stamp.written_by
        for note in sorted(untold, key=order):
            at = max(at, note.at)  # The history is in order of time.
            told = {"entry": entered(note.id)[0], "message": f"Note: {note.text}", "words": f"note {note.text}"}
            line = self._line("retold", [Change("notes", note.id, None, note)], progress, under=under, **told)
            self._add(replace(line, at=at))

    def _line(self, kind: Kind, changes: Sequence[Change], brings: dict[str, str] | None = None, **more: Any) -> Line:
        serial = self.history.serial + 1
        return Line(serial, kind, self._now, records=packed(changes), by=self.writer, brings=brings or {}, **more)

    def _loose_line(self, changes: Sequence[Change], brings: dict[str, str] | None = None) -> Line:
        """Changes for `catch up` that no line of this journal has."""
        return Line(0, "entry", self._now, records=packed(changes), brings=brings or {})

    def _add(self, line: Line) -> None:
        self.added.append(line)
        self.history.add(line)
        self.saved = self.saved.after(line, self.saved.campaign)

    def _reserve_numbers(self) -> None:
        entries = max([self.saved.stamp.entries, *entries_made_by(self.later.lines)])
        self.saved = self.saved._replace(stamp=replace(self.saved.stamp, entries=entries))
        self.history.last_entry = max(self.history.last_entry, entries)
