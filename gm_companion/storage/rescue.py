"""Starting again in a new file, history and all: from memory when a disk fails, or from a backup when a file does."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from gm_companion.campaign.history import Line
from gm_companion.rules.refusal import Offer
from gm_companion.storage.backups import Backups
from gm_companion.storage.cache import forget
from gm_companion.storage.copies.last_save import keep_copy
from gm_companion.storage.copies.our_side import Beginning, backed_up, blank, last_saved
from gm_companion.storage.copies.waiting import NOTHING_WAITING, Waiting
from gm_companion.storage.disk import Unreadable, Unsaved, create_file, require_unused, unused_path, why
from gm_companion.storage.journal.log import Heading, Journal, JournalUnreadable, framed, serial_of
from gm_companion.storage.journal.recovery import Saved, is_of, recover, replayed
from gm_companion.storage.pictures.folder import copy_pictures, pictures_beside
from gm_companion.storage.store import JOURNAL, TRAY, Store, history_of, new_id, with_an_id


class Recoverable(Unreadable):
    """A campaign that won't open, and can be made again from its history."""


def pointing_to_backups(fault: Unreadable, path: Path) -> Unreadable:
    folder = history_of(path)
    if Backups(folder).all():
        where = f"Its backups are in {Backups(folder).folder}."
    elif os.path.exists(folder / JOURNAL) and not isinstance(fault, JournalUnreadable):
        where = f"Its journal is in {folder}."
    else:
        return fault
    return Recoverable(f"{fault.message} {where}", Offer("Recover", f'gm-companion recover "{path}"'))


def _new_journal(saved: Saved, lines: Iterable[Line]) -> Iterable[bytes]:
    heading = Heading(saved.stamp.id, saved.stamp.journal, saved.campaign.title.name, key=new_id())
    return map(framed, chain([heading], lines))


def start_history(path: Path, data: bytes, saved: Saved, journal: Iterable[bytes], waiting: Waiting) -> None:
    """The campaign file comes last, so that it is never there without its history."""
    require_unused(path)
    folder = history_of(path)
    if os.path.lexists(folder / JOURNAL):
        raise Unsaved(f"{folder} holds the history of another campaign. Choose another name.")
    try:
        folder.mkdir(exist_ok=True)
        create_file(folder / JOURNAL, journal)
        waiting.write(folder, saved.stamp.id)
        create_file(path, data)
    except (OSError, Unsaved) as error:
        forget(folder / JOURNAL)
        NOTHING_WAITING.forget_what_is_done(folder)
        with suppress(OSError):
            folder.rmdir()
        if isinstance(error, Unsaved):
            raise
        raise Unsaved(f"{path} can't be written: {why(error)}.") from None
    keep_copy(folder, data)


def save_elsewhere(store: Store, path: Path, saved: Saved, unsaved: Iterable[Line], now: int) -> bool:
    """Says whether all the history went too; if its drive has gone, only the latest lines can."""
    saved = with_an_id(saved)  # The same one, so that in the old file's place it would carry on that history.
    serials = store.own_serials()
    whole = not serials or (os.path.exists(store.journal.path) and store.history.line_at(serials[0]) is not None)
    lines = chain(filter(None, map(store.history.line_at, serials)), unsaved)
    start_history(path, store.file.rendered_at_once(saved, now), saved, _new_journal(saved, lines), store.waiting)
    return whole


def _best_beginning(journal: Journal, now: int) -> Beginning | None:
    """One that the journal goes on from, if there is any. A backup may be of a side that another copy replaced."""
    latest = None
    for beginning in chain(backed_up(journal, now), last_saved(journal, now), blank(journal, now)):
        if is_of(journal, beginning.document.contents):
            return beginning
        latest = latest or beginning
    return latest


def recover_from_backup(path: Path, now: int) -> tuple[Path, str]:
    """The latest backup that can be read, with all that the journal has since, as a new campaign beside this one."""
    folder = history_of(path)
    path = Path(os.path.realpath(path))
    journal = Journal(folder / JOURNAL)
    beginning = _best_beginning(journal, now)
    if not beginning:
        raise Unreadable(f"{path.name} has no backup that can be read in {Backups(folder).folder}.")
    source, document = beginning
    backup = document.contents
    lines: Iterable[Line] = ()
    if is_of(journal, backup):
        recovery = replayed(backup, journal)
        lines = journal.lines()
    else:
        recovery = recover(path.name, backup, journal, "")
    saved = with_an_id(recovery.saved)
    waiting = Waiting.read(folder, saved.stamp)
    new = unused_path(path.parent, f"{path.stem} recovered", ".toml")
    start_history(new, document.render(*saved), saved, _new_journal(saved, lines), waiting)
    with suppress(OSError):  # There may be none.
        shutil.copyfile(folder / TRAY, history_of(new) / TRAY)
    if trouble := copy_pictures(pictures_beside(folder), pictures_beside(history_of(new))):
        recovery.notices.append(trouble)
    if serial_of(saved.stamp.journal) > serial_of(backup.stamp.journal):
        source += ", and every command since"
    lacks = f"Any edit that the app hadn't yet taken in is only in {path.name}, which has not been touched."
    return new, " ".join([f"{new} was made from {source}.", lacks, *recovery.notices])
