"""All that waits in a history folder for `catch up`."""

import os
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from gm_companion.campaign.history import Line
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.storage.cache import forget
from gm_companion.storage.copies.later import Later, is_a_merge, loose_line
from gm_companion.storage.copies.progress import furthest, has_reached
from gm_companion.storage.copies.renumbering import entries_made_by, net_changes, twins
from gm_companion.storage.disk import read_bytes, replace_file
from gm_companion.storage.file.contents import Stamp
from gm_companion.storage.file.own_text import OwnText
from gm_companion.storage.journal.log import framed, line_of, unframed
from gm_companion.storage.journal.recovery import Saved

WAITING_FILES = {True: "changes to merge.log", False: "later changes.log"}  # By whether they are `parted`.


class _Heading(Struct):
    """The first row of such a file. The others are lines, as in a journal."""

    campaign: str
    base: Line | None = None
    own_text: OwnText = ()


class Waiting(NamedTuple):
    parted: Later
    discarded: Later  # By an older copy. They come back only by a `catch up` of their own.

    @classmethod
    def read(cls, folder: Path, stamp: Stamp) -> "Waiting":
        """Those that a file with this stamp still lacks."""
        return cls(_read(folder, stamp, parted=True), _read(folder, stamp, parted=False))

    def write(self, folder: Path, campaign_id: str) -> None:
        for later in self:
            if later.changes:
                heading = _Heading(campaign_id, later.base, later.own_text)
                replace_file(folder / WAITING_FILES[later.parted], map(framed, chain([heading], later.lines)))

    def forget_what_is_done(self, folder: Path) -> None:
        for later in self:
            if not later.changes:
                forget(folder / WAITING_FILES[later.parted])  # The journal that was set aside has them too.

    @property
    def first(self) -> Later:
        return self.parted if self.parted.changes else self.discarded

    def without_first(self) -> "Waiting":
        if self.parted.changes:
            return self._replace(parted=Later(parted=True))
        return self._replace(discarded=Later())

    @property
    def progress(self) -> dict[str, str]:
        return furthest(self.parted.progress, self.discarded.progress)

    @property
    def entries(self) -> set[int]:
        return entries_made_by(self.parted.lines + self.discarded.lines)

    def fitted_to(self, copy: Saved, shared: Campaign, replaced: Sequence[Change] = ()) -> "Waiting":
        """Under numbers that the copy hasn't used. `replaced` is what it lacks of the past that the two `shared`."""
        # By way of a third copy, one entry may have reached the two sides under two numbers.
        known = twins(replaced, copy.campaign, shared)
        batches = []
        for later in self:
            if any(map(is_a_merge, later.lines)):
                changes = net_changes(later.changes_of_play())
                known |= twins([change for change in changes if not change.before], copy.campaign, shared)
                later = _summed_up(later, changes, known, copy.stamp)
            batches.append(later)
        moving = sorted(Waiting(*batches).entries - known.keys())
        numbers = known | dict(zip(moving, count(copy.stamp.entries + 1), strict=False))
        return Waiting(*(later.renumbered(numbers) for later in batches))


NOTHING_WAITING = Waiting(Later(parted=True), Later())


def _summed_up(later: Later, changes: list[Change], known: dict[int, int], copy: Stamp) -> Later:
    """One line for all the changes, and the rows of those entries that the copy lacks."""
    had = {line.entry for line in later.lines if line.brings and has_reached(copy.written_by, line.brings)}
    rows = [row for row in later.retold(under=0) if row.entry not in known and row.entry not in had]
    latest = max(line.at for line in later.lines)
    return later._replace(lines=(loose_line(changes, latest, later.progress), *rows))


def _read(folder: Path, stamp: Stamp, *, parted: bool) -> Later:
    path = folder / WAITING_FILES[parted]
    if not os.path.exists(path):
        return Later(parted=parted)
    first, *rows = read_bytes(path).splitlines() or [b""]
    heading = unframed(first, _Heading)
    if not heading or heading.campaign != stamp.id:
        return Later(parted=parted)
    lines = tuple(filter(None, map(line_of, rows)))
    return Later(lines, parted, heading.base, heading.own_text).lacking_from(stamp.written_by)
