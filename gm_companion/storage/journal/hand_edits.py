"""A hand edit becomes a line of the journal when it is taken in, so that the journal has every change there is."""

from itertools import count

from gm_companion.campaign.history import HandEdit, Line, packed
from gm_companion.campaign.merge import differences
from gm_companion.campaign.merging.grading import graded_as_played
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.storage.file.contents import Contents
from gm_companion.storage.journal.recovery import Saved


def taken_in(file: Contents, merged: Saved, journalled: Campaign, now: int) -> tuple[Saved, Line | None]:
    """`merged` is the edited file with the lines that it lacked. The line has no number or writer yet."""
    entry = merged.stamp.entries + 1
    ids = (f"e{entry}.{part}" for part in count(1))
    revisions = graded_as_played(merged.campaign, lambda _: (file.campaign, journalled), now, lambda: next(ids))
    if revisions:
        merged = merged._replace(campaign=merged.campaign.applied(revisions)).reserving(entry)
    changes = differences(journalled, merged.campaign)
    if not changes:
        return merged, None
    checksum = file.edit.checksum if file.edit else ""
    return merged, Line(0, "aside", now, records=packed(changes), edit=HandEdit(file.stamp.journal, checksum))


def as_far_as_it_shows(file: Contents, now: int) -> Line | None:
    """With nothing to compare the file with, only the records that were typed without an id are known to be new."""
    if not file.edit or not file.stamp.id:
        return None
    changes = [Change(table, key, None, file.campaign.tables[table][key]) for table, key in file.edit.added]
    edit = HandEdit(file.stamp.journal, file.edit.checksum, has_more=file.edit.has_more)
    return Line(0, "aside", now, records=packed(changes), edit=edit)
