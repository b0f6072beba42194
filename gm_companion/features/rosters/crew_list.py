"""A file that lists the crew: their names go on the crew list, and what it says of their safety in their notes."""

from collections.abc import Collection

from gm_companion.features.crew.arguments import FREE, MOST_NAMES
from gm_companion.features.rosters.cells import require_plain
from gm_companion.features.rosters.columns import CREW, SURNAMES
from gm_companion.features.rosters.headings import Layout
from gm_companion.features.rosters.safety_columns import note_in
from gm_companion.features.rosters.shapes import Plan, SafetyAnswer, Step
from gm_companion.language.kinds.arguments import tidy
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.storage.spreadsheets.grid import Row


def with_crew(plan: Plan, layout: Layout, known: Collection[str]) -> Plan:
    """`known`: the names on the crew list already, made plain."""
    if len(layout.rows) > MOST_NAMES:
        raise Refusal(f"It has {len(layout.rows):,} rows, and a list of the crew can have {MOST_NAMES}.")
    steps = []
    safety = []
    first_rows: dict[str, int] = {}
    for row in layout.rows:
        try:
            name = _name_in(row, layout)
            note = note_in(row, layout.columns)
        except Refusal as refusal:
            steps.append(Step(row.number, "bad", "", refusal.message))
            continue
        first_row = first_rows.setdefault(plain(name), row.number)
        if not name:
            steps.append(Step(row.number, "skipped", "", "no name"))
        elif first_row != row.number:  # They may be two people, whose notes mustn't be mixed.
            steps.append(Step(row.number, "bad", name, f"Row {first_row} has this name too."))
        elif plain(name) in known:
            steps.append(Step(row.number, "same", name, ""))
        else:
            steps.append(Step(row.number, "new", name, "joins the crew"))
        if name and note:
            safety.append(SafetyAnswer(row.number, name, "", note))
    return plan._replace(steps=tuple(steps), safety=tuple(safety))


def _name_in(row: Row, layout: Layout) -> str:
    places = [column.place for column in layout.columns if column.key == CREW]
    places += [column.place for column in layout.columns if column.key in SURNAMES]
    parts = [row.cells[place] for place in places if place in row.cells]
    for part in parts:
        require_plain("player", part)
    if not parts:
        return ""
    name = tidy(" ".join(parts))
    if plain(name) == FREE:
        raise Refusal(f"“{FREE}” stands for whoever has no part, so it can't be a name.")
    return name
