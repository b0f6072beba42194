"""From a campaign file's text to its records, or to a refusal that names the line and the cause."""

import re
from functools import cached_property
from itertools import count, islice
from typing import Any, NamedTuple

from gm_companion.campaign.records import TABLES, Anyone, Person, Record, Title, address, character_id, entered
from gm_companion.campaign.tables.table import Table
from gm_companion.rules.lace.facts import Interposed
from gm_companion.rules.lace.figures import Figures
from gm_companion.rules.text import plain
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.file.blocks import Block, split_blocks
from gm_companion.storage.file.breathing import gently
from gm_companion.storage.file.codec import (
    PLAYED_AS,
    BadValue,
    checked_value,
    converted,
    describe,
    key_of,
    kind_of,
    known_keys,
    misspellings,
    normalised,
    require_past,
)
from gm_companion.storage.file.contents import FORMAT, Stamp
from gm_companion.storage.file.parsing import parsed
from gm_companion.storage.file.references import References, registers_by_key
from gm_companion.storage.migrations import format_1

MOST_HINTS = 20
# Their records count for nothing without the character. Others, such as the current duel, merely outlive one.
_ABOUT_SOMEONE = ("facts", "payments", "xp", "attendance", "initiative")
_REFERRING = (
    *_ABOUT_SOMEONE,
    "events",
    "completed",
    "duel",
    "duels",
    "triage",
    "clock",
    "timers",
    "pins",
    "walks",
    "cues",
    "firings",
)


class Source(NamedTuple):
    """Where a record came from."""

    table: str  # As the file spells it.
    position: int
    raw: dict[str, Any]
    supplied: frozenset[str] = frozenset()  # Keys that it lacked or gave by name, and that a save has to write.


def default_title(file_name: str) -> str:
    return file_name.removesuffix(".toml").encode(errors="replace").decode().strip()[:120] or "Campaign"


class _Entry(NamedTuple):
    """A record on its way in."""

    table: Table
    source: Source
    values: dict[str, Any]
    supplied: dict[str, Any]


class Reader:
    """Reads at once, and raises `Unreadable`."""

    def __init__(self, name: str, text: str, now: int, entries_used: int) -> None:
        """A record with no id is given an entry after `entries_used`, which the journal may know better."""
        self._entries_used = entries_used
        self.name = name
        self.text = text
        self.data = parsed(name, text)
        self.records: dict[tuple[str, str], tuple[Record, Source]] = {}
        self.played_as: dict[str, Figures] = {}  # By character.
        self.hints: list[str] = []
        self.upgrades: list[str] = []  # What had to be changed, if it is of an older format.
        if self._format() == 1:
            self._upgrade(now)
        top = self._top()
        self.stamp: Stamp = self._converted(top, Stamp)
        self._latest = max(now, self.stamp.as_of or now)
        campaign = TABLES["campaign"]
        title = self._values(campaign, top)
        supplied = {} if "name" in title else {"name": default_title(name)}
        self._read(_Entry(campaign, top, title, supplied))
        self._hint(top, Title, known_keys(Stamp) | _LISTED)
        entries = [_Entry(table, source, self._values(table, source), {}) for table, source in gently(self._sources())]
        numbers = [entered(each.values["id"])[0] for each in entries if _has_entry_id(each.table, each.values)]
        self.last_entry = max([self.stamp.entries, *numbers])
        self._supply_ids(entries)
        self._resolve_names(entries)
        self._read_all(entries)

    @cached_property
    def blocks(self) -> list[Block]:
        return split_blocks(self.text)

    def _place(self, source: Source, key: str = "") -> str:
        own = [block for block in self.blocks if block.table == source.table]
        if source.position >= len(own):  # It was given inline, at the top.
            return f"{self.name}, line {self.blocks[0].line_of(key_of(source.table))}"
        block = own[source.position]
        if key and not source.table:  # A key of the top may have a header of its own.
            block = next((each for each in self.blocks if key_of(each.table) == key), block)
        return f"{self.name}, line {block.line_of(key)}"

    def _fault(self, table: Table, source: Source, bad: BadValue) -> Unreadable:
        what = ", ".join(filter(None, (describe(table, source.raw), bad.key)))
        return Unreadable(f"{self._place(source, bad.key)} ({what}): {bad.reason}")

    def _hint(self, source: Source, kind: Any, also: frozenset[str] = frozenset()) -> None:
        if len(self.hints) < MOST_HINTS:
            self.hints += [
                f"{self._place(source, key)}: {hint}"
                for key, hint in islice(misspellings(source.raw, kind, also), MOST_HINTS)
            ]

    def _top(self) -> Source:
        return Source("", 0, {key: value for key, value in self.data.items() if not _table_of(key)})

    def _converted(self, top: Source, kind: Any) -> Any:
        try:
            return converted(normalised(top.raw, kind), kind)
        except BadValue as bad:
            raise self._fault(TABLES["campaign"], top, bad) from None

    def _format(self) -> int:
        given = Source("", 0, {key: value for key, value in self.data.items() if key_of(key) == "format"})
        if not given.raw:
            raise Unreadable(f"{self.name} is not a campaign: the line “format = {FORMAT}” is missing from the top.")
        found: int = self._converted(given, Stamp).format
        if found > FORMAT:
            newer = BadValue("format", f"Format {found} is newer than this version reads ({FORMAT}). Update the app.")
            raise self._fault(TABLES["campaign"], given, newer)
        return found

    def _upgrade(self, now: int) -> None:
        """Every line keeps its number."""
        text, self.upgrades = format_1.upgraded_text(self.name, self.text, self.data, now)
        if text != self.text:
            self.text = text
            self.data = parsed(self.name, text)

    def _sources(self) -> list[tuple[Table, Source]]:
        found: list[tuple[Table, Source]] = []
        for spelling, value in self.data.items():
            whole = Source(spelling, 0, {})
            if table := _table_of(spelling):
                items = [value] if table.single else value
                if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
                    form = f"a [{table.name}] block" if table.single else f"[[{table.name}]] blocks, one for each"
                    raise Unreadable(f"{self._place(whole)}: {table.name} should be {form}.")
                found += [(table, Source(spelling, position, raw)) for position, raw in enumerate(items)]
            elif table := _table_of(spelling.removeprefix(format_1.UNREAD)):
                advice = f"Mend it and call it {table.name}, or call it something else if it is your own."
                self.hints.append(f"{self._place(whole)}: “{spelling}” doesn't count. {advice}")
        return found

    def _values(self, table: Table, source: Source) -> dict[str, Any]:
        try:
            return normalised(source.raw, kind_of(table, source.raw))
        except BadValue as bad:
            raise self._fault(table, source, bad) from None

    def _supply_ids(self, entries: list[_Entry]) -> None:
        people = [each for each in entries if each.table.type is Anyone]
        ids = {str(each.values.get("id")) for each in people}
        taken = {str(each.values.get("number")).removesuffix(".0").lstrip("0") for each in people}
        numbers = (number for number in count(1) if str(number) not in taken)
        for table, _, values, supplied in gently(entries):
            if table.type is Anyone:
                if "id" not in values:
                    supplied["id"] = character_id(str(values.get("name", "")), ids)
                    ids.add(supplied["id"])
                if "number" not in values:
                    supplied["number"] = next(numbers)
            elif not table.single and "id" not in values:
                supplied["id"] = self.new_id()

    def new_id(self) -> str:
        self.last_entry = max(self.last_entry, self._entries_used) + 1
        return f"e{self.last_entry}"

    def _resolve_names(self, entries: list[_Entry]) -> None:
        def records_of(table: str) -> list[dict[str, Any]]:
            return [each.values | each.supplied for each in entries if each.table.name == table]

        registers = registers_by_key(records_of)
        told: set[str] = set()
        for table, source, values, supplied in gently(entries):
            if table.name not in _REFERRING:
                continue
            try:
                references = References(registers, values)
            except BadValue as bad:
                raise self._fault(table, source, bad) from None
            supplied |= references.replaced
            if table.name not in _ABOUT_SOMEONE or issubclass(kind_of(table, source.raw), Interposed):
                continue
            for key, fault in references.unknown:
                if fault not in told and len(told) < MOST_HINTS:
                    told.add(fault)
                    self.hints.append(f"{self._place(source, key)}: {fault}")

    def _read_all(self, entries: list[_Entry]) -> None:
        seen: dict[object, Anyone] = {}
        for entry in gently(entries):
            record = self._read(entry)
            self._hint(entry.source, kind_of(entry.table, entry.source.raw))
            if isinstance(record, Person) and not record.removed:
                for key, value in (("name", plain(record.name)), ("number", record.number)):
                    other = seen.setdefault(value, record)
                    if other is not record:
                        twin = BadValue(key, f"{other.name}, above, has that {key} too.")
                        raise self._fault(entry.table, entry.source, twin)

    def _read(self, entry: _Entry) -> Record:
        table, source, values, supplied = entry
        kind = kind_of(table, source.raw)
        try:
            record: Record = converted(values | supplied, kind)
            require_past(values, self._latest)
            if address(record) in self.records:
                raise BadValue("id", "Another record has that id. Leave the id out, and one will be given.")
            if isinstance(record, Person) and PLAYED_AS in values:
                self.played_as[record.id] = checked_value(kind, PLAYED_AS, values[PLAYED_AS])
        except BadValue as bad:
            raise self._fault(table, source, bad) from None
        self.records[address(record)] = (record, source._replace(supplied=frozenset(supplied)))
        return record


_LISTED = frozenset(TABLES.keys() - {"campaign"})


def _table_of(spelling: str) -> Table | None:
    name = key_of(spelling)
    return TABLES[name] if name in _LISTED else None


def _has_entry_id(table: Table, values: dict[str, Any]) -> bool:
    return table.type is not Anyone and bool(re.fullmatch(r"e[0-9]{1,9}(\.[0-9]{1,6})?", str(values.get("id"))))
