"""Starting again in a new file, history and all: from memory when a disk fails, or from a backup when a file does."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.campaign.state import Campaign
from gm_companion.rules.refusal import Offer
from gm_companion.storage.backups import Backups
from gm_companion.storage.cache import forget
from gm_companion.storage.disk import Unreadable, Unsaved, create_file, require_unused, unused_path, why
from gm_companion.storage.journal.log import Heading, Journal, JournalUnreadable, framed, serial_of
from gm_companion.storage.journal.recovery import Saved, beginnings, recover
from gm_companion.storage.store import JOURNAL, Store, history_of, new_id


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


def _found(path: Path, data: bytes, saved: Saved, lines: Iterable[Line]) -> None:
    """The campaign file comes last, so that it is never there without its history."""
    folder = history_of(path)
    require_unused(path)
    if os.path.lexists(folder / JOURNAL):
        raise Unsaved(f"{folder} holds the history of another campaign. Choose another name.")
    heading = Heading(saved.stamp.id, saved.stamp.journal, saved.campaign.title.name, key=new_id())
    try:
        folder.mkdir(exist_ok=True)
        create_file(folder / JOURNAL, map(framed, chain([heading], lines)))
        create_file(path, data)
    except (OSError, Unsaved) as error:
        forget(folder / JOURNAL)
        with suppress(OSError):
            folder.rmdir()
        raise error if isinstance(error, Unsaved) else Unsaved(f"{path} can't be written: {why(error)}.") from None


def save_elsewhere(store: Store, path: Path, unsaved: Sequence[tuple[Line, Campaign]], now: int) -> bool:
    """Says whether all the history went too; if its drive has gone, only the latest lines can."""
    saved = _with_an_id(store.saved)
    for line, campaign in unsaved:
        saved = saved.after(line, campaign)
    serials = store.own_serials()
    whole = not serials or (os.path.exists(store.journal.path) and store.history.line_at(serials[0]) is not None)
    lines = chain(filter(None, map(store.history.line_at, serials)), (line for line, _ in unsaved))
    _found(path, store.text_for_elsewhere(saved, now), saved, lines)
    return whole


def _with_an_id(saved: Saved) -> Saved:
    """The same one, if it has one: put back in the old file's place, it carries on that history."""
    return saved._replace(stamp=replace(saved.stamp, id=saved.stamp.id or new_id()))


def recover_from_backup(path: Path, now: int) -> tuple[Path, str]:
    """The latest backup that can be read, with all that the journal has since, as a new campaign beside this one."""
    path, folder = Path(os.path.realpath(path)), history_of(path)
    journal = Journal(folder / JOURNAL)
    for origin, document in beginnings(Backups(folder), journal, now):
        saved, kind, remarks = recover(path.name, document.contents, journal, "")
        saved = _with_an_id(saved)
        new = unused_path(path.parent, f"{path.stem} recovered", ".toml")
        _found(new, document.render(*saved), saved, journal.lines() if kind == "own" else ())
        later = serial_of(saved.stamp.journal) > serial_of(document.contents.stamp.journal)
        source = f"{origin}{', and every command since' if later else ''}"
        lacks = f"Edits made by hand since then are only in {path.name}, which has not been touched."
        return new, " ".join([f"{new} was made from {source}.", lacks, *remarks])
    raise Unreadable(f"{path.name} has no backup that can be read in {Backups(folder).folder}.")
