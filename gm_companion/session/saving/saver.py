"""The campaign file follows the journal within seconds, and backups are taken, off the caller's thread."""

from collections import deque
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.session.computer.errors import unexpected
from gm_companion.storage.backups import BY_HAND, IN_PLAY, Backup
from gm_companion.storage.disk import why
from gm_companion.storage.file.breathing import Breathing
from gm_companion.storage.file.contents import Contents
from gm_companion.storage.file.on_disk import EditedOutside
from gm_companion.storage.journal.recovery import Saved
from gm_companion.storage.store import Store

DELAY = 2.0  # Seconds.
BACKUP_EVERY = 10 * 60_000
MOST_WAITING = 8


class _Wanted(NamedTuple):
    """States never change, so a backup of one can be written long after it has been left behind."""

    contents: Contents
    data: bytes | None  # None: it has yet to be written out.
    reason: str
    utc: int


class Saver:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._timer: Breathing | None = None
        self._wanted: deque[_Wanted] = deque()
        self._backed_up = 0
        self.trouble = self._backup_trouble = ""

    def back_up(self, reason: str, utc: int) -> None:
        """The campaign as it is saved now."""
        self._backed_up = utc
        saved = self._store.saved
        as_read = self._store.file.document
        if sum(map(len, saved.campaign.tables.values())) == 1:  # Only a title.
            return
        if saved.campaign is as_read.contents.campaign and not as_read.contents.incomplete:
            self._want(_Wanted(as_read.contents, as_read.data, reason, utc))
        else:
            self._want(_Wanted(_contents(saved), None, reason, utc))

    def back_up_now_and_then(self, utc: int) -> None:
        if abs(utc - self._backed_up) >= BACKUP_EVERY and not self._wanted:
            self.back_up(IN_PLAY, utc)

    def back_up_edit(self, before: Saved, utc: int) -> None:
        """Both sides of a merge, where the file lacked something; an older copy put back is among those."""
        self._want(_Wanted(_contents(before), None, "before an outside edit", utc))
        edited = self._store.file.document
        if edited.contents.campaign != self._store.saved.campaign:
            self._want(_Wanted(edited.contents, edited.data, "as edited outside", utc))

    def _want(self, wanted: _Wanted) -> None:
        # A script can sweep faster than a disk can follow, and still has undo.
        if len(self._wanted) < MOST_WAITING or wanted.reason == BY_HAND:
            self._wanted.append(wanted)

    def back_up_at_once(self, reason: str, utc: int) -> Backup:
        self.now()
        return self._take(_Wanted(_contents(self._store.saved), None, reason, utc))

    def soon(self) -> None:
        """Call it after a change, and now and then, so that a failed save is tried again."""
        if (self._store.behind or self._wanted) and not (self._timer and self._timer.is_alive()):
            self._timer = Breathing(DELAY, self._save)
            self._timer.start()

    def stand_aside(self) -> None:
        if self._timer:
            self._timer.stand_aside()

    def now(self) -> None:
        self.stop()
        self._save()

    def stop(self, *, wait: bool = True) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.hurry.set()
            if wait:
                self._timer.join()

    def _save(self) -> None:
        store = self._store
        trouble = ""
        try:
            if store.behind:
                store.write()
            store.file.remember()
        except EditedOutside:
            trouble = f"{store.path.name} was changed by another program, and has not been overwritten."
        except Refusal as refusal:
            trouble = refusal.message
        except OSError as error:
            trouble = f"{store.path} can't be written: {why(error)}."
        except Exception as error:
            trouble = unexpected(error, f"saving {store.path.name}")
        self.trouble = trouble
        while self._wanted:
            self._try(self._wanted.popleft())

    def _try(self, wanted: _Wanted) -> None:
        trouble = ""
        try:
            backup = self._take(wanted)
            if wanted.reason == BY_HAND:
                self._store.notices.append(taken(backup))
        except Exception as error:
            trouble = error.message if isinstance(error, Refusal) else unexpected(error, "taking a backup")
            self._backed_up = 0  # The next change tries again.
        if trouble and (wanted.reason == BY_HAND or (trouble != self._backup_trouble and not self.trouble)):
            self._store.notices.append(trouble)
        self._backup_trouble = trouble

    def _take(self, wanted: _Wanted) -> Backup:
        contents = wanted.contents
        data = wanted.data or self._store.file.rendered(Saved(contents.campaign, contents.stamp))
        return self._store.backups.take(data, contents, wanted.reason, wanted.utc, has_been_read=bool(wanted.data))


def taken(backup: Backup) -> str:
    return f"Took backup {backup.number}, and read it back: {backup.path}."


def _contents(saved: Saved) -> Contents:
    return Contents(*saved, saved.stamp.entries)
