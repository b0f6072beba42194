"""The campaign's file on disk: writing it without overwriting anybody's edit, and reading such an edit."""

import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gm_companion.storage.backups import BEFORE_UPGRADING, Backups
from gm_companion.storage.cache import forget
from gm_companion.storage.copies.last_save import keep_copy, write_last_save
from gm_companion.storage.disk import (
    LARGEST_FILE,
    OutOfReach,
    Signature,
    Unreadable,
    Unsaved,
    read_bytes,
    replace_file,
    signature,
)
from gm_companion.storage.drive import Drive
from gm_companion.storage.file.contents import FORMAT, WORTH_REMEMBERING, Contents, remember_contents, remembered_file
from gm_companion.storage.file.document import Document
from gm_companion.storage.journal.recovery import EDITED, Saved

_STUCK = 10  # Seconds. A save that takes longer may never end.


class EditedOutside(Exception):
    """The file is not as we left it, so it was not written."""


class _Reading(NamedTuple):
    """An edit that is being read on another thread."""

    data: bytes
    entries_used: int
    document: Future[Document]


class CampaignFile:
    def __init__(self, path: Path, history: Path, drive: Drive) -> None:
        self.path = path
        self._history = history
        self._drive = drive
        self.busy = threading.Lock()  # Held by whichever thread is writing the file, or taking in an edit.
        self.is_edited = False  # Outside, in a way that hasn't been taken in.
        self.seen: Signature | None = None
        self._reading: _Reading | None = None

    def use(self, document: Document, now: int, *, is_remembered: bool = False) -> None:
        """This is what the disk has."""
        contents = document.contents
        self.document = document
        self.data = document.data
        self.says: Saved | None = Saved(contents.campaign, contents.stamp)  # None: it has to be written in any case.
        self.mark = contents.stamp.journal
        self.is_edited = False
        self._read_at = now
        self._is_remembered = is_remembered
        self._is_of_an_older_format = contents.stamp.format < FORMAT

    @property
    def is_large(self) -> bool:
        """Reading it back takes long enough to be felt."""
        return len(self.data) >= WORTH_REMEMBERING

    def lacks(self, saved: Saved) -> bool:
        says = self.says
        return not says or saved.stamp != says.stamp or saved.campaign is not says.campaign

    def rendered(self, saved: Saved) -> bytes:
        """Its text as it would be. Safe to call from another thread."""
        with self.busy:
            return self._render(saved)

    def rendered_at_once(self, saved: Saved, now: int) -> bytes:
        """The same without waiting for the saver, which may be stuck on a failing drive."""
        if not self.busy.acquire(blocking=False):
            return Document(self.path.name, self.data, now).render(*saved)
        try:
            return self._render(saved)
        finally:
            self.busy.release()

    def as_document(self, name: str, saved: Saved, now: int) -> Document:
        """For another file, which then needn't be parsed. It is for another thread, since it waits for the saver."""
        if not self.busy.acquire(timeout=_STUCK):
            return Document(name, self.rendered_at_once(saved, now), now)
        try:
            data = self._render(saved)
            return Document(name, data, now, known=self._laid_out(saved))
        finally:
            self.busy.release()

    def _laid_out(self, saved: Saved) -> Contents:
        """For what has just been rendered."""
        return self.contents_of(saved)._replace(layout=self.document.layout(saved.campaign))

    def _render(self, saved: Saved) -> bytes:
        try:
            data = self.document.render(*saved)
        except Unreadable:
            forget(remembered_file(self._history))
            raise
        if len(data) > LARGEST_FILE:
            raise Unsaved(f"{self.path.name} would be over {LARGEST_FILE // 10**6} MB, and couldn't be opened again.")
        return data

    def contents_of(self, saved: Saved) -> Contents:
        """What it would be read as, once this had been written."""
        return Contents(*saved, saved.stamp.entries, self.document.contents.hints)

    def write(self, saved: Saved) -> None:
        """For whoever holds `busy`. It waits for an edit that is being read."""
        if self._reading:
            return
        self._require_unedited()
        data = self._render(saved)
        if self._is_of_an_older_format:
            old = self.document
            Backups(self._history).take(old.data, old.contents, BEFORE_UPGRADING, self._read_at, has_been_read=True)
            self._is_of_an_older_format = False
        replace_file(self.path, data, last_look=self._require_unedited)
        self.data = data
        self.mark = saved.stamp.journal
        self.is_edited = False
        self._is_remembered = True
        self.note_saved(saved)
        remember_contents(remembered_file(self._history), data, self._laid_out(saved))

    def note_saved(self, saved: Saved) -> None:
        """The file has all of this."""
        self.says = saved
        with suppress(OSError):
            write_last_save(self._history, saved.stamp.journal)
        keep_copy(self._history, self.data)

    def _require_unedited(self) -> None:
        self._drive.require()
        if os.path.exists(self.path) and read_bytes(self.path) != self.data:
            raise EditedOutside

    def remember(self) -> None:
        """So that the next opening is quick. Safe to call from another thread."""
        with self.busy:
            if not self._is_remembered:
                self._is_remembered = True
                remember_contents(remembered_file(self._history), self.document.data, self.document.contents)

    def look_again(self) -> None:
        self.seen = None

    def edit(self, now: int, entries_used: int, *, at_leisure: bool) -> Document | None:
        """For whoever holds `busy`: the file, if it has been edited outside.

        `at_leisure`: a large one is read in the background, and given by a later call.
        """
        self._notice_edit(now, entries_used)
        reading = self._reading
        if not reading:
            return None
        if at_leisure and len(reading.data) >= WORTH_REMEMBERING and not reading.document.done():
            return None
        self._reading = None
        document = reading.document.result()
        if document.contents.incomplete and reading.entries_used != entries_used:  # The ids that it got are taken.
            return Document(self.path.name, reading.data, now, entries_used)
        return document

    def _notice_edit(self, now: int, entries_used: int) -> None:
        found = signature(self.path)
        if found and found == self.seen:
            return
        self.seen = found
        self._reading = None
        self.is_edited = found is not None
        if found is None:
            self.says = None  # Deleted: the next save puts it back.
            return
        try:
            data = read_bytes(self.path)
        except OutOfReach:
            self.look_again()
            raise
        self.is_edited = data != self.data
        if self.is_edited:
            with suppress(OSError):
                write_last_save(self._history, EDITED)
            reader = ThreadPoolExecutor(max_workers=1)
            document = reader.submit(Document, self.path.name, data, now, entries_used)
            reader.shutdown(wait=False)
            self._reading = _Reading(data, entries_used, document)
