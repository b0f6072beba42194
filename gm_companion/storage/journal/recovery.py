"""Working out the campaign from its file and its journal, after a crash or a hand edit. Nothing here writes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import UNNAMED, Line
from gm_companion.campaign.merge import reconciled
from gm_companion.campaign.records import Change, Title
from gm_companion.campaign.state import Campaign
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.storage.backups import Backups
from gm_companion.storage.disk import Unreadable, read_bytes
from gm_companion.storage.file.contents import FORMAT, Contents, Stamp
from gm_companion.storage.file.document import BLANK, Document
from gm_companion.storage.file.reader import default_title
from gm_companion.storage.journal.log import Journal, mark_of, serial_of
from gm_companion.storage.migrations import format_1

# In place of the last save's mark: the file was edited while the app had it, perhaps from an editor's stale copy.
EDITED = "edited"


class Saved(NamedTuple):
    """All that the journal holds, ready to go into the file."""

    campaign: Campaign
    stamp: Stamp

    def after(self, line: Line, campaign: Campaign) -> "Saved":
        mark = mark_of(line)
        stamp = replace(
            self.stamp,
            journal=mark,
            entries=max(self.stamp.entries, line.entry),
            as_of=max(line.at, self.stamp.as_of or line.at),
            written_by=furthest(self.stamp.written_by, line.brings) | {line.by: mark},
        )
        return Saved(campaign, stamp)


def furthest(*progress: Mapping[str, str]) -> dict[str, str]:
    """Each writer's latest mark among these."""
    marks: dict[str, str] = {}
    for each in progress:
        for writer, mark in each.items():
            if serial_of(mark) >= serial_of(marks.get(writer, "")):
                marks[writer] = mark
    return marks


def last_writer(stamp: Stamp) -> str:
    return next((writer for writer, mark in stamp.written_by.items() if mark == stamp.journal), UNNAMED)


class Recovery(NamedTuple):
    saved: Saved
    # own: the journal is this file's. older: it went on from this file, which was put back.
    # parted: the file has gone on without it, elsewhere. foreign: it is another campaign's, or there is none.
    journal: Literal["own", "older", "parted", "foreign"]
    notices: list[str]


def recover(name: str, file: Contents, journal: Journal, last_saved: str) -> Recovery:
    stamp = replace(file.stamp, format=FORMAT, entries=file.last_entry)
    heading = journal.heading
    if stamp.journal and not stamp.written_by:
        stamp = replace(stamp, written_by={UNNAMED: stamp.journal})
    if not stamp.id and last_saved == EDITED and heading and heading.name == file.campaign.title.name:
        stamp = replace(stamp, id=heading.campaign)  # The editor opened it before it had been given its id.
    saved = Saved(file.campaign, stamp)
    if not journal.belongs_to(stamp.id, stamp.journal, last_writer(stamp)):
        if heading and stamp.id and heading.campaign == stamp.id:
            return Recovery(saved, "parted", [])
        foreign = f"The history beside {name} belongs to another campaign, so it wasn't used."
        return Recovery(saved, "foreign", [foreign] if journal.size or journal.torn else [])

    # No entry's number is used twice, so that the later changes can still be brought back to an older copy.
    saved = Saved(file.campaign, replace(stamp, entries=max(stamp.entries, journal.history.last_entry)))
    lacking = list(journal.lines(serial_of(stamp.journal)))
    if lacking and serial_of(stamp.journal) < serial_of(last_saved):
        return Recovery(saved, "older", [])
    notices: list[str] = []
    campaign = file.campaign
    if lacking:
        changes, remarks = reconciled(campaign, readable_changes(lacking, notices))
        campaign = campaign.applied(changes)
        notices += remarks
    if file.stamp.format == 1:
        campaign = format_1.with_old_notes(campaign, journal.history)
        campaign = format_1.with_broken_weapons(campaign, journal.history)
    saved = saved._replace(campaign=campaign)
    for line in lacking:
        saved = saved.after(line, campaign)
    if last_saved == EDITED and changes_among(lacking):
        later = counted(changes_among(lacking), "later change")
        notices.append(f"{name} lacked {later}, which came back from the journal.")
    if journal.damaged:
        damage = listed([str(number) for number in journal.damaged])
        notices.append(f"The journal is damaged at line {damage}; the rest was used.")
    return Recovery(saved, "own", notices)


def changes_among(lines: Iterable[Line]) -> int:
    """As a GM would count them."""
    return sum(line.kind not in ("aside", "retold") for line in lines)


def readable_changes(lines: Iterable[Line], notices: list[str]) -> Iterator[Change]:
    for line in lines:
        try:
            if line.kind != "retold":
                yield from line.changes()
        except Refusal as refusal:
            notices.append(f"{refusal.message} It was left out: {line.words[:80] or 'a note of the app’s own'}.")


def beginnings(backups: Backups, journal: Journal, now: int) -> Iterator[tuple[str, Document]]:
    """Whatever the journal might be played onto, latest first, each with words to name it by."""
    for backup in backups.all():
        with suppress(Unreadable):
            yield str(backup), Document(backup.path.name, read_bytes(backup.path), now, journal.history.last_entry)
    heading = journal.heading
    if heading and not heading.since:  # It began empty, and may have had no backup.
        blank = Campaign.of([Title(default_title(heading.name))])
        data = Document("", BLANK, now).render(blank, Stamp(FORMAT, heading.campaign))
        yield "an empty campaign", Document("", data, now)
