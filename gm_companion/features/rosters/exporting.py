"""The cast as a spreadsheet, which imports back equal."""

from collections.abc import Iterable

from gm_companion.campaign.records import Change
from gm_companion.campaign.tables import rosters
from gm_companion.campaign.tables.rosters import RosterMemory
from gm_companion.features.rosters.cells import written
from gm_companion.features.rosters.columns import FIELDS, WORKED_OUT, fields_of
from gm_companion.features.rosters.memory import Recollection, exported_cells, source_name
from gm_companion.features.rosters.shapes import Member
from gm_companion.games.registry import LACE, game_of
from gm_companion.language.effects import Answer, Export, progress
from gm_companion.rules.text import counted
from gm_companion.storage.spreadsheets.books import book_bytes
from gm_companion.storage.spreadsheets.grid import Value


def roster_rows(cast: list[Member]) -> list[list[Value]]:
    """With the columns of every game that is played; or, for nobody, Lace & Steel's, to be filled in."""
    games = {game_of(member.person) for member in cast} or {LACE}
    wanted = {key for game in games for key in fields_of(game)}
    wanted.discard("antipathies")  # They are written among the Ties.
    if any(written(member, WORKED_OUT) for member in cast):
        wanted.add(WORKED_OUT)
    keys = [key for key in FIELDS if key in wanted]
    rows: list[list[Value]] = [[FIELDS[key].title for key in keys]]
    for member in cast:
        theirs = {*fields_of(game_of(member.person)), WORKED_OUT}
        rows.append([written(member, key) if key in theirs else "" for key in keys])
    return rows


def exported(cast: Iterable[Member], memories: Iterable[RosterMemory], file: str) -> Export:
    members = list(cast)
    rows = roster_rows(members)
    content = book_bytes(rows, file, "Roster", lambda done: progress("Writing rows", done, len(members)))
    what = counted(len(members), "character") if members else "an empty roster, to fill in,"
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
        recollection = Recollection(before or RosterMemory(person.id), game_of(person), source)
        after = recollection.after_export(exported_cells(member))
        if after != before:
            changes.append(Change(rosters.TABLE, person.id, before, after))
    return tuple(changes)
