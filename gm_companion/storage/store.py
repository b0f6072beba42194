"""One campaign on disk: `zenda.toml`, which is whole by itself, and `zenda.history/` beside it."""

import os
import threading
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.storage.backups import AT_CLOSING, BEFORE_A_COPY, BEFORE_UPGRADING, Backups
from gm_companion.storage.cache import forget
from gm_companion.storage.copies.last_save import read_last_save, write_last_save, writer_name
from gm_companion.storage.copies.later import Later, forget_later, write_later
from gm_companion.storage.disk import (
    LARGEST_FILE,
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
from gm_companion.storage.file.contents import (
    FORMAT,
    WORTH_REMEMBERING,
    Contents,
    Stamp,
    recall_contents,
    remember_contents,
)
from gm_companion.storage.file.document import BLANK, Document
from gm_companion.storage.file.reader import default_title
from gm_companion.storage.journal.log import Heading, Journal, serial_of
from gm_companion.storage.journal.mending import mend, set_aside
from gm_companion.storage.journal.recovery import EDITED, Saved, last_writer, recover
from gm_companion.storage.lock import WriterLock
from gm_companion.storage.opening import Opening
from gm_companion.storage.pace import Background

JOURNAL = "journal.log"


class EditedOutside(Exception):
    """The file is not as we left it, so it was not written."""


class ChangedElsewhere(Unsaved):
    """The journal has lines that aren't ours: the drive has been in another computer, say."""


def new_id() -> str:
    return os.urandom(8).hex()


def title_for(path: Path, *, practice: bool = False) -> Title:
    """A new campaign is named after its file."""
    return Title(default_title(path.stem), practice)


def create_campaign(path: Path, title: Title) -> None:
    create_file(path, Document(path.name, BLANK, 0).render(Campaign.of([title]), Stamp(FORMAT, new_id())))


def history_of(path: Path) -> Path:
    path = Path(os.path.realpath(path))
    return path.with_suffix(".history") if path.suffix == ".toml" else Path(f"{path}.history")


def _device(folder: Path) -> int | None:
    with suppress(OSError):
        return folder.stat().st_dev
    return None


class Store:
    """Opening writes nothing. `claim` comes before any change."""

    def __init__(self, path: Path, now: int) -> None:
        self.path = Path(os.path.realpath(path))  # Saving through a link must not replace the link.
        self.folder = history_of(path)
        self.backups = Backups(self.folder)
        self.edited = False  # Outside, in a way that hasn't been taken in.
        self.notices: list[str] = []
        self._remembered = self.folder / "cache" / "campaign"
        self._device, self._holder = _device(self.path.parent), ""
        self._lock: WriterLock | None = None
        self._shaken = False  # The lock or the journal may not be as we left it.
        self._fault: Unreadable | None = None
        self._reading: tuple[bytes, int, Background[Document]] | None = None
        self._writing = threading.Lock()
        self._load(now)

    def _load(self, now: int) -> None:
        # In this order, a writer that saves meanwhile can't make the file look like an older copy.
        self._seen = self._signatures()
        last_save = read_last_save(self.folder)
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise Unreadable(f"{self.path} can't be read: it is a directory or a device, and not a file.")
        data = read_bytes(self.path)
        journal = Journal(self.folder / JOURNAL)
        known = recall_contents(self._remembered, data)
        document = Document(self.path.name, data, now, journal.history.last_entry, known)
        file = document.contents
        opening = Opening(self.path.name, file, journal, last_save, now)
        if journal.spoilt:
            journal = Journal(journal.path, indexed=False)
            opening = Opening(self.path.name, file, journal, last_save, now)
        self._opened_at = now
        self._last_save = last_save
        self._is_remembered = bool(known)
        self._opening: Opening | None = opening  # Until what it found has been put right.
        self._journal_key = opening.journal_key
        self.writer = opening.writer
        self.journal = journal
        self.history = opening.history
        self.saved = opening.saved
        self.later = opening.later
        self._on_disk: Saved | None = Saved(file.campaign, file.stamp)
        self._use(document)
        self.must_be_written |= opening.kind == "parted"
        self.notices += [each for each in (*file.hints, *opening.notices) if each not in self.notices]

    def _use(self, document: Document) -> None:
        self._document = document
        self._bytes = document.data
        self._file_mark = document.contents.stamp.journal
        self._is_of_an_older_format = document.contents.stamp.format < FORMAT
        # The journal may refer to an id, or go on from another copy, only once the file says so.
        self.must_be_written = document.contents.incomplete

    def _signatures(self) -> list[tuple[int, int, int] | None]:
        return [signature(self.path), signature(self.folder / JOURNAL)]

    @property
    def claimed(self) -> bool:
        return self._lock is not None

    @property
    def is_large(self) -> bool:
        """Reading it back takes long enough to be felt."""
        return len(self._bytes) >= WORTH_REMEMBERING

    @property
    def behind(self) -> bool:
        """The file lacks something that the journal has."""
        on_disk, saved = self._on_disk, self.saved
        return not on_disk or saved.stamp != on_disk.stamp or saved.campaign is not on_disk.campaign

    def refresh(self, now: int) -> bool:
        """For a reader: take in what the writer has done since. Says whether there was anything."""
        if changed := self._signatures() != self._seen:
            try:
                self._fault = None
                self._load(now)
            except Unreadable as fault:
                self._fault = fault
                if isinstance(fault, OutOfReach):
                    self._seen = [None, None]  # So that the next call looks again.
        if self._fault:
            raise Unreadable(self._fault.message)
        return changed

    def claim(self, holder: str, now: int, patience: float, *, built_on: bool = False) -> None:
        """Become the one writer, and put right what a crash or a hand edit left.

        `built_on`: there are changes in memory that follow from the campaign as it was read.
        """
        try:
            self._require_drive()
            self.folder.mkdir(exist_ok=True)
            self._lock, self._holder = WriterLock(self.folder, self.path.name, holder, patience), holder
            self._shaken = False
            if not built_on:
                self.refresh(now)
            elif not self._journal_is_ours():
                raise self._changed_elsewhere()
            self._put_right()
        except (OSError, EditedOutside, Unreadable, Unsaved) as error:
            self.release(tidy=False)
            if isinstance(error, Unreadable | Unsaved):
                raise
            cause = why(error) if isinstance(error, OSError) else "it was edited just now, so try again"
            raise Unsaved(f"{self.path} can't be changed: {cause}.") from None

    def _put_right(self) -> None:
        """It can stop at any step, and be begun again."""
        if not self.saved.stamp.id:
            self.saved = self.saved._replace(stamp=replace(self.saved.stamp, id=new_id()))
        if self._opening:
            self._back_up_what_was_replaced(self._opening)
            write_later(self.folder, self.saved.stamp.id, self.later)
            mend(self.journal, self._opening, self._heading(), self.notices)
            self._opening = None
        else:
            self.journal.write_end(b"")
        if serial_of(self._last_save) > serial_of(self._file_mark):
            self._note_saved(self._file_mark, sync=True)
        if self.must_be_written:
            self.write()

    def _back_up_what_was_replaced(self, opening: Opening) -> None:
        if ours := opening.left_behind:
            data = Document(self.path.name, BLANK, 0).render(*ours)
            contents = Contents(*ours, ours.stamp.entries)
            try:
                backup = self.backups.take(data, contents, BEFORE_A_COPY, self._opened_at, has_been_read=True)
                self.notices.append(f"The campaign as it was here is kept as {backup}.")
            except Unsaved as refusal:  # The changes themselves are kept besides, and play must go on.
                self.notices.append(refusal.message)
            opening.left_behind = None

    def _heading(self) -> Heading:
        campaign, stamp = self.saved
        progress = {writer: mark for writer, mark in stamp.written_by.items() if writer != self.writer}
        return Heading(stamp.id, self._file_mark, campaign.title.name, stamp.entries, self._journal_key, progress)

    def _note_saved(self, mark: str, *, sync: bool = False) -> None:
        write_last_save(self.folder, mark, sync=sync)
        self._last_save = mark

    def _require_drive(self) -> None:
        """Where a stick was, there may be an empty folder of the computer's own, which must not be written to."""
        device = _device(self.path.parent)
        if device != self._device and not (os.path.exists(self.path) or os.path.exists(self.folder)):
            raise Unsaved(f"{self.path.parent} has gone: was its drive pulled out, or the folder moved?")
        self._device = device

    def _changed_elsewhere(self) -> ChangedElsewhere:
        return ChangedElsewhere(f"{self.path.name} has been changed elsewhere meanwhile, so it can't take these calls.")

    def _journal_is_ours(self) -> bool:
        return self.journal.is_intact() and self.journal.torn.startswith(self.journal.beyond_the_end())

    def keep_hold(self) -> None:
        """For the writer: make sure of the lock and the journal, and put back whichever has gone."""
        journal, found = self.journal, signature(self.journal.path)
        if not self._lock or (self._lock.holds and found and found[1] == journal.size and not self._shaken):
            return
        self._shaken = True
        try:
            self._require_drive()
            self.folder.mkdir(exist_ok=True)
            self._lock.release()
            self._lock = WriterLock(self.folder, self.path.name, self._holder, 0.02)
            if not found or found[1] < journal.size:  # Somebody tidied it away, or the drive lost its end.
                if found:
                    self.notices.append(f"The journal had been cut short. It is kept as {set_aside(journal)}.")
                heading = self._heading()
                if journal.heading and self.history.line_at(serial_of(self._file_mark)):
                    heading = journal.heading
                journal.rewrite(heading, filter(None, map(self.history.line_at, journal.serials)))
            elif self._journal_is_ours():
                journal.write_end(b"")
            else:
                raise self._changed_elsewhere()
        except OSError as error:
            raise Unsaved(f"{journal.path} can't be written: {why(error)}.") from None
        self._shaken = False

    def append(self, line: Line, campaign: Campaign) -> None:
        self.keep_hold()
        try:
            self.journal.append(line)
        except OSError as error:
            raise Unsaved(f"{self.journal.path} can't be written: {why(error)}.") from None
        self.saved = self.saved.after(line, campaign)
        self.history.shelved(line.serial)

    def rendered(self, saved: Saved) -> bytes:
        """The file's text as it would be. Safe to call from another thread."""
        with self._writing:
            return self._render(saved)

    def _render(self, saved: Saved) -> bytes:
        try:
            data = self._document.render(*saved)
        except Unreadable:
            forget(self._remembered)
            raise
        if len(data) > LARGEST_FILE:
            raise Unsaved(f"{self.path.name} would be over {LARGEST_FILE // 10**6} MB, and couldn't be opened again.")
        return data

    def as_read(self) -> tuple[bytes, Contents]:
        """The file as it was opened or last taken in, and what it says."""
        return self._document.data, self._document.contents

    def write(self) -> None:
        """Bring the file up to date. Safe to call from another thread."""
        with self._writing:
            if self._reading or self._shaken:
                return
            saved = self.saved
            self._require_unedited()
            data = self._render(saved)
            contents = Contents(*saved, saved.stamp.entries, self._document.contents.hints)
            if self._is_of_an_older_format:
                self.backups.take(*self.as_read(), BEFORE_UPGRADING, self._opened_at, has_been_read=True)
                self._is_of_an_older_format = False
            replace_file(self.path, data, last_look=self._require_unedited)
            self._bytes, self._on_disk, self._file_mark = data, saved, saved.stamp.journal
            self.edited = self.must_be_written = False
            self._is_remembered = True
            with suppress(OSError):
                self._note_saved(saved.stamp.journal)
            remember_contents(self._remembered, data, contents)

    def _require_unedited(self) -> None:
        self._require_drive()
        if os.path.exists(self.path) and read_bytes(self.path) != self._bytes:
            raise EditedOutside

    def remember(self) -> None:
        """So that the next opening is quick. Safe to call from another thread."""
        with self._writing:
            if not self._is_remembered:
                self._is_remembered = True
                remember_contents(self._remembered, *self.as_read())

    def take_in_edit(self, now: int, *, at_leisure: bool) -> bool:
        """For the writer: merge an edit made outside with what the journal holds. Says whether there was one.

        `at_leisure`: a large file is read in the background, and merged by a later call.
        """
        if not self._writing.acquire(blocking=False):
            return False
        try:
            self._notice_edit(now)
            if not self._reading:
                return False
            data, entries_used, reading = self._reading
            if at_leisure and len(data) >= WORTH_REMEMBERING and not reading.done:
                return False
            self._reading = None
            document = reading.result()
            if document.contents.incomplete and entries_used != self.history.last_entry:  # Its new ids are taken.
                document = Document(self.path.name, data, now, self.history.last_entry)
            self._merge(document)
            return True
        except OutOfReach:
            self._seen[0] = None  # So that the next call looks again.
            raise
        finally:
            self._writing.release()

    def _notice_edit(self, now: int) -> None:
        found = signature(self.path)
        if found is None:
            self._on_disk = self._reading = self._seen[0] = None  # Deleted: the next save puts it back.
            self.edited = False
        elif found != self._seen[0]:
            self._seen[0], self._reading, self.edited = found, None, True
            data, used = read_bytes(self.path), self.history.last_entry
            self.edited = data != self._bytes
            if self.edited:
                with suppress(OSError):
                    self._note_saved(EDITED)
                self._reading = data, used, Background(partial(Document, self.path.name, data, now, used))

    def _merge(self, document: Document) -> None:
        file = document.contents
        recovery = recover(self.path.name, file, self.journal, EDITED)
        if recovery.journal == "parted":
            self._seen[0] = None
            raise self._changed_elsewhere()
        if recovery.journal != "own":
            raise Unreadable(f"{self.path.name} has been replaced by another campaign.")
        self._use(document)
        self._on_disk = None
        self.saved = recovery.saved
        self.edited = self._is_remembered = False
        self.history.last_entry = max(self.history.last_entry, file.last_entry)
        self.notices += [f"{self.path.name} was edited outside, and the edit has been taken in."]
        self.notices += [*file.hints, *recovery.notices]
        if not (file.incomplete or self.saved.stamp != file.stamp):
            self._on_disk = self.saved  # Leave the file alone under the editor if it lacks nothing.
            with suppress(OSError):
                self._note_saved(file.stamp.journal)

    def own_serials(self) -> Sequence[int]:
        """Of the lines that are this campaign's history."""
        serials = self.journal.serials
        if not self._opening:
            return serials
        kept = serials[: bisect_right(serials, self._opening.last_kept)]
        return [*kept, *(line.serial for line in self._opening.added)]

    def caught_up(self) -> None:
        forget_later(self.folder)
        self.later = Later()

    def stand_by_our_calls(self, now: int) -> None:
        """The journal has been replaced by one that lacks them. With them in the file, opening merges the two."""
        stamp = self.saved.stamp
        theirs = Journal(self.journal.path, indexed=False)
        if not theirs.heading or theirs.heading.campaign != stamp.id:
            return
        if theirs.belongs_to(stamp.id, stamp.journal, last_writer(stamp)):
            return
        found = read_bytes(self.path)
        if found != self._bytes:
            create_file(unused_path(self.folder, "as it came from elsewhere", ".toml"), found)
        replace_file(self.path, self.text_for_elsewhere(self.saved, now))

    def text_for_elsewhere(self, saved: Saved, now: int) -> bytes:
        """Comments and all. It doesn't wait for the saver, which may be stuck on a failing drive."""
        if not self._writing.acquire(blocking=False):
            return Document(self.path.name, self._bytes, now).render(*saved)
        try:
            return self._render(saved)
        finally:
            self._writing.release()

    def copy_to(self, path: Path, saved: Saved, now: int) -> None:
        """It needs nothing beside it, and takes up this history again if it ever comes back."""
        create_file(path, self.text_for_elsewhere(saved, now))

    def back_up_at_closing(self, utc: int) -> None:
        """The file and the journal may both be replaced by another laptop's, but a backup has a name of its own."""
        if self._on_disk and not self.behind and last_writer(self.saved.stamp) == self.writer:
            contents = Contents(*self.saved, self.saved.stamp.entries, self._document.contents.hints)
            self.backups.take(self._bytes, contents, AT_CLOSING, utc, has_been_read=True, by=writer_name(self.folder))

    def keep_index(self, *, closing: bool = False) -> None:
        if self._lock and not self._shaken and self.history.serial == self.journal.last_serial:
            self.journal.keep_index(self.history, closing=closing)

    def release(self, *, tidy: bool = True) -> None:
        if tidy:
            self.keep_index(closing=True)
        if self._lock:
            self._lock.release()
            self._lock = None
