"""The campaign as this history folder has it, whatever has since been done to the file or put in its place."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from gm_companion.campaign.merge import BOOKKEEPING, differences, reconciled
from gm_companion.campaign.records import Change, Title
from gm_companion.campaign.state import Campaign
from gm_companion.storage.backups import Backups
from gm_companion.storage.copies.last_save import kept_copy
from gm_companion.storage.disk import Unreadable, read_bytes
from gm_companion.storage.file.contents import FORMAT, Stamp, recall_contents, remembered_file
from gm_companion.storage.file.document import BLANK, Document
from gm_companion.storage.file.own_text import OwnText, without
from gm_companion.storage.file.reader import default_title
from gm_companion.storage.journal.log import Journal, serial_of
from gm_companion.storage.journal.recovery import Saved, is_of, replayed

# Nobody edits these by hand, and play changes them all the time.
_OF_PLAY = {*BOOKKEEPING, "events", "initiative", "duels"}


class Beginning(NamedTuple):
    """Something that the journal might be played onto."""

    name: str
    document: Document


def backed_up(journal: Journal, now: int) -> Iterator[Beginning]:
    """Latest first."""
    for backup in Backups(journal.path.parent).all():
        with suppress(Unreadable):
            data = read_bytes(backup.path)
            yield Beginning(str(backup), Document(backup.path.name, data, now, journal.history.last_entry))


def last_saved(journal: Journal, now: int) -> Iterator[Beginning]:
    """One, or none."""
    folder = journal.path.parent
    with suppress(Unreadable):
        data = read_bytes(kept_copy(folder))
        known = recall_contents(remembered_file(folder), data)
        document = Document(kept_copy(folder).name, data, now, journal.history.last_entry, known)
        yield Beginning("the file as it was last saved", document)


def blank(journal: Journal, now: int) -> Iterator[Beginning]:
    """One, if the journal began with nothing."""
    heading = journal.heading
    if heading and not heading.since:
        empty = Campaign.of([Title(default_title(heading.name))])
        data = Document("", BLANK, now).render(empty, Stamp(FORMAT, heading.campaign))
        yield Beginning("an empty campaign", Document("", data, now))


class OurSide(NamedTuple):
    document: Document  # For its comments.
    saved: Saved  # With all of the journal.


def our_side(journal: Journal, now: int) -> OurSide | None:
    for _, document in chain(last_saved(journal, now), backed_up(journal, now), blank(journal, now)):
        if is_of(journal, document.contents):
            return OurSide(document, replayed(document.contents, journal).saved)
    return None


def _backup_from_before(serial: int, journal: Journal, now: int) -> Document | None:
    """The latest that is sure to be from before anything was done to the file as it stood at this line."""
    found = None
    for _, document in backed_up(journal, now):
        its_serial = serial_of(document.contents.stamp.journal)
        if 0 < its_serial <= serial and is_of(journal, document.contents):
            found = document
            if its_serial < serial:
                break
    return found


def own_text_since(serial: int, ours: Document, copy: Document, journal: Journal, now: int) -> OwnText:
    """The comments and keys that the GM has written here since this line, and that the copy lacks."""
    lacking = without(ours.own_text(), copy.own_text())
    earlier = _backup_from_before(serial, journal, now) if lacking else None
    return without(lacking, earlier.own_text()) if earlier else lacking


def edits_in_format_1(serial: int, ours: Campaign, copy: Campaign, journal: Journal, now: int) -> list[Change]:
    """Format 1 put no hand edit in the journal, so only a backup can show those made since this line."""
    earlier = _backup_from_before(serial, journal, now)
    if not earlier:
        return []
    edits = differences(replayed(earlier.contents, journal).saved.campaign, ours)
    return [edit for edit in edits if reconciled(copy, [edit]).changes]


def lacking_from(copy: Campaign, ours: Campaign) -> list[Change]:
    """With no past in common to go by, nothing is taken for removed, and a record that differs will clash."""
    return [change._replace(before=None) for change in differences(copy, ours) if change.after]


def perhaps_edited(copy: Campaign, ours: Campaign) -> Sequence[Change]:
    """The same, for a file that came here edited by hand in ways that nothing could tell."""

    def is_in_doubt(change: Change) -> bool:
        is_timed = hasattr(change.after, "at")
        may_be_sealed_or_void = is_timed and change.id not in copy.tables[change.table]
        return change.table not in _OF_PLAY and not may_be_sealed_or_void

    return list(filter(is_in_doubt, lacking_from(copy, ours)))
