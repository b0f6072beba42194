"""The running order as a spreadsheet, which imports back equal."""

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.cues.links import link_names
from gm_companion.features.cues.running_order import running_order, typed_warning
from gm_companion.language.effects import Answer
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import typed
from gm_companion.storage.spreadsheets.books import book_bytes
from gm_companion.storage.spreadsheets.grid import Value

HEADINGS = ("Day", "Time", "Cue", "After", "Wait", "Place", "Crew", "Notes", "Links", "Command", "Warn")


def cue_rows(present: Present) -> list[list[Value]]:
    """As it was planned, with no delays."""
    return [list(HEADINGS), *(_row(present.campaign, slot.cue) for slot in running_order(present))]


def _row(campaign: Campaign, cue: Cue) -> list[Value]:
    cells = {
        "Cue": cue.name,
        "Place": cue.place,
        "Crew": cue.crew,
        "Notes": cue.notes,
        "Links": "; ".join(link_names(campaign, cue)),
        "Command": cue.command,
        "Warn": typed_warning(cue),
    }
    if cue.watch:
        cells |= {"Day": cue.watch.day.title(), "Time": cue.watch.time}
    elif leader := cues_of(campaign).get(cue.follows or ""):
        cells |= {"After": leader.name, "Wait": typed(cue.seconds) or "0"}
    return [cells.get(heading, "") for heading in HEADINGS]


def exported(rows: list[list[Value]], file: str) -> Answer:
    count = len(rows) - 1
    what = counted(count, "cue") if count else "an empty running order, to fill in,"
    content = book_bytes(rows, file, "Running order", lambda _: None)
    return Answer(f"Wrote {what} to {file}.", {"file": file, "cues": count}, content)
