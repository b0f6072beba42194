"""What a campaign file and its history folder come to, whichever copy of each is there. Nothing here writes."""

import os
from collections.abc import Sequence
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from gm_companion.campaign.gist import gist
from gm_companion.campaign.history import UNNAMED, History, Line, packed
from gm_companion.campaign.merge import differences
from gm_companion.campaign.records import Change, entered, order
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import counted
from gm_companion.storage.copies.forks import Fork, fork_of, news_among, undone
from gm_companion.storage.copies.last_save import writer_name
from gm_companion.storage.copies.later import CatchUpAdvice, Later, loose_line
from gm_companion.storage.copies.our_side import (
    OurSide,
    edits_in_format_1,
    lacking_from,
    last_saved,
    our_side,
    own_text_since,
    perhaps_edited,
)
from gm_companion.storage.copies.own_lines import OwnLines
from gm_companion.storage.copies.progress import edit_as_writer, furthest, has_reached
from gm_companion.storage.copies.renumbering import entries_made_by, renumbered
from gm_companion.storage.copies.waiting import Waiting
from gm_companion.storage.file.document import Document
from gm_companion.storage.journal.hand_edits import as_far_as_it_shows, taken_in
from gm_companion.storage.journal.log import Journal, serial_of
from gm_companion.storage.journal.recovery import changes_among, last_writer, recover
from gm_companion.storage.migrations import format_1

_NEVER_UNDONE = ("anchors", "alarms", "roster_memory")


class Opening:
    """The campaign as it opens, and what the writer has to do to the history folder so that the two agree."""

    def __init__(
        self, name: str, document: Document, journal: Journal, own_lines: OwnLines, last_save: str, now: int
    ) -> None:
        self._name = name
        self._document = document
        self._file = document.contents
        self._journal = journal
        self._folder = journal.path.parent
        self._own_lines = own_lines
        self.saved, self.kind, self.notices, is_edited = recover(name, self._file, journal, last_save)
        self._now = max(now, self.saved.stamp.as_of or now)
        self.journal_key = os.urandom(4).hex()
        self.last_kept = 0  # The journal is this file's history up to this line.
        self.added: list[Line] = []  # To the journal, before any call.
        self.waiting = Waiting.read(self._folder, self.saved.stamp)
        self.replaced: OurSide | None = None  # What was here before another copy came.
        self.history = History(journal.line_if_there)
        old_key = journal.heading.key if journal.heading else self.journal_key
        old_writer = writer_name(self._folder, old_key)
        self.came_from_elsewhere = last_writer(self.saved.stamp) not in (old_writer, UNNAMED)

        if self.kind == "own":
            self.last_kept = journal.last_serial
            self.history = journal.history
        elif self.kind == "older":
            self._open_older_copy()
        elif self.kind == "parted":
            self._take_in_copy()
        self.history.serial = max(self.history.serial, serial_of(self.saved.stamp.journal))
        self._find_what_was_overwritten()
        # A writer must never give a line the number of one of its own that is waiting.
        if self.kind == "own" and old_writer not in self.waiting.progress:
            self.journal_key = old_key
        self._reserve_what_waits()
        if self.kind == "foreign":
            self._add_edit(as_far_as_it_shows(self._file, self._now))
        elif is_edited:
            self._take_in_edit()
        if self.kind == "foreign" or self._file.incomplete:
            self._retell_notes()
        self.history.last_entry = max(self.history.last_entry, self.saved.stamp.entries)

    @property
    def writer(self) -> str:
        return writer_name(self._folder, self.journal_key)

    @cached_property
    def _ours(self) -> OurSide | None:
        return our_side(self._journal, self._now)

    def _keep_until(self, serial: int) -> None:
        self.last_kept = serial
        for line in self._journal.lines(until=serial):
            self.history.add(line, hold=False)
        self.saved = self.saved._replace(campaign=format_1.with_old_notes(self.saved.campaign, self.history))

    def _add(self, line: Line) -> None:
        line = replace(line, serial=self.history.serial + 1, by=self.writer)
        self.added.append(line)
        self.history.add(line)
        self.saved = self.saved.after(line, self.saved.campaign)

    # A hand edit

    def _take_in_edit(self) -> None:
        if not self._ours:
            self._add_edit(as_far_as_it_shows(self._file, self._now))
            return
        self.saved, line = taken_in(self._file, self.saved, self._ours.saved.campaign, self._now)
        self._add_edit(line)

    def _add_edit(self, line: Line | None) -> None:
        if not line or not line.edit:
            return
        if self.came_from_elsewhere and line.edit.checksum:  # The laptop that it came from may take it in as well.
            line = replace(line, brings={edit_as_writer(line.edit.checksum): line.edit.of})
        self._add(line)

    # An older copy

    def _open_older_copy(self) -> None:
        self._keep_until(serial_of(self.saved.stamp.journal))
        lacking = list(self._journal.lines(after=self.last_kept))
        if self._file.edit:  # Then it has gone on too, and wasn't put back to be rid of anything.
            self._open_edited_older_copy(lacking)
            return
        discarded = self.waiting.discarded.with_lines(lacking, self.saved.campaign)
        self.waiting = self.waiting._replace(discarded=discarded)
        if any(entry <= self._file.last_entry for entry in entries_made_by(lacking)):
            self.waiting = self.waiting.fitted_to(self.saved, self.saved.campaign)
        older = f"{self._name} is an older copy: it is open without {counted(discarded.changes, 'later change')}."
        self.notices.append(CatchUpAdvice(f"{older} To bring them back, use catch up."))

    def _open_edited_older_copy(self, lacking: list[Line]) -> None:
        base = self.saved.campaign
        if self._ours:
            base = undone(self._ours.saved.campaign, lacking)
            self.saved, line = taken_in(self._file, self.saved, base, self._now)
            self.history.serial = max(self.history.serial, self.last_kept)
            self._add_edit(line)
        self.replaced = self._ours
        self._put_by(lacking, base, self.last_kept)

    # A copy that has been changed elsewhere

    def _take_in_copy(self) -> None:
        """What was done there becomes one entry, and whatever was done here meanwhile waits."""
        copy = self.saved
        fork = fork_of(copy, self._journal)
        self._keep_until(fork.last_shared)
        self.history.serial = max(self._journal.last_serial, serial_of(copy.stamp.journal))
        self.replaced = self._ours
        if not self._ours:
            self._add_arrival([])
            self._put_by(fork.news, self.saved.campaign, fork.last_shared)
            return
        ours = self._ours.saved.campaign
        at_the_fork = undone(ours, fork.since)
        arrived = differences(_with_practice_of(at_the_fork, self.saved.campaign), self.saved.campaign)
        news, base = self._news(fork, self._ours)
        self._add_arrival(arrived)
        self._put_by(news, base, fork.last_shared, [change for change in arrived if change.before])

    def _news(self, fork: Fork, ours: OurSide) -> tuple[list[Line], Campaign]:
        """What the file lacks of the one that it replaced, and the campaign as it was here before that."""
        copy, stamp = self.saved
        campaign = _with_practice_of(ours.saved.campaign, copy)
        began_with = self._journal.heading.written_by if self._journal.heading else {}
        if not has_reached(stamp.written_by, began_with):  # They parted before this journal began.
            changes = lacking_from(copy, campaign)
            rows = Later(tuple(fork.news)).retold(under=0)
            news = [loose_line(changes, self._now, ours.saved.stamp.written_by), *rows] if changes else []
            return news, campaign.applied([change._replace(after=None) for change in changes if _is_listed(change)])
        base = undone(campaign, fork.news)
        edits: list[Change] = []
        if any(line.edit and line.edit.has_more for line in fork.news):
            edits += perhaps_edited(copy, base)
        last_shared = self._journal.line(fork.last_shared)
        if last_shared and last_shared.by == UNNAMED:
            edits += edits_in_format_1(fork.last_shared, campaign, copy, self._journal, self._now)
        if not edits:
            return fork.news, base
        return [loose_line(edits, self._now), *fork.news], base

    def _add_arrival(self, arrived: Sequence[Change]) -> None:
        copy, stamp = self.saved
        bookkeeping = [change for change in arrived if change.table in _NEVER_UNDONE]
        changes = [change for change in arrived if change.table not in _NEVER_UNDONE]
        entry = max(stamp.entries, self.history.last_entry) + 1 if changes else 0
        self._retell_notes(under=entry)
        line = Line(0, "aside", self._now, records=packed(bookkeeping), brings=stamp.written_by)
        self._add(line)
        if changes:
            what = gist(copy, changes)
            line = replace(line, kind="entry", entry=entry, records=packed(changes))
            self._add(replace(line, words="the changes from another copy", message=f"Changed in another copy: {what}"))
            self.notices.append(f"{self._name} was changed elsewhere, which is entry e{entry} here: {what}")

    def _retell_notes(self, under: int = 0) -> None:
        """Those that are in the file and not in this journal get their rows in the Chronicle."""
        notes = self.saved.campaign.tables["notes"].values()
        untold = [note for note in notes if not self.history.has_entry(entered(note.id)[0])]
        at = self.history.shown[-1].at if self.history.shown else 0
        progress = self.saved.stamp.written_by
        for note in sorted(untold, key=order):
            at = max(at, note.at)  # The history is in order of time.
            records = packed([Change("notes", note.id, None, note)])
            row = Line(0, "retold", at, entered(note.id)[0], records=records, brings=progress, under=under)
            self._add(replace(row, words=f"note {note.text}", message=f"Note: {note.text}"))

    # What has to wait for `catch up`

    def _find_what_was_overwritten(self) -> None:
        """A syncing folder may replace both the file and the journal with ones that lack what was done here."""
        stamp = self.saved.stamp
        progress = furthest(stamp.written_by, self.waiting.progress)
        lost = news_among(self._own_lines.beyond(stamp.id, progress), progress)
        if not changes_among(lost):
            return
        base = self.saved.campaign
        if self.kind == "own":
            base = undone(base, self._journal.lines(after=lost[0].serial - 1))
        # The journal that replaced them may have left lines to wait too, and with the same numbers.
        unused = count(max(stamp.entries, *self.waiting.entries, *entries_made_by(lost), 0) + 1)
        numbers = dict(zip(sorted(entries_made_by(lost)), unused, strict=False)) if self.kind != "own" else {}
        self._put_by([renumbered(line, numbers) for line in lost], base, lost[0].serial - 1)

    def _put_by(self, news: Sequence[Line], base: Campaign, shared: int, replaced: Sequence[Change] = ()) -> None:
        """`shared` is the last line that both sides have, and `replaced` what the file lacks of `base`."""
        parted = self.waiting.parted.with_lines(news, base)
        if ours := self.replaced or next(last_saved(self._journal, self._now), None):
            text = own_text_since(shared, ours.document, self._document, self._journal, self._now)
            parted = parted._replace(own_text=parted.own_text + text)
        self.waiting = self.waiting._replace(parted=parted).fitted_to(self.saved, base, replaced)

    def _reserve_what_waits(self) -> None:
        """Its entries' numbers; and its times, since the timeline never runs backwards."""
        self.saved = self.saved.reserving(max(self.waiting.entries, default=0))
        if self.waiting.parted.changes:
            latest = max(self.saved.stamp.as_of or 0, *(line.at for line in self.waiting.parted.lines))
            self.saved = self.saved._replace(stamp=replace(self.saved.stamp, as_of=latest))


def _with_practice_of(campaign: Campaign, other: Campaign) -> Campaign:
    """A practice if the other is. The journal alone doesn't say."""
    title = replace(campaign.title, practice=other.title.practice)
    return campaign.applied([Change("campaign", "campaign", campaign.title, title)])


def _is_listed(change: Change) -> bool:
    """A campaign can do without it, as it can't without its title."""
    return change.table != "campaign"
