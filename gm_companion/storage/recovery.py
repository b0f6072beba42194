"""Working out the campaign from its file and its journal, after a crash or a hand edit. Nothing here writes."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.campaign.merge import reconciled
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.storage.contents import FORMAT, Contents, Stamp
from gm_companion.storage.journal import Journal, mark_of, serial_of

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
    # own: the journal is this file's. older: it went on from this file, which was put back. foreign: it is another's.
    journal: Literal["own", "older", "foreign"]
    notices: list[str]


def recover(name: str, file: Contents, journal: Journal, last_saved: str) -> Recovery:
    stamp, heading = replace(file.stamp, format=FORMAT, entries=file.last_entry), journal.heading
    if not stamp.id and last_saved == EDITED and heading and heading.name == file.campaign.title.name:
        stamp = replace(stamp, id=heading.campaign)  # The editor opened it before it had been given its id.
    if not journal.belongs_to(stamp.id, stamp.journal):
        foreign = f"The history beside {name} belongs to another campaign or copy, so it wasn't used."
        return Recovery(Saved(file.campaign, stamp), "foreign", [foreign] if journal.size or journal.torn else [])
    # No entry's number is used twice, so that the later changes can still be brought back to an older copy.
    saved = Saved(file.campaign, replace(stamp, entries=max(stamp.entries, journal.history.last_entry)))
    lacking = list(journal.lines(serial_of(stamp.journal)))
    later = counted(sum(line.kind != "aside" for line in lacking), "later change")
    if lacking and serial_of(stamp.journal) < serial_of(last_saved):
        older = f"{name} is an older copy: it is open without {later}. To bring them back, use catch up."
        return Recovery(saved, "older", [older])
    notices: list[str] = []
    if lacking:
        changes, remarks = reconciled(file.campaign, readable_changes(lacking, notices))
        saved = saved.after(lacking[-1], file.campaign.applied(changes))
        notices += remarks
        if last_saved == EDITED and any(line.kind != "aside" for line in lacking):
            notices.append(f"{name} lacked {later}, which came back from the journal.")
    if journal.damaged:
        damage = listed([str(number) for number in journal.damaged])
        notices.append(f"The journal is damaged at line {damage}; the rest was used.")
    return Recovery(saved, "own", notices)


def readable_changes(lines: Iterable[Line], notices: list[str]) -> Iterator[Change]:
    for line in lines:
        try:
            yield from line.changes()
        except Refusal as refusal:
            notices.append(f"{refusal.message} It was left out: {line.words[:80] or 'a note of the app’s own'}.")
