"""Working out the campaign from its file and its journal, after a crash or a hand edit. Nothing here writes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.history import UNNAMED, Line
from gm_companion.campaign.merge import reconciled
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.storage.copies.last_save import writer_name
from gm_companion.storage.copies.progress import furthest
from gm_companion.storage.file.contents import FORMAT, Contents, Stamp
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

    def reserving(self, entries: int) -> "Saved":
        """No entry will be given a number up to this one."""
        return self._replace(stamp=replace(self.stamp, entries=max(self.stamp.entries, entries)))


def last_writer(stamp: Stamp) -> str:
    return next((writer for writer, mark in stamp.written_by.items() if mark == stamp.journal), UNNAMED)


class Recovery(NamedTuple):
    saved: Saved
    # own: the journal is this file's. older: it went on from this file, which was put back.
    # parted: the file has gone on without it, elsewhere. foreign: it is another campaign's, or there is none.
    journal: Literal["own", "older", "parted", "foreign"]
    notices: list[str]
    differs_from_journal: bool = False  # Or it may: the file has been edited by hand.


def _as_saved(file: Contents) -> Saved:
    stamp = replace(file.stamp, format=FORMAT, entries=file.last_entry)
    if stamp.journal and not stamp.written_by:
        stamp = replace(stamp, written_by={UNNAMED: stamp.journal})
    return Saved(file.campaign, stamp)


def is_of(journal: Journal, file: Contents) -> bool:
    """The file is what the journal had come to at one of its lines, but for any hand edit."""
    stamp = _as_saved(file).stamp
    return journal.belongs_to(stamp.id, stamp.journal, last_writer(stamp))


def recover(name: str, file: Contents, journal: Journal, last_saved: str) -> Recovery:
    """For the campaign's own file."""
    heading = journal.heading
    if not file.stamp.id and last_saved == EDITED and heading and heading.name == file.campaign.title.name:
        file = file._replace(stamp=replace(file.stamp, id=heading.campaign))  # The editor opened it before it had one.
    if not is_of(journal, file):
        return _apart_from(journal, name, file)

    mark = file.stamp.journal
    lacking = list(journal.lines(serial_of(mark)))
    # An editor that saves again has the last word on what it saved before.
    earlier_saves = [line for line in lacking if line.edit and line.edit.of == mark]
    to_replay = [line for line in lacking if line not in earlier_saves]
    if serial_of(mark) < serial_of(last_saved):
        lacks_an_edit = bool(reconciled(file.campaign, readable_changes(earlier_saves)).changes)
        if to_replay or lacks_an_edit:
            # No entry's number is used twice, so that the later changes can still be brought back.
            return Recovery(_as_saved(file).reserving(journal.history.last_entry), "older", [])

    saved, _, notices, _ = _played_onto(file, journal, lacking, to_replay)
    if changes_among(to_replay) and (last_saved == EDITED or _written_elsewhere(to_replay, journal)):
        later = counted(changes_among(to_replay), "later change")
        notices.append(f"{name} lacked {later}, which came back from the journal.")
    return Recovery(saved, "own", notices, differs_from_journal=bool(file.edit or earlier_saves))


def _written_elsewhere(lines: Iterable[Line], journal: Journal) -> bool:
    """Then nothing says whether the file was put back on purpose, or has yet to come as the history has."""
    if not journal.heading:
        return False
    here = writer_name(journal.path.parent, journal.heading.key)
    return any(line.by not in (here, UNNAMED) for line in lines)


def _apart_from(journal: Journal, name: str, file: Contents) -> Recovery:
    if journal.heading and file.stamp.id and journal.heading.campaign == file.stamp.id:
        return Recovery(_as_saved(file), "parted", [])
    notices = []
    if journal.size or journal.torn:
        notices.append(f"The history beside {name} belongs to another campaign, so it wasn't used.")
    return Recovery(_as_saved(file), "foreign", notices)


def replayed(backup: Contents, journal: Journal) -> Recovery:
    """An earlier state that `is_of` this journal, with all that the journal has since."""
    lacking = list(journal.lines(serial_of(backup.stamp.journal)))
    return _played_onto(backup, journal, lacking, lacking)


def _played_onto(file: Contents, journal: Journal, lacking: Sequence[Line], to_replay: Sequence[Line]) -> Recovery:
    notices: list[str] = []
    campaign = file.campaign
    if to_replay:
        changes, remarks = reconciled(campaign, readable_changes(to_replay, notices))
        campaign = campaign.applied(changes)
        notices += remarks
    if file.stamp.format == 1:
        campaign = format_1.with_old_notes(campaign, journal.history)
        campaign = format_1.with_broken_weapons(campaign, journal.history)
    saved = _as_saved(file).reserving(journal.history.last_entry)._replace(campaign=campaign)
    for line in lacking:
        saved = saved.after(line, campaign)
    if journal.damaged:
        damage = listed([str(number) for number in journal.damaged])
        notices.append(f"The journal is damaged at line {damage}; the rest was used.")
    return Recovery(saved, "own", notices)


def changes_among(lines: Iterable[Line]) -> int:
    """As a GM would count them."""
    return sum(map(_is_a_change, lines))


def _is_a_change(line: Line) -> bool:
    if line.edit:
        return bytes(line.records) != b"[]"
    return line.kind not in ("aside", "retold")


def readable_changes(lines: Iterable[Line], notices: list[str] | None = None) -> Iterator[Change]:
    """A line that can't be read is left out, and named in `notices`."""
    for line in lines:
        try:
            if line.kind != "retold":
                yield from line.changes()
        except Refusal as refusal:
            what = line.words[:80] or "a note of the app’s own"
            if notices is not None:
                notices.append(f"{refusal.message} It was left out: {what}.")
