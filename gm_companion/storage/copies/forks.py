"""Where a copy of a campaign left this journal's history, and what the journal has that the copy lacks."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile, takewhile
from typing import NamedTuple

from gm_companion.campaign.history import UNNAMED, Line
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.storage.copies.progress import has_line, is_old_news
from gm_companion.storage.journal.log import Journal, mark_of, serial_of
from gm_companion.storage.journal.recovery import Saved, readable_changes


class Fork(NamedTuple):
    last_shared: int  # The journal's line.
    since: list[Line]  # All that the journal has after it.
    news: list[Line]  # Those of them from the first that the copy lacks.


def fork_of(copy: Saved, journal: Journal) -> Fork:
    progress = copy.stamp.written_by
    doubtful = set(_doubtful_writers(progress, journal))

    def is_shared(line: Line) -> bool:
        if line.by in doubtful:
            return any(_proves_sharing(copy.campaign, change) for change in readable_changes([line]))
        return has_line(progress, line)

    def leaves_nothing_to_merge(line: Line) -> bool:
        return line.by in doubtful and all(_is_in(copy.campaign, change) for change in readable_changes([line]))

    latest_first = filter(None, map(journal.line, reversed(journal.serials)))
    unproved = list(takewhile(lambda line: not is_shared(line), latest_first))
    since = list(dropwhile(leaves_nothing_to_merge, reversed(unproved)))
    last_shared = since[0].serial - 1 if since else journal.last_serial
    trusted = {writer: mark for writer, mark in progress.items() if writer not in doubtful}
    return Fork(last_shared, since, news_among(since, trusted))


def news_among(lines: Iterable[Line], progress: Mapping[str, str]) -> list[Line]:
    """From the first that matters to a copy which has got so far."""

    def can_be_done_without(line: Line) -> bool:
        is_bookkeeping = line.kind == "aside" and not line.edit
        return is_bookkeeping or is_old_news(progress, line)

    return list(dropwhile(can_be_done_without, lines))


def _doubtful_writers(progress: Mapping[str, str], journal: Journal) -> Iterator[str]:
    """Those whose name stood for another laptop as well, as `unnamed` stands for any."""
    for writer, mark in progress.items():
        line = journal.line(serial_of(mark))
        if line and mark_of(line) == mark:
            continue
        if writer == UNNAMED or (line and line.by == writer):
            yield writer


def _proves_sharing(copy: Campaign, change: Change) -> bool:
    """Two laptops may well make one change, but not one record with the same id at the same millisecond."""
    made_at = getattr(change.after, "at", None)
    found = copy.tables[change.table].get(change.id)
    if change.before is not None or made_at is None or type(found) is not type(change.after):
        return False
    return bool(getattr(found, "at", None) == made_at)


def _is_in(copy: Campaign, change: Change) -> bool:
    return copy.tables[change.table].get(change.id) == change.after


def undone(campaign: Campaign, lines: Iterable[Line]) -> Campaign:
    """As it was before these, its latest lines."""
    changes = [change.reversed() for change in readable_changes(lines)]
    return Campaign(campaign.tables).applied(changes[::-1])
