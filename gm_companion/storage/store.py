"""One campaign on disk: `zenda.toml`, which is whole by itself, and `zenda.history/` beside it."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.storage.backups import AT_CLOSING, BEFORE_A_COPY, Backups
from gm_companion.storage.copies.last_save import keep_copy, read_last_save, write_last_save
from gm_companion.storage.copies.later import Later
from gm_companion.storage.copies.own_lines import OwnLines
from gm_companion.storage.copies.progress import of_laptops
from gm_companion.storage.disk import (
    OutOfReach,
    Unreadable,
    Unsaved,
    create_file,
    read_bytes,
    replace_file,
    signature,
    unused_path,
    why,
)
from gm_companion.storage.drive import Drive
from gm_companion.storage.file.contents import FORMAT, Contents, Stamp, recall_contents, remembered_file
from gm_companion.storage.file.document import BLANK, Document
from gm_companion.storage.file.on_disk import CampaignFile, EditedOutside
from gm_companion.storage.file.reader import default_title
from gm_companion.storage.journal.hand_edits import taken_in
from gm_companion.storage.journal.log import Heading, Journal, serial_of
from gm_companion.storage.journal.mending import mend, set_aside
from gm_companion.storage.journal.recovery import EDITED, Saved, last_writer, recover
from gm_companion.storage.lock import WriterLock
from gm_companion.storage.opening import Opening

JOURNAL = "journal.log"
TRAY = "tray.jsonl"
A_GLANCE = 0.02  # Seconds to wait for a lock that a reader is only trying.


class ChangedElsewhere(Unsaved):
    """The journal has lines that aren't ours: the drive has been in another computer, say."""


def new_id() -> str:
    return os.urandom(8).hex()


def with_an_id(saved: Saved) -> Saved:
    return saved._replace(stamp=replace(saved.stamp, id=saved.stamp.id or new_id()))


def title_for(path: Path, *, practice: bool = False) -> Title:
    """A new campaign is named after its file."""
    return Title(default_title(path.stem), practice)


def create_campaign(path: Path, title: Title) -> None:
    create_file(path, Document(path.name, BLANK, 0).render(Campaign.of([title]), Stamp(FORMAT, new_id())))


def history_of(path: Path) -> Path:
    path = Path(os.path.realpath(path))
    return path.with_suffix(".history") if path.suffix == ".toml" else Path(f"{path}.history")


class Store:
    """It keeps the file and the journal in step. Opening writes nothing, and `claim` comes before any change."""

    def __init__(self, path: Path, now: int, just_written: Document | None = None) -> None:
        """`just_written` saves reading the file, if it is what the file has."""
        self.path = Path(os.path.realpath(path))  # Saving through a link must not replace the link.
        self.folder = history_of(path)
        self.backups = Backups(self.folder)
        self.notices: list[str] = []
        self._drive = Drive(self.path, self.folder)
        self.file = CampaignFile(self.path, self.folder, self._drive)
        self._holder = ""
        self._lock: WriterLock | None = None
        self._shaken = False  # The lock or the journal may not be as we left it.
        self._fault: Unreadable | None = None
        self._load(now, just_written)

    # Reading

    def _load(self, now: int, just_written: Document | None = None) -> None:
        # In this order, a writer that goes on meanwhile can't make anything look older than it is.
        self.file.seen = signature(self.path)
        self._journal_seen = signature(self.folder / JOURNAL)
        last_save = read_last_save(self.folder)
        own_lines = OwnLines(self.folder)
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise Unreadable(f"{self.path} can't be read: it is a directory or a device, and not a file.")
        data = read_bytes(self.path)
        journal = Journal(self.folder / JOURNAL)
        known = recall_contents(remembered_file(self.folder), data)
        if just_written and just_written.data == data:
            document = just_written
        else:
            document = Document(self.path.name, data, now, journal.history.last_entry, known)
        opening = Opening(self.path.name, document, journal, own_lines, last_save, now)
        if journal.spoilt:
            journal = Journal(journal.path, indexed=False)
            opening = Opening(self.path.name, document, journal, own_lines, last_save, now)

        self._opened_at = now
        self._last_save = last_save
        self._own_lines = own_lines
        self._opening: Opening | None = opening  # Until what it found has been put right.
        self._journal_key = opening.journal_key
        self.writer = opening.writer
        self.came_from_elsewhere = opening.came_from_elsewhere
        self.journal = journal
        self.history = opening.history
        self.saved = opening.saved
        self.waiting = opening.waiting
        document.adopt(opening.waiting.parted.own_text)
        self.file.use(document, now, is_remembered=bool(known))
        # The journal may refer to an id, or go on from another copy, only once the file says so.
        self.must_be_written = document.contents.incomplete or opening.kind == "parted"
        found = (*document.contents.hints, *opening.notices)
        self.notices += [each for each in found if each not in self.notices]

    def refresh(self, now: int) -> None:
        """For a reader: take in what the writer has done since."""
        seen = self.file.seen, self._journal_seen
        if not self.file.seen or seen != (signature(self.path), signature(self.folder / JOURNAL)):
            try:
                self._fault = None
                self._load(now)
            except Unreadable as fault:
                self._fault = fault
                if isinstance(fault, OutOfReach):
                    self.file.look_again()
        if self._fault:
            raise Unreadable(self._fault.message)

    @property
    def claimed(self) -> bool:
        return self._lock is not None

    @property
    def behind(self) -> bool:
        """The file lacks something that the journal has."""
        return self.file.lacks(self.saved)

    @property
    def later(self) -> Later:
        """What `catch up` would bring."""
        return self.waiting.first

    def own_serials(self) -> Sequence[int]:
        """Of the lines that are this campaign's history."""
        serials = self.journal.serials
        if not self._opening:
            return serials
        kept = serials[: bisect_right(serials, self._opening.last_kept)]
        return [*kept, *(line.serial for line in self._opening.added)]

    # Becoming the writer, and staying so

    def claim(self, holder: str, now: int, patience: float, *, built_on: bool = False) -> None:
        """Become the one writer, and put right what a crash or a hand edit left.

        `built_on`: there are changes in memory that follow from the campaign as it was read.
        """
        self._holder = holder
        try:
            self._take_lock(patience)
            self._shaken = False
            if not built_on:
                self.refresh(now)
            elif not self.journal.is_as_we_left_it():
                raise self._changed_elsewhere()
            self._put_right()
        except (OSError, EditedOutside, Unreadable, Unsaved) as error:
            self.release(tidy=False)
            if isinstance(error, Unreadable | Unsaved):
                raise
            cause = why(error) if isinstance(error, OSError) else "it was edited just now, so try again"
            raise Unsaved(f"{self.path} can't be changed: {cause}.") from None

    def _take_lock(self, patience: float) -> None:
        self._drive.require()
        self.folder.mkdir(exist_ok=True)
        if self._lock:
            self._lock.release()
        self._lock = WriterLock(self.folder, self.path.name, self._holder, patience)

    def _put_right(self) -> None:
        """It can stop at any step, and be begun again."""
        self.saved = with_an_id(self.saved)
        if opening := self._opening:
            self._back_up_what_was_replaced(opening)
            self.waiting.write(self.folder, self.saved.stamp.id)
            mend(self.journal, opening, self._heading(), self.notices)
            self._own_lines.begin(self.saved.stamp.id, self.saved.stamp.written_by)
            for line in opening.added:
                self._own_lines.add(line)
            self._opening = None
        else:
            self.journal.write_end(b"")
        if serial_of(self._last_save) > serial_of(self.file.mark):
            write_last_save(self.folder, self.file.mark, sync=True)
            self._last_save = self.file.mark
        if self.must_be_written:
            self.write()
        elif not self.file.document.contents.edit:
            keep_copy(self.folder, self.file.data)

    def _back_up_what_was_replaced(self, opening: Opening) -> None:
        if not opening.replaced:
            return
        document, ours = opening.replaced
        contents = Contents(*ours, ours.stamp.entries)
        try:
            data = document.render(*ours)
            backup = self.backups.take(data, contents, BEFORE_A_COPY, self._opened_at, has_been_read=True)
            if self.waiting.parted.changes:
                self.notices.append(f"The campaign as it was here is kept as {backup}.")
        except Unsaved as refusal:  # The changes themselves are kept besides, and play must go on.
            self.notices.append(refusal.message)
        opening.replaced = None

    def _heading(self) -> Heading:
        campaign, stamp = self.saved
        progress = of_laptops(stamp.written_by)
        progress.pop(self.writer, None)
        return Heading(stamp.id, self.file.mark, campaign.title.name, stamp.entries, self._journal_key, progress)

    def _changed_elsewhere(self) -> ChangedElsewhere:
        return ChangedElsewhere(f"{self.path.name} has been changed elsewhere meanwhile, so it can't take these calls.")

    def keep_hold(self) -> None:
        """For the writer: make sure of the lock and the journal, and put back whichever has gone."""
        if not self._lock:
            return
        journal = self.journal
        found = signature(journal.path)
        if found and found.size == journal.size and self._lock.holds and not self._shaken:
            return
        self._shaken = True
        try:
            self._take_lock(A_GLANCE)
            if not found or found.size < journal.size:  # Somebody tidied it away, or the drive lost its end.
                if found:
                    self.notices.append(f"The journal had been cut short. It is kept as {set_aside(journal)}.")
                self._write_journal_from_memory()
            elif journal.is_as_we_left_it():
                journal.write_end(b"")
            else:
                raise self._changed_elsewhere()
        except OSError as error:
            raise Unsaved(f"{journal.path} can't be written: {why(error)}.") from None
        self._shaken = False

    def _write_journal_from_memory(self) -> None:
        heading = self._heading()
        if self.journal.heading and self.history.line_at(serial_of(self.file.mark)):
            heading = self.journal.heading
        self.journal.rewrite(heading, filter(None, map(self.history.line_at, self.journal.serials)))

    def stand_by_our_calls(self, now: int) -> None:
        """The journal has been replaced by one that lacks them. With them in the file, opening merges the two."""
        stamp = self.saved.stamp
        theirs = Journal(self.journal.path, indexed=False)
        if not theirs.heading or theirs.heading.campaign != stamp.id:
            return
        if theirs.belongs_to(stamp.id, stamp.journal, last_writer(stamp)):
            return
        found = read_bytes(self.path)
        if found != self.file.data:
            create_file(unused_path(self.folder, "as it came from elsewhere", ".toml"), found)
        replace_file(self.path, self.file.rendered_at_once(self.saved, now))

    def release(self, *, tidy: bool = True) -> None:
        if not self._lock:
            return
        if tidy:
            self.keep_index(closing=True)
            self._own_lines.renumber()
        self._lock.release()
        self._lock = None

    # Writing

    def append(self, line: Line, campaign: Campaign) -> None:
        self.keep_hold()
        self._add_to_journal(line)
        self.saved = self.saved.after(line, campaign)

    def append_rows(self, rows: Sequence[Line]) -> None:
        """Lines that change no record, with one wait for the disk between them."""
        self.keep_hold()
        self._add_to_journal(*rows)
        saved = self.saved
        for row in rows:
            saved = saved.after(row, saved.campaign)
        self.saved = saved

    def _add_to_journal(self, *lines: Line) -> None:
        try:
            self.journal.append(*lines)
        except OSError as error:
            raise Unsaved(f"{self.journal.path} can't be written: {why(error)}.") from None
        for line in lines:
            self._own_lines.add(line)
            self.history.shelved(line.serial)

    def write(self) -> None:
        """Bring the file up to date. Safe to call from another thread."""
        with self.file.busy:
            if not self._shaken:
                self._own_lines.sync()
                self.file.write(self.saved)
                self.must_be_written = self.must_be_written and self.behind

    def take_in_edit(self, now: int, *, at_leisure: bool) -> bool:
        """For the writer: merge an edit made outside with what the journal holds. Says whether there was one."""
        if not self.file.busy.acquire(blocking=False):
            return False
        try:
            document = self.file.edit(now, self.history.last_entry, at_leisure=at_leisure)
            if document:
                self._merge(document, now)
            return document is not None
        except (OutOfReach, Unsaved):
            self.file.look_again()
            raise
        finally:
            self.file.busy.release()

    def _merge(self, document: Document, now: int) -> None:
        file = document.contents
        recovery = recover(self.path.name, file, self.journal, EDITED)
        if recovery.journal == "parted":
            raise self._changed_elsewhere()
        if recovery.journal != "own":
            raise Unreadable(f"{self.path.name} has been replaced by another campaign.")
        saved, line = taken_in(file, recovery.saved.reserving(self.history.last_entry), self.saved.campaign, now)
        if line:
            line = replace(line, serial=self.history.serial + 1, by=self.writer)
            self._add_to_journal(line)
            self.history.add(line)
            saved = saved.after(line, saved.campaign)
        self.saved = saved
        self.history.last_entry = saved.stamp.entries
        document.adopt(self.waiting.parted.own_text)
        self.file.use(document, now)
        self.must_be_written = file.incomplete
        if file.incomplete or saved.stamp != file.stamp:
            self.file.says = None
        else:
            self.file.note_saved(saved)  # It lacks nothing, so it is left alone under the editor.
        self.notices += [f"{self.path.name} was edited outside, and the edit has been taken in."]
        self.notices += [*file.hints, *recovery.notices]

    def caught_up(self) -> None:
        self.waiting = self.waiting.without_first()
        self.waiting.forget_what_is_done(self.folder)

    def back_up_at_closing(self, utc: int) -> None:
        if not self.behind and last_writer(self.saved.stamp) == self.writer:
            self.backups.take(self.file.data, self.file.contents_of(self.saved), AT_CLOSING, utc, has_been_read=True)

    def keep_index(self, *, closing: bool = False) -> None:
        if self._lock and not self._shaken and self.history.serial == self.journal.last_serial:
            self.journal.keep_index(self.history, closing=closing)
