"""One record, to and from the keys and values of the file. Reading forgives spelling, and never guesses at meaning."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, Literal, get_args, get_origin

import msgspec

from gm_companion.campaign.moment import to_local, to_milliseconds
from gm_companion.campaign.records import Anyone, AnySheet, Person, Record, Rule
from gm_companion.campaign.tables.table import Table
from gm_companion.rules.house import house_rule
from gm_companion.rules.lace.figures import Figures
from gm_companion.rules.lace.sheet import Sheet, parse_race
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, plain
from gm_companion.rules.time_grades import require_grade
from gm_companion.storage.file.secrecy import SECRECY_KEYS, means_secret, slips_among
from gm_companion.world.lore import Lore

GMS_OWN = "my_"  # No key or table of ours will ever start so.
PLAYED_AS = "played_as"  # Kept beside a sheet that has a past, so that a hand edit can be told from it.
_INSTANTS = {"at", "until", "utc", "as_of"}
_OTHER_SPELLINGS = {"magical_aptitude": "magic", "armor": "armour"}
_OTHER_SPELLINGS |= {f"max_{pool}": pool for pool in ("hp", "drive", "fatigue")}
_NAMED_ONCE = ("abilities", "ties", "traits", "skills", "gifts", "faults")
_OWN = frozenset(Person.__struct_fields__) - {"sheet"}
_TYPE_WORDS = {
    "`int | null`": "a whole number",
    "`str | null`": "text",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`float | null`": "a number",
    "`float`": "a fraction",
    "`array`": "a list",
    "`object`": "a table",
    "Invalid enum value": "Unknown value",
    "Object missing required field": "Missing the key",
    ">=": "of at least",
    "<=": "of at most",
}


class BadValue(Exception):
    """A key whose value can't be read. Whoever catches it knows the line."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(reason)
        self.key = key
        self.reason = reason


@lru_cache(maxsize=4096)
def key_of(spelling: str) -> str:
    key = re.sub("[ -]", "_", plain(spelling))
    return _OTHER_SPELLINGS.get(key, key)


@cache
def key_types(kind: Any) -> dict[str, Any]:
    """By key. A sheet's include those of whoever has it, since the file gives them side by side."""
    types = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    if tag := kind.__struct_config__.tag_field:
        types[tag] = Literal["word"]
    if issubclass(kind, AnySheet):
        types |= {key: each for key, each in key_types(Person).items() if key in _OWN}
    if kind is Sheet:
        types[PLAYED_AS] = Figures
    return types


def known_keys(kind: Any) -> frozenset[str]:
    return frozenset(key_types(kind))


@cache
def _tagged(table: Table) -> tuple[str, dict[str, Any]]:
    """The key that tells its kinds of record apart, if there are several; and those kinds, by that key's value."""
    kinds = get_args(AnySheet) if table.type is Anyone else table.kinds
    by_tag = {each.__struct_config__.tag or "": each for each in kinds}
    return kinds[0].__struct_config__.tag_field or "", by_tag


def kind_of(table: Table, raw: dict[str, Any]) -> Any:
    """Which of the table's kinds of record this is; for a character, which game's sheet."""
    tag_key, kinds = _tagged(table)
    if not tag_key:
        return table.kinds[0]
    tag = next((plain(str(value)) for key, value in raw.items() if key_of(key) == tag_key), "")
    if not tag and table.type is Anyone:
        return Sheet
    if tag in kinds:
        return kinds[tag]
    fault = f"“{tag}” is unknown." if tag else "It is missing."
    hint = did_you_mean(tag, kinds) or f" It can be {listed(list(kinds), 'or', most=30)}."
    raise BadValue(tag_key, fault + hint)


def secrecy_slips(raw: dict[str, Any], kind: Any) -> dict[str, str]:
    """Its keys that can only have meant `hidden` or `secret`, each with the one that it meant."""
    types = key_types(kind)
    if raw.keys() <= types.keys():
        return {}
    unknown = {spelling: value for spelling, value in raw.items() if key_of(spelling) not in types}
    return {slip: key for key in SECRECY_KEYS if key in types for slip in slips_among(unknown)}


def normalised(raw: dict[str, Any], kind: Any, *, nested: bool = False) -> dict[str, Any]:
    """The keys that we know, spelled our way."""
    values: dict[str, Any] = {}
    types = key_types(kind)
    for spelling, value in raw.items():
        key = key_of(spelling)
        if key in values:
            raise BadValue(key, "It is given twice, spelled two ways.")
        if key in types:
            values[key] = value if nested and type(value) is int else _normal(key, kind, value)
    for key in secrecy_slips(raw, kind).values():
        values[key] = True
    return values


def checked_value(kind: Any, key: str, raw_value: Any) -> Any:
    """One key by itself."""
    try:
        value = _convert(_normal(key, kind, raw_value), key_types(kind)[key])
    except BadValue as bad:
        raise BadValue(key, bad.reason) from None
    _require_named_once(key, value)
    return value


def _normal(key: str, kind: Any, value: Any) -> Any:
    try:
        return _instant(value) if key in _INSTANTS else _value(key, key_types(kind)[key], value)
    except Refusal as refusal:
        raise BadValue(key, refusal.message) from None
    except BadValue as inner:
        raise BadValue(key, f"{inner.key}: {inner.reason}") from None


@cache
def _core(kind: Any) -> Any:
    """Without its limits, its option of None, or the tuple around it."""
    while get_origin(kind) not in (None, Literal, dict):
        kind = get_args(kind)[0]
    return kind


@cache
def _structs(kind: Any) -> tuple[Any, ...]:
    if hasattr(kind, "__struct_fields__"):
        return (kind,)
    if get_origin(kind) is dict:
        return ()
    return tuple(found for each in get_args(kind) for found in _structs(each))


def struct_for(kind: Any, raw: dict[str, Any]) -> Any:
    """Which struct a table inside a record stands for, if any."""
    structs = _structs(kind)
    for struct in structs:
        config = struct.__struct_config__
        if raw.get(config.tag_field) == config.tag:
            return struct
    return structs[0] if structs else None


def _value(key: str, kind: Any, value: Any) -> Any:
    if isinstance(value, list):
        return [_value(key, kind, item) for item in value]
    if isinstance(value, dict):
        struct = struct_for(kind, value)
        if struct is Sheet:  # As for a character, the game may be left out.
            return {"game": "lace", **normalised(value, struct, nested=True)}
        return normalised(value, struct, nested=True) if struct else value
    if key == "value" and isinstance(value, int):
        return str(value)
    if not isinstance(value, str):
        return value
    core = _core(kind)
    if key == "race" and get_origin(core) is Literal:
        return parse_race(value)
    if core is bool and key in SECRECY_KEYS and means_secret(value):
        return True
    if core is bool:
        return {"yes": True, "no": False}.get(plain(value), plain(value))
    if get_origin(core) is Literal:
        return re.sub("[ _]", "-", plain(value))
    return value.strip()


def _instant(value: Any) -> int:
    when = value
    if isinstance(value, str) and ":" in value:
        with suppress(ValueError):
            when = datetime.fromisoformat(value)
    if not isinstance(when, datetime) or not 1950 <= when.year <= 9000:
        raise Refusal(f"Expected a date and time such as 2027-05-01 14:03:00, got {value}.")
    return to_milliseconds(when)


def converted(values: dict[str, Any], kind: Any) -> Any:
    if issubclass(kind, AnySheet):
        sheet = {key: value for key, value in values.items() if key not in _OWN}
        values = {key: values[key] for key in _OWN & values.keys()} | {"sheet": sheet}
        kind = Person[kind]
    record = _convert(values, kind)
    _check(record)
    return record


def require_past(values: dict[str, Any], latest: int) -> None:
    for key in ("at", "until"):
        if values.get(key, 0) > latest:
            raise BadValue(key, "That time is still to come.")


def _convert(value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at `$.")
        for jargon, words in _TYPE_WORDS.items():
            reason = reason.replace(jargon, words)
        parts = re.findall("[a-z_]+", path.removeprefix("sheet.")) or [""]
        reason = re.sub(" matching regex.*", " such as e41", reason)
        raise BadValue(parts[0], "".join(f"{part}: " for part in parts[1:]) + f"{reason}.") from None


def _require_named_once(key: str, items: Any) -> None:
    if key in _NAMED_ONCE and isinstance(items, tuple):
        names = Counter(plain(getattr(each, "name", each)) for each in items)
        twice = sorted(name for name, count in names.items() if count > 1)
        if twice:
            raise BadValue(key, f"{listed(twice)} is listed twice.")


def _check(record: Any) -> None:
    key = "name"
    try:
        if isinstance(record, Rule):
            rule = house_rule(record.name)
            key = "value"
            rule.read(record.value)
        elif isinstance(record, Lore):
            if fault := record.fault():
                raise BadValue(*fault)
        elif isinstance(record, Person):
            if not plain(record.name) or record.name.isdecimal():
                raise Refusal("A name can't be blank or only digits.")
            key = "abilities"
            for ability in getattr(record.sheet, "abilities", ()):
                require_grade(ability.seconds)
            for key in _NAMED_ONCE:
                _require_named_once(key, getattr(record.sheet, key, ()))
    except Refusal as refusal:
        raise BadValue(key, refusal.message) from None


def misspellings(raw: dict[str, Any], kind: Any, also: frozenset[str] = frozenset()) -> Iterator[tuple[str, str]]:
    """Keys that we don't know are kept and ignored, but one that is nearly ours was probably meant to count."""
    types = key_types(kind)
    slips = secrecy_slips(raw, kind)
    for spelling, value in raw.items():
        key = key_of(spelling)
        if key in types:
            for inner, struct in inner_records(value, types[key]):
                yield from ((key, hint) for _, hint in misspellings(inner, struct))
        elif spelling in slips:
            yield key, f"“{spelling}” is taken as {slips[spelling]} = true."
        elif key not in also and not key.startswith(GMS_OWN):
            unused = sorted({*types, *also} - set(map(key_of, raw)))
            if hint := did_you_mean(key, unused, 0.7):
                yield key, f"“{spelling}” is ignored.{hint}"


def inner_records(value: Any, value_type: Any) -> Iterator[tuple[dict[str, Any], Any]]:
    """The tables in a value that stand for structs, each with its struct."""
    items = value if isinstance(value, list) else [value]
    if _structs(value_type):
        yield from ((item, struct_for(value_type, item)) for item in items if isinstance(item, dict))


def flattened(record: Record | msgspec.Struct) -> dict[str, Any]:
    """A record's keys as the file has them. Times are written as a watch here showed them, with the offset."""
    values: dict[str, Any] = msgspec.to_builtins(record)
    sheet = values.pop("sheet", {})
    values |= {key: value for key, value in sheet.items() if (key, value) != ("game", "lace")}
    given = {key: value for key, value in values.items() if value is not None}
    return given | {key: to_local(given[key]) for key in _INSTANTS & given.keys()}


def own_keys(raw: dict[str, Any], kind: Any) -> dict[str, Any]:
    """Those that are the GM's and not ours, as they were spelled."""
    types = key_types(kind)
    slips = secrecy_slips(raw, kind)
    return {
        spelling: value for spelling, value in raw.items() if key_of(spelling) not in types and spelling not in slips
    }


def with_inner_own_keys(values: dict[str, Any], raw: dict[str, Any], kind: Any) -> dict[str, Any]:
    """Our values as they must be written into a record that read as `raw`, so that nothing of the GM's is lost."""
    types = key_types(kind)
    old = {key_of(spelling): value for spelling, value in raw.items()}
    return {key: _carried_over(value, old.get(key), types.get(key)) for key, value in values.items()}


def _carried_over(new: Any, old: Any, kind: Any) -> Any:
    """A list or a table is rewritten whole, so the GM's keys inside it are put back: by name, or else by position."""
    if not _structs(kind):
        return new
    if isinstance(new, dict) and isinstance(old, dict):
        struct = struct_for(kind, new)
        return with_inner_own_keys(new, old, struct) | own_keys(old, struct)
    if isinstance(new, list | tuple) and isinstance(old, list):
        known = {_label(item, kind) or position: item for position, item in enumerate(old)}
        return [
            _carried_over(item, known.get(_label(item, kind) or position), kind) for position, item in enumerate(new)
        ]
    return new


def _label(item: Any, kind: Any) -> str:
    """What tells an item of a list from the others, if anything does."""
    if not isinstance(item, dict):
        return ""
    values = {key_of(spelling): value for spelling, value in item.items()}
    for key in ("name", "who", "id"):
        if key in values and key in key_types(_structs(kind)[0]):
            return plain(str(values[key]))
    return ""


def describe(table: Table, raw: dict[str, Any]) -> str:
    """Enough to find a record by."""
    values = {key_of(spelling): value for spelling, value in raw.items()}
    label = values.get("name", values.get("id"))
    return str(label) if label and not table.single else table.name
