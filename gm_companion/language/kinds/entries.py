"""ENTRY arguments: the timed records that an entry left, if they can be corrected on their own."""

import re
from collections.abc import Iterable
from typing import Any

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.corrected import as_it_stands
from gm_companion.campaign.records import Change, ClockFact, Timer, entered
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.tables.cues import Firing
from gm_companion.campaign.tables.events import Attendance, Completed
from gm_companion.campaign.tables.experience import Award
from gm_companion.campaign.tables.purses import Payment
from gm_companion.language.call import Call
from gm_companion.language.grammar import Argument, Reading
from gm_companion.rules.lace.facts import AnyFact, Depart, Improve, Interposed
from gm_companion.rules.refusal import Offer, Refusal

Dated = AnyFact | ClockFact | Timer | Firing | Payment | Award | Attendance | Completed
TIMED_TABLES = ("facts", "clock", "timers", "firings", "payments", "xp", "attendance", "completed")
# What an entry did in these can stand without its timed records. A table that is in neither list may not.
_INDEPENDENT = ("characters", "duel", "initiative", "alarms", "triage", "roster_memory", "doubts", "scenes")
ENTRY = re.compile(r"e[0-9]{1,9}(\.[0-9]{1,6})?")


def records_of(call: Call, number: int) -> list[Dated]:
    tables = call.campaign.tables
    whole = f"e{number}"
    part = f"{whole}."
    found = [tables[name][key] for name in TIMED_TABLES for key in tables[name] if key == whole or key.startswith(part)]
    reported = [record for record in found if not isinstance(record, Interposed)]
    return sorted(reported, key=lambda record: entered(record.id))


def changes_of(call: Call, number: int) -> list[Change]:
    """Nothing, if the journal doesn't have it."""
    line = call.history.entry(number)
    changes = line.changes() if line else []
    return [change for change in changes if not isinstance(change.after, Interposed)]


class Entry(Argument):
    """The id of an entry (`e41`), or of one part of it (`e41.2`; the first is `e41.1`), that can be corrected.

    A handler finds what it holds with `timed_records`.
    """

    name = "ENTRY"

    def read(self, reading: Reading) -> Any:
        return Entry.accept(self, reading, reading.words.take()[0].keyword)

    def accept(self, reading: Reading, value: Any) -> Any:
        timed_records(reading.call, value)
        return value

    def spell(self, reading: Reading, value: Any) -> str:
        return str(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"e{line.entry}" for line in reversed(reading.call.history.undoable[-5:])]


def part_id(record: Dated) -> str:
    """The id that names this one record, where `e41` would name its whole entry."""
    entry, part = entered(record.id)
    return f"e{entry}.{part}"


def timed_records(call: Call, entry: str) -> list[Dated]:
    """What still stands of an entry or a part, given its id. It is refused if that can't be corrected on its own."""
    if not ENTRY.fullmatch(entry):
        raise Refusal(f"“{entry}” is not an entry. They look like e41: the Chronicle and `show history` list them.")
    number, part = entered(entry)
    records = records_of(call, number)
    changes = changes_of(call, number)
    if number in call.history.undone:
        raise Refusal(f"e{number} was undone, so it holds nothing timed that still stands.")
    _require_separable(call, number, records, changes)
    # Part of it may be sealed, and correcting only the rest would be half a job.
    made = [change for change in changes if change.before is None and change.table in TIMED_TABLES]
    standing = [as_it_stands(call.campaign, call.history, change) for change in made]
    call.require_within_reach(standing)
    is_whole = "." not in entry
    found = [record for record in records if is_whole or entered(record.id)[1] == part]
    if not found:
        raise _nothing_timed(call, entry, records, changes)
    return found


def _nothing_timed(call: Call, entry: str, records: list[Dated], changes: list[Change]) -> Refusal:
    number, _ = entered(entry)
    if not 0 < number <= call.history.last_entry:
        return Refusal(f"There is no {entry} yet.")
    nothing = f"{entry} holds nothing timed that still stands"
    if call.campaign.seal and not call.history.entry(number):
        return Refusal(f"{nothing}, unless it is sealed in a history that is gone.")
    mended = [change.id for change in changes if change.before and change.table in TIMED_TABLES]
    if mended and not records:
        return Refusal(f"{nothing}. It changed {min(mended, key=entered)}: correct that, or use undo.")
    return Refusal(f"{nothing}.")


def correctable(present: Present, history: History, number: int) -> list[Dated]:
    """For a list of entries to offer its buttons by. What is sealed is given as it was entered."""
    call = Call(present, history)
    try:
        return timed_records(call, f"e{number}")
    except Sealed:
        return [change.after for change in changes_of(call, number) if isinstance(change.after, Dated)]


def _require_separable(call: Call, number: int, records: list[Dated], changes: list[Change]) -> None:
    """Its timed records have to make sense without the rest of it."""
    undoable = call.history.undoable
    is_latest = undoable and undoable[-1].entry == number
    undo = [Offer("Undo it", "undo")] if is_latest else []
    touched = {change.table for change in changes}
    if any(isinstance(record, Depart) for record in records):
        raise Refusal(f"e{number} took someone out of the cast, which only undo can take back.", *undo)
    for event in call.campaign.tables["events"].values():
        for verb, entry in (("started", event.id), ("ended", event.ended_by)):
            if entry and entered(entry)[0] == number:
                raise Refusal(f"e{number} {verb} {event.name}, which only undo can take back.", *undo)
    awards = [record for record in records if isinstance(record, Award)]
    bought = any(isinstance(record, Improve) or getattr(record, "bought", None) for record in records)
    if bought or (awards and "characters" in touched):
        raise Refusal(f"e{number} changed a sheet as well as its XP. Take it back whole, with refund or undo.", *undo)
    others = touched - {*TIMED_TABLES, *_INDEPENDENT}
    if records and others:
        raise Refusal(f"e{number} changed the campaign's {min(others)} too, so only undo can take it back.", *undo)
