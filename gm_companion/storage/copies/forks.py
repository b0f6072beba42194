"""Where a copy of a campaign left this journal's history, and what each side has done since."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import UNNAMED, Line
from gm_companion.campaign.merge import differences, reconciled
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.storage.backups import Backups
from gm_companion.storage.journal.log import Journal, mark_of, serial_of
from gm_companion.storage.journal.recovery import Saved, beginnings, readable_changes, recover


def has_reached(progress: Mapping[str, str], others: Mapping[str, str]) -> bool:
    """Both give marks by writer."""
    return all(serial_of(progress.get(writer, "")) >= serial_of(mark) for writer, mark in others.items())


def is_old_news(progress: Mapping[str, str], line: Line) -> bool:
    """A copy that has got so far has this line, or all that this line brought in."""
    if line.brings and has_reached(progress, line.brings):
        return True
    return line.by != UNNAMED and has_reached(progress, {line.by: mark_of(line)})


class Fork(NamedTuple):
    last_shared: int  # The journal's line.
    since: list[Line]  # All that the journal has after it.
    news: list[Line]  # Those of them from the first that the copy lacks.


def fork_of(copy: Saved, journal: Journal) -> Fork:
    progress = copy.stamp.written_by
    doubtful = set(_doubtful_writers(progress, journal))
    since: list[Line] = []
    for line in filter(None, map(journal.line, reversed(journal.serials))):
        if line.by in doubtful:
            is_shared = _shows_in(copy.campaign, line)
        else:
            is_shared = has_reached(progress, {line.by: mark_of(line)})
        if is_shared:
            break
        since.append(line)
    since.reverse()
    last_shared = since[0].serial - 1 if since else journal.last_serial
    trusted = {writer: mark for writer, mark in progress.items() if writer not in doubtful}
    news = list(dropwhile(lambda line: line.kind == "aside" or is_old_news(trusted, line), since))
    return Fork(last_shared, since, news)


def _doubtful_writers(progress: Mapping[str, str], journal: Journal) -> Iterator[str]:
    """Those whose name stood for another laptop as well, as `unnamed` stands for any."""
    for writer, mark in progress.items():
        line = journal.line(serial_of(mark))
        if line and mark_of(line) == mark:
            continue
        if writer == UNNAMED or (line and line.by == writer):
            yield writer


def _shows_in(campaign: Campaign, line: Line) -> bool:
    for table, record_id, before, after in readable_changes([line], []):
        found = campaign.tables[table].get(record_id)
        if after is None or found is None or line.kind == "aside":
            continue
        made_then = before is None and type(found) is type(after) and getattr(found, "at", 0) == getattr(after, "at", 1)
        if found == after or made_then:
            return True
    return False


class OurSide(NamedTuple):
    """The file that a copy has replaced, made again from the backups and the journal."""

    at_the_end: Saved
    at_the_fork: Campaign
    hand_edits: list[Change]  # Those that the copy lacks. They are in no journal.


def our_side(copy: Campaign, fork: Fork, journal: Journal, backups: Backups, now: int) -> OurSide | None:
    latest = unedited = None
    for _, document in beginnings(backups, journal, now):
        recovery = recover("", document.contents, journal, "")
        if recovery.journal != "own":
            continue
        latest = latest or recovery.saved
        serial = serial_of(document.contents.stamp.journal)
        if serial <= fork.last_shared and document.contents.stamp.journal:
            unedited = recovery.saved.campaign
        if serial < fork.last_shared:
            break
    if not latest:
        return None
    undoing = [change.reversed() for change in readable_changes(fork.since, [])][::-1]
    edits = differences(unedited or latest.campaign, latest.campaign)
    lacking = [edit for edit in edits if reconciled(copy, [edit]).changes]
    at_the_fork = latest.campaign.applied(undoing)
    title = replace(at_the_fork.title, practice=copy.title.practice)  # The journal alone doesn't say.
    return OurSide(latest, at_the_fork.applied([Change("campaign", "campaign", None, title)]), lacking)


def lacking_from(copy: Campaign, ours: Campaign) -> list[Change]:
    """With no past in common to go by, nothing is taken for removed, and a record that differs will clash."""
    return [change._replace(before=None) for change in differences(copy, ours) if change.after]
