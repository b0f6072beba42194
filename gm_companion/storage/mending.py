"""Making the journal fit to be written to. Whatever is taken out of it is first kept beside it."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.storage.files import create_file, pieces, replace_file, sync_folder, unused_path
from gm_companion.storage.journal import Heading, Journal, framed, serial_of
from gm_companion.storage.recovery import Recovery

LATER = "later changes.log"  # What an older copy lacked, until the GM catches up.


def mend(journal: Journal, recovery: Recovery, heading: Heading, notices: list[str]) -> None:
    """`heading` has the file's id and mark."""
    folder, serial = journal.path.parent, serial_of(heading.since)
    kind, old = recovery.journal, journal.heading
    found = bool(journal.line(serial))
    if kind == "own" and old and not journal.damaged and (found or old.since == heading.since):
        if journal.torn:
            aside = unused_path(folder, "journal set aside", ".log")
            create_file(aside, journal.torn)
            journal.write_end(b"")
            notices.append(
                f"The journal's last line was cut short. That command had not been acknowledged; it is kept as {aside}."
            )
        return
    kept = set_aside(journal) if journal.serials or journal.damaged or journal.torn else None
    lines: Iterable[Line] = () if kind == "foreign" else journal.lines(until=serial if kind == "older" else 10**12)
    if kind == "older":
        replace_file(folder / LATER, map(framed, chain([heading], journal.lines(after=serial))))
    # If the file's own line is lost, the heading stands in for it.
    since = old.since if old and found and kind != "foreign" else heading.since
    journal.rewrite(replace(heading, since=since), lines)
    sync_folder(folder.parent)  # The history folder may be new.
    if kept:
        notices.append(f"The journal as it was is kept as {kept}.")


def set_aside(journal: Journal) -> Path:
    aside = unused_path(journal.path.parent, "journal set aside", ".log")
    with journal.path.open("rb") as file:
        create_file(aside, pieces(file))
    return aside
