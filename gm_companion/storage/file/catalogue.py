"""A catalogue as a TOML file of its own, to pass between campaigns. A campaign's file reads as one too."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gm_companion.campaign.tables.catalogue import Template
from gm_companion.rules.lace.catalogue import AbilityEntry, Entry, SkillEntry
from gm_companion.rules.lace.sheet import Sheet, parse_stat
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.rules.stunts.tables import COMPRESSED, SCALES, Scale
from gm_companion.rules.text import did_you_mean, listed, plain
from gm_companion.rules.time_grades import parse_duration, require_grade, typed
from gm_companion.storage.decoding import decoded
from gm_companion.storage.disk import Unreadable, read_bytes
from gm_companion.storage.file.blocks import Block, new_block, split_blocks
from gm_companion.storage.file.codec import BadValue, converted, key_of, known_keys, normalised
from gm_companion.storage.file.parsing import parsed

_TABLES: dict[Any, str] = {SkillEntry: "skills", AbilityEntry: "abilities", Template: "templates"}
_KINDS: dict[str, Any] = {name: kind for kind, name in _TABLES.items()}
_KINDS |= {"skill": SkillEntry, "template": Template} | dict.fromkeys(("ability", "spell", "spells"), AbilityEntry)
_SPELLINGS = dict.fromkeys(("time", "time_grade", "grade", "takes"), "seconds") | {"rxn": "reaction"}
_KEY = re.compile(r"^[\w \t\xa0-]+=[ \t\xa0]*", re.M)  # Text pasted from a web page has no-break spaces around it.
MOST_FAULTS = 8
_HEADING = "# A Lace & Steel catalogue for GM Companion. Bring it into a campaign with: import catalogue FILE\n"


class Found(NamedTuple):
    entry: Entry | Template  # With no id yet.
    place: str


class CatalogueFile(NamedTuple):
    found: list[Found]
    ignored: list[str]  # What was in it that we don't know.
    scale: Scale | None  # Of its Tarafore templates, if it says.


def catalogue_text(entries: Sequence[Entry | Template], scale: Scale) -> str:
    blocks = []
    if any(isinstance(entry, Template) and isinstance(entry.npc, stunts.Sheet) for entry in entries):
        blocks.append(new_block("rules", False, {"name": "scale", "value": plain(scale.name)}).text)
    for entry in entries:
        values: dict[str, Any] = {}
        for key, value in msgspec.to_builtins(entry).items():
            if key == "seconds":
                values["time"] = typed(value)
            elif key == "lasts":
                values[key] = typed(value)
            elif key in ("skills", "stats"):
                values[key] = {need["name"]: need["level"] for need in value}
            elif key != "id":
                values[key] = value
        blocks.append(new_block(_TABLES[type(entry)], False, values).text)
    return _HEADING + "".join(blocks)


def read_catalogue(path: Path) -> CatalogueFile:
    """Refuses the whole, naming every bad entry's line and cause."""
    text = decoded(read_bytes(path)).text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0") + "\n"
    text = _KEY.sub(lambda key: key[0].replace("\xa0", " "), text)
    data = parsed(path.name, text) if text.strip() else {}
    blocks = split_blocks(text)
    is_a_campaign = "format" in map(key_of, data)
    scale = _scale_in(data.get("rules"))
    if is_a_campaign and not scale:
        scale = COMPRESSED
    reading = _Reading()
    for table, value in data.items():
        if key_of(table) in _KINDS:
            own = dict(enumerate(block for block in blocks if block.table == table))
            for position, raw in enumerate(_entries(path.name, table, value)):
                reading.add(_Source(table, position, raw, own.get(position)))
        elif not is_a_campaign and not (table == "rules" and scale):
            reading.ignored.append(f"“{table}”.{did_you_mean(table, _KINDS)}")

    if reading.faults:
        sentences = [f"{path.name}, {fault}" for fault in reading.faults[:MOST_FAULTS]]
        if len(reading.faults) > MOST_FAULTS:
            sentences.append(f"And {len(reading.faults) - MOST_FAULTS} more.")
        raise Unreadable(" ".join([*sentences, "Nothing was imported."]))
    if not reading.found:
        unknown = f" It has only {' '.join(reading.ignored[:5])}" if reading.ignored else ""
        raise Unreadable(f"{path.name} has no [[skills]], [[abilities]] or [[templates]] in it.{unknown}")
    return CatalogueFile(reading.found, reading.ignored, scale)


def _scale_in(rules: object) -> Scale | None:
    """The last that these house rules choose."""
    if not isinstance(rules, list):
        return None
    chosen = [rule.get("value") for rule in rules if isinstance(rule, dict) and rule.get("name") == "scale"]
    return next((scale for scale in SCALES if [plain(scale.name)] == chosen[-1:]), None)


class _Source(NamedTuple):
    """One entry as the file has it."""

    table: str
    position: int
    raw: dict[str, Any]
    block: Block | None  # None if it was given inline.

    def place(self, key: str = "") -> str:
        names = [value for spelling, value in self.raw.items() if key_of(spelling) == "name" and value]
        name = f" ({names[0]})" if names else ""
        if self.block:
            return f"line {self.block.line_of(key)}{name}"
        return f"{self.table}, entry {self.position + 1}{name}"

    def fault(self, bad: BadValue) -> str:
        key = next((key_of(spelling) for spelling in self.raw if _key(spelling) == bad.key), bad.key)
        where = ", ".join(filter(None, [self.place(key), key]))
        return f"{where}: {bad.reason}".replace("`seconds`", "`time`")


class _Reading:
    def __init__(self) -> None:
        self.found: list[Found] = []
        self.faults: list[str] = []
        self.ignored: list[str] = []
        self._places: dict[tuple[type, str], str] = {}  # By kind and name.

    def add(self, source: _Source) -> None:
        kind = _KINDS[key_of(source.table)]
        place = source.place()
        try:
            entry = _entry(source.raw, kind, spell=key_of(source.table).startswith("spell"))
            if earlier := self._places.get((kind, plain(entry.name))):
                raise BadValue("name", f"It is listed already, at {earlier}.")
        except BadValue as bad:
            self.faults.append(source.fault(bad))
            return
        self._places[kind, plain(entry.name)] = place
        keys = known_keys(kind) | {"time"}
        unknown = [spelling for spelling in source.raw if _key(spelling) not in keys]
        self.ignored += [f"“{each}” at {place}.{did_you_mean(each, keys)}" for each in unknown]
        if not getattr(entry, "removed", False):
            self.found.append(Found(entry, place))


def _entries(name: str, table: str, value: Any) -> Iterator[dict[str, Any]]:
    """[[skills]] blocks; or one [skill]; or [skills.Riding], by name."""
    if isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        yield from ({"name": key, **each} for key, each in value.items())
    elif isinstance(value, dict):
        yield value
    elif isinstance(value, list) and all(isinstance(each, dict | str) for each in value):
        for each in value:
            yield each if isinstance(each, dict) else {"name": each}
    else:
        raise Unreadable(f"{name}: {table} should be [[{table}]] blocks, one for each.")


def _key(spelling: str) -> str:
    return _SPELLINGS.get(key_of(spelling), key_of(spelling))


def _entry(raw: dict[str, Any], kind: Any, spell: bool) -> Entry | Template:
    values: dict[str, Any] = {}
    for spelling, value in raw.items():
        key = _key(spelling)
        if key in values:
            raise BadValue(key, "It is given twice, spelled two ways.")
        if key in known_keys(kind) and (value != "" or key == "name"):
            try:
                values[key] = _value(key_of(spelling), key, value)
            except Refusal as refusal:
                raise BadValue(key, refusal.message) from None
    entry: Entry | Template = converted(normalised({"spell": spell, **values, "id": ""}, kind), kind)
    if isinstance(entry, Template) and isinstance(entry.npc, Sheet):
        for ability in entry.npc.abilities:
            try:
                require_grade(ability.seconds)
            except Refusal as refusal:
                raise BadValue("npc", f"{ability.name}: {refusal.message}") from None
    return entry


def _value(spelling: str, key: str, value: Any) -> Any:
    if key in ("seconds", "lasts"):
        seconds = _seconds(spelling, value)
        if key == "seconds":
            require_grade(seconds)
        return seconds
    if key == "skills":
        return _needs(value)
    if key == "stats":
        return [need | {"name": parse_stat(str(need.get("name", "")))} for need in _needs(value)]
    if key == "after" and isinstance(value, str):
        return [value]
    if key == "name" and isinstance(value, str):
        return " ".join(value.split())
    return value


def _seconds(spelling: str, value: Any) -> int:
    """A bare number is seconds, as in a campaign's file; but `time = 3` doesn't say of what."""
    if isinstance(value, str) and spelling == "seconds":
        with suppress(ValueError):
            value = float(value)
    if spelling in ("seconds", "lasts") and type(value) in (int, float) and value % 1 == 0:
        return int(value)
    return parse_duration(str(value).strip())


def _needs(value: Any) -> list[dict[str, Any]]:
    """`{ Tailoring = 5 }`, `["Tailoring 5"]`, `"Tailoring 5, Fashion 3"`, or as a campaign's file has them."""
    if isinstance(value, dict):
        value = [{"name": name, "level": level} for name, level in value.items()]
    elif isinstance(value, str):
        value = value.split(",")
    elif not isinstance(value, list):
        value = [value]
    needs = []
    for item in value:
        if isinstance(item, dict):
            needs.append({key_of(key): each for key, each in item.items()})
        elif found := re.fullmatch(r"(.*?[^\s=@:])[\s=@:]+([0-9]{1,3})", str(item).strip()):
            needs.append({"name": found[1], "level": int(found[2])})
        else:
            raise Refusal(f"“{item}” needs a name and a level, as in: Tailoring 5.")
    names = [plain(str(need.get("name"))) for need in needs]
    if twice := sorted({name for name in names if names.count(name) > 1}):
        raise Refusal(f"{listed(twice)} is listed twice.")
    return needs
