"""Two copies that both went on have given different entries the same numbers. One side's have to move."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_companion.campaign.history import ENTRY_KINDS, Line
from gm_companion.campaign.merge import net, steps_by_record
from gm_companion.campaign.records import Change, Record
from gm_companion.campaign.state import Campaign
from gm_companion.storage.journal.log import mark_of
from gm_companion.storage.journal.recovery import readable_changes

NewNumber = Callable[[int], int]

_ENTRY = re.compile(r"^e([0-9]{1,9})(?=$|[./+])")  # An id, or an alarm's key that starts with one.
_KEYS_THAT_HOLD_ONE = (
    "id",
    "record",
    "wound",
    "event",
    "ended_by",
    "after",
    "after_down",
    "repeats",
    "original",
    "repeat",
    "fact",
    "entries",
    "joined",
    "tabletop",
    "scene",
    "other_scene",
    "timer",
    "cue",
    "follows",
    "keeps",
    "acknowledged",
)
_KEYED_BY_NAME = ("characters", "baselines", "world", "link_names", "pictures", "portraits", "roster_memory", "crew")


def _entry_of(table: str, record_id: str) -> int:
    """0 if the record isn't known by an entry."""
    found = _ENTRY.match(record_id)
    return int(found[1]) if found and table not in _KEYED_BY_NAME else 0


def entries_made_by(lines: Iterable[Line]) -> set[int]:
    """With those that came in from another copy, or from a hand edit."""
    numbers = set()
    for line in lines:
        if line.kind in ENTRY_KINDS:
            numbers.add(line.entry)
        if line.brings or line.edit or (line.kind == "entry" and not line.entry):
            made = [change for change in readable_changes([line]) if change.before is None]
            numbers |= {_entry_of(change.table, change.id) for change in made}
    return numbers - {0}


def net_changes(changes: Iterable[Change]) -> list[Change]:
    """What these come to. A record that has only changed its number on the way has neither come nor gone."""
    totals = [_first_to_last(steps) for steps in steps_by_record(changes).values()]
    numbered = [change for change in totals if _entry_of(change.table, change.id)]
    gone = {_likeness(change.before) for change in numbered if change.before}
    come = {_likeness(change.after) for change in numbered if change.after}
    moved = gone & come

    def unless_moved(record: Record | None) -> Record | None:
        return None if record and _likeness(record) in moved else record

    left = [Change(table, key, unless_moved(before), unless_moved(after)) for table, key, before, after in totals]
    return [change for change in left if change.before != change.after]


def _first_to_last(steps: list[Change]) -> Change:
    """One number may have stood for several records in turn, and those are not to be blended."""
    if _entry_of(steps[0].table, steps[0].id):
        return steps[0]._replace(after=steps[-1].after)
    return net(steps)


def twins(changes: Iterable[Change], copy: Campaign, shared: Campaign) -> dict[int, int]:
    """The entries of these changes that the copy has too, each with its number there.

    Each of the copy's records is the twin of one at most, and none is if both sides have always `shared` it.
    """
    unmatched: dict[bytes, list[str]] = {}
    for table, records in copy.tables.items():
        for key, record in records.items():
            if _entry_of(table, key) and shared.tables[table].get(key) != record:
                unmatched.setdefault(_likeness(record), []).append(key)
    found = {}
    for table, key, before, after in changes:
        record = before or after
        alike = unmatched.get(_likeness(record), []) if record else []
        if alike and _entry_of(table, key):
            twin = key if key in alike else alike[0]
            alike.remove(twin)
            found[_entry_of(table, key)] = _entry_of(table, twin)
    return found


def _likeness(record: Record) -> bytes:
    return msgspec.json.encode(_with_numbers("", msgspec.to_builtins(record), lambda _: 0))


def renumbered(line: Line, numbers: Mapping[int, int]) -> Line:
    def new(entry: int) -> int:
        return numbers.get(entry, entry)

    records = []
    for table, *parts in msgspec.json.decode(line.records):
        if table not in _KEYED_BY_NAME:
            parts = _with_numbers("id", parts, new)
        records.append([table, *parts])
    raw = msgspec.Raw(msgspec.json.encode(records))
    return replace(line, entry=new(line.entry), under=new(line.under), records=raw, first_mark=mark_of(line))


def renumbered_id(table: str, record_id: str, numbers: Mapping[int, int]) -> str:
    if table in _KEYED_BY_NAME:
        return record_id
    return str(_with_numbers("id", record_id, lambda entry: numbers.get(entry, entry)))


def _with_numbers(key: str, value: Any, new: NewNumber) -> Any:
    if isinstance(value, dict):
        return {inner: _with_numbers(inner, item, new) for inner, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_numbers(key, item, new) for item in value]
    if isinstance(value, str) and key in _KEYS_THAT_HOLD_ONE:
        return _ENTRY.sub(lambda found: f"e{new(int(found[1]))}", value)
    return value
