"""Two copies that both went on have given different entries the same numbers. One side's have to move."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_companion.campaign.history import ENTRY_KINDS, Line
from gm_companion.campaign.records import Change, Record
from gm_companion.campaign.state import Campaign
from gm_companion.storage.journal.log import mark_of
from gm_companion.storage.journal.recovery import readable_changes

_ENTRY = re.compile(r"^e([0-9]{1,9})(?=$|[./])")  # An id, or an alarm's key that starts with one.
_KEYS_THAT_HOLD_ONE = (
    "id",
    "wound",
    "event",
    "ended_by",
    "after",
    "after_down",
    "joined",
    "tabletop",
    "keeps",
    "acknowledged",
)
_KEYED_BY_NAME = ("characters", "baselines", "world", "link_names", "clashes", "roster_memory")


def _entry_of(change: Change) -> int:
    """0 if its record isn't known by an entry."""
    found = _ENTRY.match(change.id)
    return int(found[1]) if found and change.table not in _KEYED_BY_NAME else 0


def entries_made_by(lines: Iterable[Line]) -> set[int]:
    """With those that came in from another copy."""
    numbers = set()
    for line in lines:
        if line.kind in ENTRY_KINDS:
            numbers.add(line.entry)
        if line.brings or (line.kind == "entry" and not line.entry):
            numbers |= {_entry_of(change) for change in readable_changes([line], []) if change.before is None}
    return numbers - {0}


def net_changes(lines: Iterable[Line]) -> list[Change]:
    """What these lines come to. A record that has only changed its number on the way has neither come nor gone."""
    net = _net(lines)
    gone = {_likeness(change.before) for change in net if change.before and _entry_of(change)}
    come = {_likeness(change.after) for change in net if change.after and _entry_of(change)}
    moved = gone & come
    changes = []
    for change in net:
        before, after = (None if each and _likeness(each) in moved else each for each in (change.before, change.after))
        if before != after:
            changes.append(change._replace(before=before, after=after))
    return changes


def _net(lines: Iterable[Line]) -> list[Change]:
    net: dict[tuple[str, str], Change] = {}
    for change in readable_changes(lines, []):
        first = net.get((change.table, change.id), change)
        net[change.table, change.id] = change._replace(before=first.before)
    return [change for change in net.values() if change.before != change.after]


def twins(changes: Iterable[Change], campaign: Campaign) -> dict[int, int]:
    """The entries of these changes that the campaign has too, each with its number there."""
    has = (Change(table, key, None, record) for table, all_ in campaign.tables.items() for key, record in all_.items())
    numbers = {_likeness(each.after): _entry_of(each) for each in has if each.after and _entry_of(each)}
    found = {}
    for change in changes:
        record = change.before or change.after
        if record and _entry_of(change) and (number := numbers.get(_likeness(record))):
            found[_entry_of(change)] = number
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


def _with_numbers(key: str, value: Any, new: Callable[[int], int]) -> Any:
    if isinstance(value, dict):
        return {inner: _with_numbers(inner, item, new) for inner, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_numbers(key, item, new) for item in value]
    if isinstance(value, str) and key in _KEYS_THAT_HOLD_ONE:
        return _ENTRY.sub(lambda found: f"e{new(int(found[1]))}", value)
    return value
