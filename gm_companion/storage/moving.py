"""`save as` from a sound disk: the new campaign is made on another thread, while the old one goes on taking calls."""

import shutil
from contextlib import suppress
from pathlib import Path

from gm_companion.campaign.history import Line
from gm_companion.storage.disk import Unsaved
from gm_companion.storage.journal.log import index_of
from gm_companion.storage.pictures.folder import copy_pictures, pictures_beside
from gm_companion.storage.rescue import start_history
from gm_companion.storage.store import A_GLANCE, JOURNAL, Store, history_of


class Move:
    """It notes how the old campaign stands. That must be claimed, and have all its calls in the journal."""

    def __init__(self, old: Store, path: Path) -> None:
        old.keep_index()
        self._old = old
        self._path = path
        self._saved = old.saved
        self._history = old.history
        self._serial = old.history.serial
        self._document = old.file.document
        self._waiting = old.waiting
        self._journal = old.journal.bytes_so_far()

    def new_store(self, holder: str, now: int) -> Store:
        """For the other thread: the campaign as it stood, written in its new place and claimed there."""
        document = self._old.file.as_document(self._path.name, self._saved, now)
        start_history(self._path, document.data, self._saved, self._journal, self._waiting)
        index = index_of(history_of(self._path) / JOURNAL)
        with suppress(OSError):  # It only saves reading the journal through.
            index.parent.mkdir(exist_ok=True)
            shutil.copyfile(index_of(self._old.journal.path), index)
        new = Store(self._path, now, document)
        new.claim(holder, now, A_GLANCE)
        self._copy_pictures(new)
        return new

    def lines_since(self, current: Store, new: Store) -> list[Line]:
        """Those that the new store lacks. If more has happened than lines can say, it is let go, and this raises."""
        old = self._old
        serials = range(self._serial + 1, self._history.serial + 1)
        lines = list(filter(None, map(self._history.line_at, serials)))
        is_unedited = old.file.document is self._document and not old.file.is_edited
        is_as_it_was = current is old and is_unedited and old.waiting is self._waiting
        if not is_as_it_was or len(lines) < len(serials) or new.history.serial != self._serial:
            new.release()
            raise Unsaved(
                f"The campaign was edited, merged or moved meanwhile, so you are still in {current.path}. "
                f"{new.path} is only a copy, which lacks that. Ask again, with another name."
            )
        return lines

    def copy_later_pictures(self, new: Store, pictures: object) -> None:
        """`pictures`: the table of them as it is now."""
        if pictures is not self._saved.campaign.tables["pictures"]:
            self._copy_pictures(new)

    def _copy_pictures(self, new: Store) -> None:
        if trouble := copy_pictures(pictures_beside(self._old.folder), pictures_beside(new.folder)):
            new.notices.append(trouble)
