"""From a folder of TOML to entries whose links all resolve."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import tomli
from msgspec.structs import replace

from gm_companion.litter import files_in
from gm_companion.rules.house import HOUSE_RULES, HouseRules
from gm_companion.rules.lace.sheet import RACES
from gm_companion.rules.money import COINS
from gm_companion.world import lace_tables
from gm_companion.world.entry import CREDITS, CROSS_LINK, KINDS, Entry, Link, Table
from gm_companion.world.house import TABLE_NAMES, built
from gm_companion.world.link_types import LINK_TYPES
from gm_companion.world.names import name_key

TIMELINE = "timeline"  # The id of the entry that lists every dated event.


class WorldError(ValueError):
    """The gazetteer's data is faulty. The message names the entry."""


class _Record(msgspec.Struct, forbid_unknown_fields=True):
    """An entry as written, less its typed links."""

    kind: str
    name: str
    text: str
    aliases: tuple[str, ...] = ()
    game: str = "lace"
    note: str = ""
    ours: str = ""
    year: int | None = None
    until: int | None = None
    facts: dict[str, str] = {}
    tables: tuple[str, ...] = ()
    house: tuple[str, ...] = ()


def read_entries(folder: Path) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for file in files_in(folder, "*.toml"):
        try:
            records = tomli.loads(file.read_text("utf-8-sig"))
        except tomli.TOMLDecodeError as error:
            raise WorldError(f"{file.name}: {error}") from error
        for id_, fields in records.items():
            try:
                if id_ in entries:
                    raise WorldError("this id is used twice")
                entries[id_] = _with_rules(_entry(id_, fields))
            except (WorldError, msgspec.ValidationError) as error:
                raise WorldError(f"{file.name}, [{id_}]: {error}") from error
    if not entries:
        raise WorldError(f"There are no entries in {folder}.")
    entries = _resolved(entries)
    if TIMELINE in entries:
        entries[TIMELINE] = replace(entries[TIMELINE], tables=(_timeline_table(entries.values()),))
    return list(entries.values())


def _timeline_table(entries: Iterable[Entry]) -> Table:
    dated = [entry for entry in entries if entry.year is not None]
    dated.sort(key=lambda entry: entry.year or 0)
    rows = tuple((f"[[{entry.id}|{entry.when}]]", entry.text) for entry in dated)
    return Table("", ("Year", "What happened"), rows)


def _entry(id_: str, written: object) -> Entry:
    fields = msgspec.convert(written, dict[str, Any])
    links = []
    for link_type in LINK_TYPES:
        targets = msgspec.convert(fields.pop(link_type, []), list[str])
        links += [Link(link_type, target) for target in targets]
    record = msgspec.convert(fields, _Record)
    for what, words, known in (
        ("kind", [record.kind], KINDS),
        ("game", [record.game], CREDITS),
        ("table", record.tables, TABLE_NAMES),
        ("house rule", record.house, [rule.name for rule in HOUSE_RULES]),
    ):
        for word in words:
            if word not in known:
                raise WorldError(f"there is no {what} called “{word}”")
    made = {
        "facts": tuple(record.facts.items()),
        "links": tuple(links),
        "tables": tuple(built(name, HouseRules()) for name in record.tables),
    }
    return Entry(id_, **{**msgspec.structs.asdict(record), **made})


def _with_rules(entry: Entry) -> Entry:
    """Add what the rules know already, so that the data needn't repeat it."""
    if entry.id == "coins":
        return replace(entry, aliases=(*entry.aliases, *(coin.name for coin in COINS)))
    stock = tuple(lace_tables.stock_character(race) for race in RACES if race == entry.id)
    return replace(entry, tables=entry.tables + stock)


def _resolved(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Point every cross-link at an id. It may be written as an id, else a name, else an alias."""
    ids = {name_key(alias): entry.id for entry in entries.values() for alias in entry.aliases}
    ids |= {name_key(entry.name): entry.id for entry in entries.values()}
    ids |= {name_key(id_): id_ for id_ in entries}

    def resolve(entry: Entry) -> Entry:
        def by_id(link: re.Match[str]) -> str:
            if name_key(link[1]) not in ids:
                raise WorldError(f"[{entry.id}]: {link[0]} leads nowhere")
            return f"[[{ids[name_key(link[1])]}|{link[2] or link[1]}]]"

        for link in entry.links:
            if link.target not in entries:
                raise WorldError(f"[{entry.id}]: {link.type} “{link.target}” leads nowhere")
        return replace(entry, text=CROSS_LINK.sub(by_id, entry.text))

    return {id_: resolve(entry) for id_, entry in entries.items()}
