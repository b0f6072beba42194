"""Making the journal fit to be written to. Whatever is taken out of it is first kept beside it."""

from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from gm_companion.storage.disk import create_file, pieces, sync_folder, unused_path
from gm_companion.storage.journal.log import Heading, Journal, serial_of
from gm_companion.storage.opening import Opening


def mend(journal: Journal, opening: Opening, heading: Heading, notices: list[str]) -> None:
    """`heading` has the file's id and mark. It can stop at any step, and be begun again."""
    old = journal.heading
    has_files_line = bool(journal.line(serial_of(heading.since)))
    is_sound = opening.kind == "own" and not journal.damaged
    if is_sound and old and old.key == heading.key and (has_files_line or old.since == heading.since):
        _drop_torn_end(journal, notices)
        for line in opening.added:
            if line.serial > journal.last_serial:
                journal.append(line)
        return
    loses_lines = opening.last_kept < journal.last_serial or journal.damaged or journal.torn
    aside = set_aside(journal) if loses_lines else None
    # Where the file's own line is lost, the new heading stands in for it.
    if old and opening.kind != "foreign" and (has_files_line or opening.kind != "own"):
        heading = replace(old, name=heading.name, key=heading.key)
    journal.rewrite(heading, chain(journal.lines(until=opening.last_kept), opening.added))
    sync_folder(journal.path.parent.parent)  # The history folder may be new.
    if aside and opening.kind != "parted":
        notices.append(f"The journal as it was is kept as {aside}.")


def _drop_torn_end(journal: Journal, notices: list[str]) -> None:
    if journal.torn:
        aside = unused_path(journal.path.parent, "journal set aside", ".log")
        create_file(aside, journal.torn)
        journal.write_end(b"")
        notices.append(
            f"The journal's last line was cut short. That command had not been acknowledged; it is kept as {aside}."
        )


def set_aside(journal: Journal) -> Path:
    aside = unused_path(journal.path.parent, "journal set aside", ".log")
    with journal.path.open("rb") as file:
        create_file(aside, pieces(file))
    return aside
