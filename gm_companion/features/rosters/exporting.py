"""The cast as a spreadsheet, which imports back equal."""

from collections.abc import Iterable

from gm_companion.campaign.records import Change
from gm_companion.campaign.tables import rosters
from gm_companion.campaign.tables.rosters import RosterMemory
from gm_companion.features.rosters.cells import written
from gm_companion.features.rosters.columns import FIELDS, KEYS_OF, WORKED_OUT
from gm_companion.features.rosters.memory import Recollection, exported_cells, source_name
from gm_companion.features.rosters.shapes import Member
from gm_companion.language.effects import Answer, Export, progress
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.text import counted
from gm_companion.storage.spreadsheets.grid import Value
from gm_companion.storage.spreadsheets.text_tables import text_table_bytes


def roster_rows(cast: list[Member]) -> list[list[Value]]:
    """With the columns of every game that is played; or, for nobody, Lace & Steel's, to be filled in."""
    own = {game: {*keys, WORKED_OUT} for game, keys in KEYS_OF.items()}
    games = {type(member.person.sheet) for member in cast} or {lace.Sheet}
    keys = [key for key in FIELDS if key != "antipathies" and any(key in own[game] for game in games)]
    keys = [key for key in keys if key != WORKED_OUT or (cast and lace.Sheet in games)]
    rows: list[list[Value]] = [[FIELDS[key].title for key in keys]]
    for member in cast:
        theirs = own[type(member.person.sheet)]
        rows.append([written(member, key) if key in theirs else "" for key in keys])
    return rows


def exported(cast: Iterable[Member], memories: Iterable[RosterMemory], file: str) -> Export:
    members = list(cast)
    rows = roster_rows(members)
    if file.lower().endswith(".xlsx"):
        from gm_companion.storage.spreadsheets.workbooks import workbook_bytes

        content = workbook_bytes(rows, lambda done: progress("Writing rows", done, len(rows) - 1))
    else:
        content = text_table_bytes(rows, "\t" if file.lower().endswith(".tsv") else ",")
    what = counted(len(rows) - 1, "character") if rows[1:] else "an empty roster, to fill in,"
    data = {"file": file, "characters": len(members)}
    answer = Answer(f"Wrote {what} to {file}.", data, content)
    return Export(answer, _remembering(members, memories, file))


def _remembering(cast: list[Member], memories: Iterable[RosterMemory], file: str) -> tuple[Change, ...]:
    by_id = {memory.id: memory for memory in memories}
    source = source_name(file)
    changes = []
    for member in cast:
        person = member.person
        before = by_id.get(person.id)
        recollection = Recollection(before or RosterMemory(person.id), type(person.sheet), source)
        after = recollection.after_export(exported_cells(member))
        if after != before:
            changes.append(Change(rosters.TABLE, person.id, before, after))
    return tuple(changes)
