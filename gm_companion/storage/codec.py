"""One record, to and from the keys and values of the file. Reading forgives spelling, and never guesses at meaning."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, get_args

import msgspec

from gm_companion.campaign.moment import to_local, to_milliseconds
from gm_companion.campaign.records import Character, Record, Rule, Table
from gm_companion.rules.house import house_rule
from gm_companion.rules.initiative import Mark, Seat
from gm_companion.rules.lace.sheet import Ability, Sheet, Tie, parse_race
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, plain
from gm_companion.rules.time_grades import require_grade

_INSTANTS = {"at", "until", "utc", "as_of"}
_WORDS = {"kind", "location", "pool", "result", "pays", "game"}
_YES_OR_NO = {"reaction", "antipathy", "provisional", "removed", "real", "practice", "overruled", "first_blood"}
_OTHER_SPELLINGS = {"magical_aptitude": "magic", "max_hp": "hp", "max_drive": "drive", "max_fatigue": "fatigue"}
_LISTS: dict[str, Any] = {"abilities": Ability, "ties": Tie, "seats": Seat, "conditions": Mark}
_ON_SHEET = {*Sheet.__struct_encode_fields__, "game"}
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
def known_keys(kind: Any) -> frozenset[str]:
    keys = {key for each in get_args(kind) or (kind,) for key in each.__struct_encode_fields__}
    return frozenset(keys - {"sheet"} | _ON_SHEET if kind is Character else keys | {"kind"})


def normalised(raw: dict[str, Any], kind: Any) -> dict[str, Any]:
    """The keys that we know, spelled our way."""
    values, known = {}, known_keys(kind)
    for spelling, value in raw.items():
        if (key := key_of(spelling)) in values:
            raise BadValue(key, "It is given twice, spelled two ways.")
        if key in known:
            try:
                values[key] = _value(key, value)
            except Refusal as refusal:
                raise BadValue(key, refusal.message) from None
            except BadValue as inner:
                raise BadValue(key, f"{inner.key}: {inner.reason}") from None
    return values


def _value(key: str, value: Any) -> Any:
    if key in _INSTANTS:
        return _instant(value)
    if key in _LISTS and isinstance(value, list):
        return [normalised(item, _LISTS[key]) if isinstance(item, dict) else item for item in value]
    if key == "value" and isinstance(value, int):
        return str(value)
    if not isinstance(value, str):
        return value
    if key == "race":
        return parse_race(value)
    if key in _YES_OR_NO:
        return {"yes": True, "no": False}.get(plain(value), plain(value))
    return plain(value).replace(" ", "-") if key in _WORDS else value.strip()


def _instant(value: Any) -> int:
    try:
        when = datetime.fromisoformat(value) if isinstance(value, str) and ":" in value else value
    except ValueError:
        when = None
    if not isinstance(when, datetime) or not 1950 <= when.year <= 9000:
        raise Refusal(f"Expected a date and time such as 2027-05-01 14:03:00, got {value}.")
    return to_milliseconds(when)


def converted(values: dict[str, Any], kind: Any) -> Any:
    if kind is Character:
        sheet = {key: value for key, value in values.items() if key in _ON_SHEET}
        values = {**{key: value for key, value in values.items() if key not in sheet}, "sheet": sheet}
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
        elif isinstance(record, Character):
            if not plain(record.name) or record.name.isdecimal():
                raise Refusal("A name can't be blank or only digits.")
            key = "abilities"
            for ability in record.sheet.abilities:
                require_grade(ability.seconds)
            for key in ("abilities", "ties"):
                names = [plain(each.name) for each in getattr(record.sheet, key)]
                if twice := sorted({name for name in names if names.count(name) > 1}):
                    raise Refusal(f"{listed(twice)} is listed twice.")
    except Refusal as refusal:
        raise BadValue(key, refusal.message) from None


def misspellings(raw: dict[str, Any], known: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Keys that we don't know are kept and ignored, but one that is nearly ours was probably meant to count."""
    for spelling, value in raw.items():
        key = key_of(spelling)
        if key not in known and (hint := did_you_mean(key, known - set(map(key_of, raw)), cutoff=0.7)):
            yield key, f"“{spelling}” is ignored.{hint}"
        elif key in _LISTS and key in known and isinstance(value, list):
            for item in filter(lambda each: isinstance(each, dict), value):
                yield from ((key, hint) for _, hint in misspellings(item, known_keys(_LISTS[key])))


def flattened(record: Record | msgspec.Struct) -> dict[str, Any]:
    """A record's keys as the file has them. Times are written as a watch here showed them, with the offset."""
    values: dict[str, Any] = msgspec.to_builtins(record)
    sheet = values.pop("sheet", {})
    values |= {key: value for key, value in sheet.items() if (key, value) != ("game", "lace")}
    return {key: to_local(value) if key in _INSTANTS else value for key, value in values.items()}


def with_unknown_keys(key: str, items: Any, raw: dict[str, Any]) -> Any:
    """A list is rewritten whole, so the GM's own keys on its items are carried over by name."""
    if key not in _LISTS or not items:
        return items
    known, extras = known_keys(_LISTS[key]), {}
    for old in next((value for spelling, value in raw.items() if key_of(spelling) == key), ()):
        name = next((value for spelling, value in old.items() if key_of(spelling) in ("name", "who")), "")
        extras[plain(name)] = {spelling: value for spelling, value in old.items() if key_of(spelling) not in known}
    return [item | extras.get(plain(item.get("name") or item["who"]), {}) for item in items]


def describe(table: Table, raw: dict[str, Any]) -> str:
    """Enough to find a record by."""
    label = next((v for key in ("name", "id") for k, v in raw.items() if key_of(k) == key), None)
    return f"{label}" if label and not table.single else table.name
