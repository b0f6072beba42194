"""Which keys and tables of a format 1 file have to be renamed, since in format 2 a name of ours is always ours."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gm_companion.campaign.records import TABLES, Title, address
from gm_companion.campaign.tables.table import Table
from gm_companion.storage.file.codec import (
    GMS_OWN,
    BadValue,
    checked_value,
    converted,
    key_of,
    key_types,
    kind_of,
    known_keys,
    normalised,
    require_past,
    struct_for,
)
from gm_companion.storage.file.contents import Stamp
from gm_companion.storage.migrations import format_1_keys as old
from gm_companion.storage.migrations.key_spans import KeyPath

UNREAD = "unread_"  # For a block that has the look of ours, and a slip in it.
_OURS = "app_"


class Rename(NamedTuple):
    path: KeyPath
    new: str
    fault: str = ""  # Why it isn't the app's, if it might have been.
    faulty_key: str = ""  # In a block, as it is spelled there.


def renames(data: dict[str, Any], now: int) -> Iterator[Rename]:
    latest = _latest_time(data, now)
    ours_now = known_keys(Title) | known_keys(Stamp) | TABLES.keys() - {"campaign"}
    addresses: set[tuple[str, str]] = set()
    for spelling, value in data.items():
        name = key_of(spelling)
        if name in old.TABLES:
            for path, raw in _records(TABLES[name], spelling, value):
                with suppress(BadValue):  # The reader will name it.
                    kind = kind_of(TABLES[name], raw)
                    yield from _in_record(raw, kind, _place(TABLES[name], kind), path)
        elif _unprefixed(name) in old.TABLES_IF_THEY_READ:
            yield from _in_later_table(data, spelling, latest, addresses)
        elif name in ours_now and name not in old.KEYS["campaign"].split():
            yield Rename((spelling,), _unused(GMS_OWN + name, data))


def _latest_time(data: dict[str, Any], now: int) -> int:
    try:
        return max(now, int(checked_value(Stamp, "as_of", data.get("as_of"))))
    except BadValue:
        return now


def _unprefixed(name: str) -> str:
    while name.startswith(_OURS):
        name = name.removeprefix(_OURS)
    return name


def _unused(name: str, beside: dict[str, Any]) -> str:
    return next(each for each in (name, *(f"{name}_{n}" for n in range(2, len(beside) + 2))) if each not in beside)


def _place(table: Table, kind: Any) -> str:
    tag = kind.__struct_config__.tag
    return f"{table.name}:{tag}" if tag else table.name


def _records(table: Table, spelling: str, value: Any) -> list[tuple[KeyPath, dict[str, Any]]]:
    """None at all, unless it has the shape of that table."""
    if table.single:
        return [((spelling,), value)] if isinstance(value, dict) else []
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return [((spelling, position), item) for position, item in enumerate(value)]
    return []


def _in_later_table(
    data: dict[str, Any], spelling: str, latest: int, addresses: set[tuple[str, str]]
) -> Iterator[Rename]:
    name = key_of(spelling)
    table = TABLES[_unprefixed(name)]
    records = _records(table, spelling, data[spelling])
    theirs = _unused(GMS_OWN + name, data)
    if not records and name == table.name:
        yield Rename((spelling,), theirs)
    for path, raw in records:
        inside = list(_in_record(raw, table.kinds[0], table.name, path))
        try:
            _require_ours(table, _renamed(raw, path, inside), latest, addresses)
        except BadValue as bad:
            has_our_keys = raw and set(map(key_of, raw)) <= set(old.KEYS[table.name].split())
            was_saved_by_us = str(raw.get("id", "")).startswith("e")
            new = _unused(UNREAD + table.name, data) if has_our_keys or was_saved_by_us else theirs
            if name == table.name or new != theirs:
                faulty_key = next((each for each in raw if key_of(each) == bad.key), "")
                yield Rename(path, new, f"{bad.key}: {bad.reason}".removeprefix(": "), faulty_key)
        else:
            yield from inside
            if name != table.name:
                yield Rename(path, table.name)


def _renamed(value: Any, path: KeyPath, changes: list[Rename]) -> Any:
    if not changes:
        return value
    if isinstance(value, list):
        return [_renamed(item, (*path, position), changes) for position, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    names = {change.path: change.new for change in changes}
    return {names.get((*path, key), key): _renamed(item, (*path, key), changes) for key, item in value.items()}


def _require_ours(table: Table, raw: dict[str, Any], latest: int, addresses: set[tuple[str, str]]) -> None:
    """As format 1 judged it."""
    kind = table.kinds[0]
    values = normalised(raw, kind)
    if raw and not values:
        raise BadValue("", "It has none of the app's keys.")
    own_keys = [spelling for spelling in raw if key_of(spelling) not in values]
    if "at" in values and "id" not in values and not table.single and own_keys:
        raise BadValue("", f"It has no id, and a key that the app's don't have: {own_keys[0]}.")
    record = converted({"id": "e0"} | values, kind)
    require_past(values, latest)
    if table.single or "id" in values:
        if address(record) in addresses:
            raise BadValue("id", "Another record has that id.")
        addresses.add(address(record))


def _in_record(raw: dict[str, Any], kind: Any, place: str, path: KeyPath) -> Iterator[Rename]:
    if place not in old.KEYS:
        return
    certain = old.KEYS[place].split()
    if_they_read = old.KEYS_IF_THEY_READ.get(place, "").split()
    for spelling, value in raw.items():
        name = key_of(spelling)
        key = _unprefixed(name) if _unprefixed(name) in if_they_read else name
        if key not in key_types(kind):
            continue
        here = (*path, spelling)
        inside = list(_in_value(value, key_types(kind)[key], f"{place}.{key}", here))
        if key in certain:
            yield from inside
        elif key in if_they_read and spelling == _our_spelling(raw, kind, key):
            yield from inside
            if name != key:
                yield Rename(here, key)
        elif name == key:
            fault = _fault(kind, key, value) if key in if_they_read else ""
            yield Rename(here, _unused(GMS_OWN + "_".join(spelling.split()), raw), fault)


def _in_value(value: Any, value_type: Any, place: str, path: KeyPath) -> Iterator[Rename]:
    if isinstance(value, list):
        for position, item in enumerate(value):
            yield from _in_value(item, value_type, place, (*path, position))
    elif isinstance(value, dict):
        struct = struct_for(value_type, value)
        if struct:
            yield from _in_record(value, struct, place, path)


def _our_spelling(raw: dict[str, Any], kind: Any, key: str) -> str | None:
    """The one with the most prefixes that is given just once, and reads."""
    spellings = [spelling for spelling in raw if _unprefixed(key_of(spelling)) == key]
    names = [key_of(spelling) for spelling in spellings]
    sound = [each for each in spellings if names.count(key_of(each)) == 1 and not _fault(kind, key, raw[each])]
    return max(sound, key=len, default=None)


def _fault(kind: Any, key: str, value: Any) -> str:
    try:
        checked_value(kind, key, value)
    except BadValue as bad:
        return bad.reason
    return ""
