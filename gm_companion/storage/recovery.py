"""Working out the campaign from its file and its journal, after a crash or a hand edit. Nothing here writes."""

from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.campaign.merge import rebased
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import counted, listed, plain
from gm_companion.storage.document import Document
from gm_companion.storage.journal import Journal, mark_of, serial_of
from gm_companion.storage.reader import FORMAT, Stamp

# In place of the last save's mark: the file was edited while the app had it, perhaps from an editor's stale copy.
EDITED = "edited"


class Saved(NamedTuple):
    """All that the journal holds, ready to go into the file."""

    campaign: Campaign
    stamp: Stamp

    def after(self, line: Line, campaign: Campaign) -> "Saved":
        entries = max(self.stamp.entries, line.entry)
        return Saved(campaign, replace(self.stamp, journal=mark_of(line), entries=entries, as_of=line.at))


class Recovery(NamedTuple):
    saved: Saved
    lines: list[Line] | None  # Those that are this file's history. None: the journal is not this file's at all.
    clashes: list[str]  # Records on which a hand edit and the journal disagreed. The journal wins.
    fault: str  # What is wrong with the journal, if anything.


def recover(name: str, document: Document, journal: Journal, last_saved: str) -> Recovery:
    stamp = replace(document.stamp, format=FORMAT, entries=document.last_entry)
    if (
        not stamp.id
        and last_saved == EDITED
        and journal.heading
        and journal.heading.name == document.campaign.title.name
    ):
        stamp = replace(stamp, id=journal.heading.campaign)  # The editor opened it before it had been given its id.
    saved = Saved(document.campaign, stamp)
    included = journal.included_in(stamp.id, stamp.journal)
    if included is None:
        foreign = f"The history beside {name} belongs to another campaign or copy, so it wasn't used."
        return Recovery(saved, None, [], foreign if journal.size else "")
    lacking = journal.lines[included:]
    if serial_of(stamp.journal) < serial_of(last_saved):
        later = counted(sum(line.kind != "aside" for line in lacking), "later change")
        return Recovery(saved, journal.lines[:included], [], f"{name} is an older copy: it is open without {later}.")
    clashes: list[str] = []
    if lacking:
        applying, clashing = rebased(saved.campaign, (change for line in lacking for change in line.changes()))
        campaign = saved.campaign.applied(applying)
        twins = _told_apart(campaign, {change.id for change in applying})
        clashes = list(dict.fromkeys(change.id for change in [*clashing, *twins]))
        entries = max(stamp.entries, *(line.entry for line in lacking))
        saved = Saved(campaign, replace(stamp, entries=entries)).after(lacking[-1], campaign.applied(twins))
    damage = listed([str(number) for number in journal.damaged])
    return Recovery(
        saved, journal.lines, clashes, damage and f"The journal is damaged at line {damage}; the rest was used."
    )


def _told_apart(campaign: Campaign, journalled: set[str]) -> list[Change]:
    """Someone added by hand may have the name or number of someone added in the app meanwhile."""
    names, numbers, changes = set(), set(), []
    taken = {character.number for character in campaign.everyone}
    free = (number for number in count(1) if number not in taken)
    for old in sorted(campaign.everyone, key=lambda character: character.id not in journalled):
        new = replace(old, number=next(free)) if old.number in numbers else old
        new = replace(new, name=f"{new.name} ({new.number})") if plain(new.name) in names else new
        names.add(plain(new.name))
        numbers.add(new.number)
        if new != old:
            changes.append(Change("characters", old.id, old, new))
    return changes
