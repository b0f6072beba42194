"""The running order in a spreadsheet"""

from collections import Counter
from typing import Any

from gm_companion.campaign.queries.cues import cues_of, due_time, firings
from gm_companion.features.cues.importing import cells, exporting
from gm_companion.features.cues.importing.headings import FIELDS, IGNORE, Meaning
from gm_companion.features.cues.importing.matching import Import
from gm_companion.features.cues.importing.reading import Choices, RunningOrder, read_running_order
from gm_companion.features.cues.running_order import timing_words
from gm_companion.features.rosters.arguments import File
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.effects import Fetch, Job
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import Choice, Flag, Option, Text
from gm_companion.language.words import quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed, plain
from gm_companion.storage.spreadsheets.books import Version, version_of
from gm_companion.storage.spreadsheets.grid import letter

_latest_read: dict[object, RunningOrder | Refusal] = {}  # So that a preview at each key reads nothing twice.


class Columns(Argument):
    """`B:name,Who:crew`: headings or letters, each with the field that it holds."""

    name = "COLUMN:FIELD,..."

    def read(self, reading: Reading) -> tuple[Meaning, ...]:
        pairs = [pair.rpartition(":") for pair in reading.words.take()[0].text.split(",")]
        return self.accept(reading, tuple((column.strip(), plain(field)) for column, _, field in pairs))

    def accept(self, reading: Reading, value: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
        for column, field in value:
            if not column or field not in (*FIELDS, IGNORE):
                raise Refusal(f"Give a column and what it holds, as in B:name: {listed([*FIELDS, IGNORE], 'or')}.")
        return tuple(value)

    def spell(self, reading: Reading, value: tuple[Meaning, ...]) -> str:
        return quote(",".join(f"{column}:{field}" for column, field in value))


@command(
    "import cues",
    Text("FILE"),
    Flag("preview"),
    Option("day", Text("DAY")),
    Option("dates", Choice("dmy", "mdy")),
    Option("sheet", Text("NAME")),
    Option("encoding", Text("NAME")),
    Option("columns", Columns()),
    example="import cues plot.csv preview",
    backup_before="an import",
)
def import_cues(
    call: Call,
    file: str,
    preview: int = 0,
    day: str | None = None,
    dates: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    columns: tuple[Meaning, ...] | None = None,
) -> str:
    """Add and update cues from a CSV or xlsx file, matching them by name. `preview` only says what it would do, and a
    bad row stops it all. An empty cell erases nothing. `day` is for rows that give none."""
    version = version_of(file)
    today = call.present.moment.local(call.made).date()
    first_day = cells.read_day(day, today, dates or "") if day else ""
    if first_day is None:
        raise Refusal(f"“{day}” is not a day. Try saturday, 2 or 2027-05-01.")
    arguments = (version.path, Choices(sheet or "", encoding or "", dates or "", first_day, columns or ()), today)
    key = (version, arguments)

    def keep(order: RunningOrder | Refusal) -> None:
        _latest_read.clear()
        _latest_read[key] = order

    order = _latest_read.get(key)
    if order is None:
        call.effect = Fetch(read_running_order, arguments, keep, key)
        return f"Reading {version.path.name}…"
    if isinstance(order, Refusal):
        raise Refusal(f"{version.path.name} can't be imported. {order.message}")
    return _import(call, version, order, bool(preview))


def _import(call: Call, version: Version, order: RunningOrder, preview: bool) -> str:
    worked_on = call.trial() if preview else call
    done = Import(worked_on, order)
    name = version.path.name
    if not done.cues and not done.faults:
        done.faults.append("It has headings, but no cues under them.")
    done.remarks += _worth_knowing(worked_on, done)
    data = _data(worked_on, order, done)
    if done.faults:
        message = f"Nothing is imported from {name}. {sentences(done.faults)}"
        if not preview:
            raise Refusal(message)
        return call.answer(message, data)
    tally = f"{data['added']} new, {data['updated']} updated and {data['unchanged']} unchanged"
    lead = "Would import" if preview else "Imported"
    message = f"{lead} {counted(len(done.cues), 'cue')} from {name}: {tally}. {sentences(done.remarks, 12)}".strip()
    if not preview:
        return call.answer(message, data)
    call.brief = message
    lines = [f"{row['row']}: {row['name']}, {row['when']} ({row['effect']})" for row in data["cues"]]
    return call.answer("\n".join([message, *lines]), data)


def _worth_knowing(call: Call, done: Import) -> list[str]:
    imported = {each.cue.id for each in done.cues}
    coming = [each.cue for each in done.cues if each.cue.id not in firings(call.campaign)]
    times = [(cue, due_time(call.present, cue)) for cue in coming]
    groups = {
        "Already due": [cue for cue, due in times if due and due.until(call.present) <= 0],
        "Waiting for the event to start": [cue for cue, due in times if cue.watch and not due],
        "Holding a command, which never runs by itself": [cue for cue in coming if cue.command],
        "Not in the file, and kept": [cue for cue in cues_of(call.campaign).values() if cue.id not in imported],
    }
    if done.faults:
        return []
    return [f"{title}: {listed([cue.name for cue in cues], most=4)}." for title, cues in groups.items() if cues]


def _data(call: Call, order: RunningOrder, done: Import) -> dict[str, Any]:
    effects = Counter(each.effect for each in done.cues)
    rows = [
        {
            "row": each.where,
            "name": each.cue.name,
            "when": timing_words(call.present, each.cue),
            "effect": each.effect,
            "command": each.cue.command or None,
        }
        for each in done.cues
    ]
    columns = [{"column": letter(each.place), "heading": each.heading, "field": each.field} for each in order.columns]
    return {
        "added": effects["new"],
        "updated": len(rows) - effects["new"] - effects["unchanged"],
        "unchanged": effects["unchanged"],
        "cues": rows,
        "faults": done.faults,
        "remarks": done.remarks,
        "columns": columns,
        "sheets": order.sheets,
        "encoding": order.encoding or None,
    }


@command("export cues", File(".xlsx", ".csv", ".tsv"), example="export cues plot.xlsx")
def export_cues(call: Call, file: str) -> str:
    """Write the running order as it was planned, with all your notes, as a spreadsheet that can be imported again."""
    call.effect = Job(exporting.exported, (exporting.cue_rows(call.present), file), file)
    return f"Writing {counted(len(cues_of(call.campaign)), 'cue')} to {file}…"
