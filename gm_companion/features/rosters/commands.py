"""Rosters"""

import os
from functools import partial

from gm_companion.campaign.records import Anyone
from gm_companion.features.rosters import exporting, fetching, importing, safety_columns
from gm_companion.features.rosters.arguments import (
    CELL_ROW_OR_COLUMN,
    GAME,
    ROW,
    Chosen,
    File,
    Meaning,
    Meanings,
    Places,
    Renames,
)
from gm_companion.features.rosters.fetching import planned
from gm_companion.features.rosters.shapes import ALL, CLASHES, Choices
from gm_companion.features.safety.notes import all_or_refuse
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Fetch, Gathered, Job
from gm_companion.language.kinds.arguments import Clause, Flag, Number, Option, Text
from gm_companion.rules.text import counted
from gm_companion.storage.spreadsheets.grid import LAST_ROW


@command(
    "import",
    Text("FILE"),
    Flag("preview"),
    Flag("clear"),
    Renames(),
    Places("new", "ROWS", ROW, ALL),
    Places("keep", "CELLS", CELL_ROW_OR_COLUMN, CLASHES, ALL),
    Places("take", "CELLS", CELL_ROW_OR_COLUMN, CLASHES, ALL),
    Option("encoding", Text("NAME")),
    Option("sheet", Text("NAME")),
    Option("header", Number("ROW", 0, LAST_ROW)),
    GAME,
    Meanings(),
    also="import roster",
    example='import bookings.csv preview "Worked Out"=ignore',
    backup_before="an import",
)
def import_roster(
    call: Call,
    file: str,
    preview: int = 0,
    clear: int = 0,
    renames: tuple[str, ...] = (),
    new: tuple[str, ...] = (),
    keep: tuple[str, ...] = (),
    take: tuple[str, ...] = (),
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    game: str | None = None,
    meanings: tuple[Meaning, ...] = (),
) -> str:
    """Add and update characters from a CSV or xlsx file. `preview` only says what it would do, and nothing is imported
    if any row is faulty. Only cells that have changed since the last import count. If the app's value has changed too,
    choose with `keep` (the app's) or `take` (the file's). Nobody is renamed without `renames`, and an empty cell erases
    only with `clear`. COLUMN is a heading or a letter, and FIELD may be ignore."""
    choices = Choices(
        sheet=sheet or "",
        header=header,
        game=game or "",
        clear=bool(clear),
        columns=meanings,
        encoding=encoding or "",
        renames=renames,
        new=new,
        keep=keep,
        take=take,
    )
    plan = planned(call.campaign, file, choices)
    name = os.path.basename(os.path.abspath(os.path.expanduser(file)))
    if isinstance(plan, Fetch):
        call.effect = plan
        return f"Reading {name}…"

    return importing.run(call, name, plan, bool(preview))


@command("export roster", File(".xlsx", ".csv", ".tsv"), Clause("for", Chosen()), example="export roster cast.xlsx")
def export_roster(call: Call, file: str, chosen: list[Anyone] | None = None) -> str:
    """Write the cast, with your notes, as a spreadsheet that can be imported again. WHO may be all, players, npcs or
    present."""
    people = chosen or call.campaign.everyone
    cast = Gathered(partial(fetching.members, call.campaign, people))
    arguments = (cast, fetching.memories(call.campaign), file)
    may_replace_their_source = bool(call.before.safety.all)
    call.effect = Job(exporting.exported, arguments, file, is_personal=may_replace_their_source)
    return f"Writing {counted(len(people), 'character')} to {file}…"


@command("export safety", File(".xlsx", ".csv", ".tsv"), example="export safety notes.csv")
def export_safety(call: Call, file: str) -> str:
    """Write the players' safety notes as a spreadsheet, to import on another laptop. No other export holds them."""
    rows = safety_columns.safety_rows(call.campaign, all_or_refuse(call.before.safety))
    call.effect = Job(safety_columns.exported, (rows, file), file, is_personal=True)
    return f"Writing the safety notes to {file}…"
