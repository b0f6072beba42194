"""One record, to and from the keys and values of the file. Reading forgives spelling, and never guesses at meaning."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, Literal, get_args, get_origin

import msgspec

from gm_companion.campaign.moment import to_local, to_milliseconds
from gm_companion.campaign.records import Anyone, AnySheet, Person, Record, Rule
from gm_companion.campaign.table import Table
from gm_companion.rules.house import house_rule
from gm_companion.rules.lace.sheet import parse_race
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, plain
from gm_companion.rules.time_grades import require_grade

_INSTANTS = {"at", "until", "utc", "as_of"}
_OTHER_SPELLINGS = {"magical_aptitude": "magic", "armor": "armour"}
_OTHER_SPELLINGS |= {f"max_{pool}": pool for pool in ("hp", "drive", "fatigue")}
_OWN = frozenset(Person.__struct_fields__) - {"sheet"}
_TYPE_WORDS = {
    "`int | null`": "a whole number",
    "`str | null`": "text",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`float`": "a fraction",
    "`array`": "a list",
    "`object`": "a table",
    "Invalid enum value": "Unknown value",
    "Object missing required field": "Missing the key",
    ">=": "of at least",
    "<=": "of at most",
}


class BadValue(Exception):
    def __init__(self, key: str, reason: str) -> None:
        super().__init__(reason)
        self.key, self.reason = key, reason


@lru_cache(maxsize=4096)
def key_of(spelling: str) -> str:
    key = re.sub("[ -]", "_", plain(spelling))
    return _OTHER_SPELLINGS.get(key, key)


@cache
def _types(kind: Any) -> dict[str, Any]:
    """By key. A sheet's include those of whoever has it, since the file gives them side by side."""
    types = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    if tag := kind.__struct_config__.tag_field:
        types[tag] = Literal["word"]
    if issubclass(kind, AnySheet):
        types |= {key: each for key, each in _types(Person).items() if key in _OWN}
    return types


def known_keys(kind: Any) -> frozenset[str]:
    return frozenset(_types(kind))


@cache
def _tagged(table: Table) -> tuple[str, dict[str, Any]]:
    kinds = get_args(AnySheet) if table.type is Anyone else table.kinds
    return kinds[0].__struct_config__.tag_field or "", {each.__struct_config__.tag or "": each for each in kinds}


def kind_of(table: Table, raw: dict[str, Any]) -> Any:
    """Which of the table's kinds of record this is; for a character, which game's sheet."""
    tag_key, kinds = _tagged(table)
    tag = next((plain(str(value)) for key, value in raw.items() if key_of(key) == tag_key), "")
    if kind := kinds.get(tag or ("lace" if table.type is Anyone else "")):
        return kind
    hint = did_you_mean(tag, kinds) or f" It can be {listed(list(kinds), 'or', most=30)}."
    raise BadValue(tag_key, (f"“{tag}” is unknown." if tag else "It is missing.") + hint)


def normalised(raw: dict[str, Any], kind: Any) -> dict[str, Any]:
    """The keys that we know, spelled our way."""
    values, types = {}, _types(kind)
    for spelling, value in raw.items():
        if (key := key_of(spelling)) in values:
            raise BadValue(key, "It is given twice, spelled two ways.")
        if key in types:
            try:
                values[key] = _instant(value) if key in _INSTANTS else _value(key, types[key], value)
            except Refusal as refusal:
                raise BadValue(key, refusal.message) from None
            except BadValue as inner:
                raise BadValue(key, f"{inner.key}: {inner.reason}") from None
    return values


@cache
def _core(kind: Any) -> Any:
    """Without its limits, its option of None, or the tuple around it."""
    return kind if get_origin(kind) in (None, Literal) else _core(get_args(kind)[0])


def _value(key: str, kind: Any, value: Any) -> Any:
    core = _core(kind)
    if isinstance(value, list):
        return [_value(key, core, item) for item in value]
    if isinstance(value, dict) and hasattr(core, "__struct_fields__"):
        return normalised(value, core)
    if key == "value" and isinstance(value, int):
        return str(value)
    if not isinstance(value, str):
        return value
    if key == "race":
        return parse_race(value)
    if core is bool:
        return {"yes": True, "no": False}.get(plain(value), plain(value))
    return re.sub("[ _]", "-", plain(value)) if get_origin(core) is Literal else value.strip()


def _instant(value: Any) -> int:
    try:
        when = datetime.fromisoformat(value) if isinstance(value, str) and ":" in value else value
    except ValueError:
        when = None
    if not isinstance(when, datetime) or not 1950 <= when.year <= 9000:
        raise Refusal(f"Expected a date and time such as 2027-05-01 14:03:00, got {value}.")
    return to_milliseconds(when)


def converted(values: dict[str, Any], kind: Any) -> Any:
    if issubclass(kind, AnySheet):
        sheet = {key: value for key, value in values.items() if key not in _OWN}
        values, kind = {**{key: values[key] for key in _OWN & values.keys()}, "sheet": sheet}, Person[kind]
    try:
        record = msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at `$.")
        for jargon, words in _TYPE_WORDS.items():
            reason = reason.replace(jargon, words)
        parts = re.findall("[a-z_]+", path.removeprefix("sheet.")) or [""]
        reason = reason.partition(" matching regex")[0] + (" such as e41" if "regex" in reason else "")
        raise BadValue(parts[0], "".join(f"{part}: " for part in parts[1:]) + f"{reason}.") from None
    _check(record)
    return record


def _check(record: Any) -> None:
    key = "name"
    try:
        if isinstance(record, Rule):
            rule, key = house_rule(record.name), "value"
            rule.read(record.value)
        elif isinstance(record, Person):
            if not plain(record.name) or record.name.isdecimal():
                raise Refusal("A name can't be blank or only digits.")
            key = "abilities"
            for ability in getattr(record.sheet, "abilities", ()):
                require_grade(ability.seconds)
            for key in ("abilities", "ties", "traits"):
                names = [plain(each.name) for each in getattr(record.sheet, key, ())]
                if twice := sorted({name for name in names if names.count(name) > 1}):
                    raise Refusal(f"{listed(twice)} is listed twice.")
    except Refusal as refusal:
        raise BadValue(key, refusal.message) from None


def misspellings(raw: dict[str, Any], kind: Any, also: frozenset[str] = frozenset()) -> Iterator[tuple[str, str]]:
    """Keys that we don't know are kept and ignored, but one that is nearly ours was probably meant to count."""
    types = _types(kind)
    for spelling, value in raw.items():
        if (key := key_of(spelling)) in types:
            for item in value if isinstance(value, list) else ():
                if isinstance(item, dict):
                    yield from ((key, hint) for _, hint in misspellings(item, _core(types[key])))
        elif key not in also and (hint := did_you_mean(key, sorted({*types, *also} - set(map(key_of, raw))), 0.7)):
            yield key, f"“{spelling}” is ignored.{hint}"


def flattened(record: Record | msgspec.Struct) -> dict[str, Any]:
    """A record's keys as the file has them. Times are written as a watch here showed them, with the offset."""
    values: dict[str, Any] = msgspec.to_builtins(record)
    sheet = values.pop("sheet", {})
    values |= {key: value for key, value in sheet.items() if (key, value) != ("game", "lace")}
    return {key: to_local(value) if key in _INSTANTS else value for key, value in values.items()}


def with_unknown_keys(key: str, items: Any, raw: dict[str, Any], kind: Any) -> Any:
    """A list is rewritten whole, so the GM's own keys on its items are carried over by name."""
    if key not in ("abilities", "ties", "traits", "seats") or not items:
        return items
    known, extras = known_keys(_core(_types(kind)[key])), {}
    for old in next((value for spelling, value in raw.items() if key_of(spelling) == key), ()):
        name = next((value for spelling, value in old.items() if key_of(spelling) in ("name", "who")), "")
        extras[plain(name)] = {spelling: value for spelling, value in old.items() if key_of(spelling) not in known}
    return [item | extras.get(plain(item.get("name") or item["who"]), {}) for item in items]


def describe(table: Table, raw: dict[str, Any]) -> str:
    """Enough to find a record by."""
    label = next((v for key in ("name", "id") for k, v in raw.items() if key_of(k) == key), None)
    return f"{label}" if label and not table.single else table.name
