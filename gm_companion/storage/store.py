"""One campaign on disk: `zenda.toml`, which is whole by itself, and `zenda.history/` beside it."""

import os
import threading
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.storage.backups import Backups
from gm_companion.storage.cache import forget
from gm_companion.storage.contents import FORMAT, WORTH_REMEMBERING, Contents, Stamp, recall_contents, remember_contents
from gm_companion.storage.document import BLANK, Document
from gm_companion.storage.files import (
    LARGEST_FILE,
    Unreadable,
    Unsaved,
    create_file,
    read_bytes,
    replace_file,
    signature,
    why,
)
from gm_companion.storage.journal import Heading, Journal, serial_of
from gm_companion.storage.lock import WriterLock
from gm_companion.storage.mending import LATER, mend, set_aside
from gm_companion.storage.pace import Background
from gm_companion.storage.reader import default_title
from gm_companion.storage.recovery import EDITED, Saved, recover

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
        self._seen, last_saved = self._signatures(), ""
        with suppress(Unreadable):
            last_saved = read_bytes(self.folder / "saved").decode(errors="replace")
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise Unreadable(f"{self.path} can't be read: it is a directory or a device, and not a file.")
        data, journal = read_bytes(self.path), Journal(self.folder / JOURNAL)
        known = recall_contents(self._remembered, data)
        document = Document(self.path.name, data, now, journal.history.last_entry, known)
        file = document.contents
        recovery = recover(self.path.name, file, journal, last_saved)
        if journal.spoilt:
            journal = Journal(journal.path, indexed=False)
            recovery = recover(self.path.name, file, journal, last_saved)
        history = journal.history
        if recovery.journal != "own":
            history = History(journal.line)
            for line in journal.lines(until=serial_of(file.stamp.journal)) if recovery.journal == "older" else ():
                history.add(line, hold=False)
        history.serial = max(history.serial, serial_of(file.stamp.journal))
        history.last_entry = max(history.last_entry, recovery.saved.stamp.entries)
        self._bytes, self._document, self.journal, self.history = data, document, journal, history
        self._recovery, self._last_saved, self._is_remembered = recovery, last_saved, bool(known)
        self._on_disk: Saved | None = Saved(file.campaign, file.stamp)
        self._file_mark, self.lacks_ids, self.saved = file.stamp.journal, file.incomplete, recovery.saved
        self.may_catch_up = recovery.journal == "older" or os.path.exists(self.folder / LATER)
        self.notices += [each for each in (*file.hints, *recovery.notices) if each not in self.notices]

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
        mend(self.journal, self._recovery, self._heading(), self.notices)
        self._recovery = self._recovery._replace(journal="own")
        if serial_of(self._last_saved) > serial_of(self._file_mark):
            self._note_saved(self._file_mark, sync=True)
            self._last_saved = self._file_mark
        if self.lacks_ids:  # The journal may refer to an id only once the file has it.
            self.write()

    def _heading(self) -> Heading:
        campaign, stamp = self.saved
        return Heading(stamp.id, self._file_mark, campaign.title.name, stamp.entries)

    def _note_saved(self, mark: str, *, sync: bool = False) -> None:
        """A file from before this mark is an older copy, put back on purpose, and not one that a crash left behind."""
        replace_file(self.folder / "saved", mark.encode(errors="replace"), sync=sync)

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
            replace_file(self.path, data, last_look=self._require_unedited)
            self._bytes, self._on_disk, self._file_mark = data, saved, saved.stamp.journal
            self.edited, self.lacks_ids, self._is_remembered = False, False, True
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
        if recovery.journal != "own":
            raise Unreadable(f"{self.path.name} has been replaced by another campaign or copy.")
        self._bytes, self._document, self._on_disk, self.saved = document.data, document, None, recovery.saved
        self._file_mark, self.lacks_ids = file.stamp.journal, file.incomplete
        self.edited = self._is_remembered = False
        self.history.last_entry = max(self.history.last_entry, file.last_entry)
        self.notices += [f"{self.path.name} was edited outside, and the edit has been taken in."]
        self.notices += [*file.hints, *recovery.notices]
        if not (file.incomplete or self.saved.stamp != file.stamp):
            self._on_disk = self.saved  # Leave the file alone under the editor if it lacks nothing.
            with suppress(OSError):
                self._note_saved(file.stamp.journal)

    def own_serials(self) -> Sequence[int]:
        """Of the journal's lines that are this campaign's history."""
        last = 0 if self._recovery.journal == "foreign" else serial_of(self.saved.stamp.journal)
        return self.journal.serials[: bisect_right(self.journal.serials, last)]

    def later_lines(self) -> list[Line]:
        """What this copy lacked when it was put back."""
        if self._recovery.journal == "older":
            return list(self.journal.lines(serial_of(self._file_mark)))
        later = Journal(self.folder / LATER, indexed=False)
        return list(later.lines()) if later.heading and later.heading.campaign == self.saved.stamp.id else []

    def caught_up(self) -> None:
        forget(self.folder / LATER)  # The journal that was set aside has them too.
        self.may_catch_up = False

    def text_for_elsewhere(self, saved: Saved, now: int) -> bytes:
        """Comments and all. It doesn't wait for the saver, which may be stuck on a failing drive."""
        if not self._writing.acquire(blocking=False):
            return Document(self.path.name, self._bytes, now).render(*saved)
        try:
            return self._render(saved)
        finally:
            self._writing.release()

    def copy_to(self, path: Path, campaign: Campaign, now: int) -> None:
        """A campaign of its own that needs nothing beside it."""
        stamp = Stamp(FORMAT, new_id(), "", self.history.last_entry, now)
        create_file(path, self.text_for_elsewhere(Saved(campaign, stamp), now))

    def keep_index(self, *, closing: bool = False) -> None:
        if self._lock and not self._shaken and self.history.serial == self.journal.last_serial:
            self.journal.keep_index(self.history, closing=closing)

    def release(self, *, tidy: bool = True) -> None:
        if tidy:
            self.keep_index(closing=True)
        if self._lock:
            self._lock.release()
            self._lock = None
