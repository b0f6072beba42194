"""From a campaign file's text to its records, or to a refusal that names the line and the cause."""

import re
from functools import cached_property
from itertools import count, islice
from typing import Any, NamedTuple

from gm_companion.campaign.records import TABLES, Anyone, Person, Record, Title, address, character_id, entered
from gm_companion.campaign.table import Table
from gm_companion.rules.text import plain
from gm_companion.storage.blocks import Block, split_blocks
from gm_companion.storage.codec import (
    BadValue,
    converted,
    describe,
    key_of,
    kind_of,
    known_keys,
    left_alone,
    misspellings,
    normalised,
    own_keys,
)
from gm_companion.storage.contents import FORMAT, Stamp
from gm_companion.storage.files import Unreadable
from gm_companion.storage.pace import breathe
from gm_companion.storage.parsing import parsed
from gm_companion.storage.released import FIRST_TABLES, PREFIX, without_prefix

MOST_HINTS = 20


class Source(NamedTuple):
    """Where a record came from."""

    table: str  # As the file spells it.
    position: int
    raw: dict[str, Any]
    supplied: frozenset[str] = frozenset()  # Keys that it lacked, and was given on opening.


def default_title(file_name: str) -> str:
    return file_name.removesuffix(".toml").encode(errors="replace").decode().strip()[:120] or "Campaign"


class Reader:
    def __init__(self, name: str, text: str, now: int, entries_used: int) -> None:
        """A record with no id is given an entry after `entries_used`, which the journal may know better."""
        self._entries_used = entries_used
        self.name, self.text = name, text
        self.data = parsed(name, text)
        self.records: dict[tuple[str, str], tuple[Record, Source]] = {}
        self.hints: list[str] = []
        self.headers: dict[str, str] = {}  # What a table is written under, where the GM has its name.
        top = Source("", 0, {key: value for key, value in self.data.items() if not _table_of(key)})
        self.stamp = self._stamp(top)
        self._latest = max(now, self.stamp.as_of or now)
        self._read(TABLES["campaign"], top, self._values(TABLES["campaign"], top), name=default_title(name))
        self._hint(top, Title, known_keys(Stamp) | _LISTED)
        sources = [(table, source, self._values(table, source)) for table, source in self._sources()]
        self.last_entry = max(
            [self.stamp.entries, *(entered(str(v["id"]))[0] for t, _, v in sources if _has_entry_id(t, v))]
        )
        self._read_all(sources)

    @cached_property
    def blocks(self) -> list[Block]:
        return split_blocks(self.text)

    def _place(self, source: Source, key: str = "") -> str:
        own = [block for block in self.blocks if block.table == source.table]
        if source.position < len(own):
            block = own[source.position]
            block = next((b for b in self.blocks if key and not source.table and key_of(b.table) == key), block)
            return f"{self.name}, line {block.line_of(key)}"
        return f"{self.name}, line {self.blocks[0].line_of(key_of(source.table))}"

    def _fault(self, table: Table, source: Source, bad: BadValue) -> Unreadable:
        what = ", ".join(filter(None, (describe(table, source.raw), bad.key)))
        return Unreadable(f"{self._place(source, bad.key)} ({what}): {bad.reason}")

    def _hint(self, source: Source, kind: Any, also: frozenset[str] = frozenset()) -> None:
        if len(self.hints) < MOST_HINTS:
            self.hints += [
                f"{self._place(source, key)}: {hint}"
                for key, hint in islice(misspellings(source.raw, kind, also), MOST_HINTS)
            ]

    def _stamp(self, top: Source) -> Stamp:
        try:
            version = normalised({k: v for k, v in top.raw.items() if key_of(k) == "format"}, Stamp)
            if not version:
                raise Unreadable(
                    f"{self.name} is not a campaign: the line “format = {FORMAT}” is missing from the top."
                )
            if (found := converted(version, Stamp).format) > FORMAT:
                raise BadValue("format", f"Format {found} is newer than this version reads ({FORMAT}). Update the app.")
            stamp: Stamp = converted(normalised(top.raw, Stamp), Stamp)
        except BadValue as bad:
            raise self._fault(TABLES["campaign"], top, bad) from None
        return stamp

    def _sources(self) -> list[tuple[Table, Source]]:
        found: list[tuple[Table, Source]] = []
        later_ids: set[tuple[str, str]] = set()
        for spelling, value in self.data.items():
            if not (table := _table_of(spelling)):
                continue
            items = [value] if table.single else value
            shaped = isinstance(items, list) and all(isinstance(item, dict) for item in items)
            sources = [Source(spelling, position, raw) for position, raw in enumerate(items if shaped else ())]
            form = f"a [{table.name}] block" if table.single else f"[[{table.name}]] blocks, one for each"
            if table.name not in FIRST_TABLES:
                sources = self._ours_among(table, sources, later_ids)
                if not shaped:
                    self._leave_alone(table, Source(spelling, 0, {}), "", f"Ours would be {form}.")
                if sources:
                    self.headers[table.name] = spelling if key_of(spelling) == spelling else self._unused(table)
            elif not shaped:
                raise Unreadable(f"{self._place(Source(spelling, 0, {}))}: {table.name} should be {form}.")
            found += [(table, source) for source in sources]
        return found

    def _unused(self, table: Table) -> str:
        name = table.name
        while name in self.data:
            name = PREFIX + name
        return name

    def header_for(self, table: Table) -> str:
        """A table that has come since the first release is never added to one of the GM's own."""
        return table.name if table.name in FIRST_TABLES else self.headers.get(table.name) or self._unused(table)

    def _ours_among(self, table: Table, sources: list[Source], ids: set[tuple[str, str]]) -> list[Source]:
        ours, faults = [], []
        for source in sources:
            breathe()
            try:
                values = normalised(source.raw, kind := kind_of(table, source.raw))
                if source.raw and not values:
                    raise BadValue("", "It has none of our keys.")
                # One that would change how play stands is not taken for ours on a likeness.
                if "at" in values and "id" not in values and not table.single and (own := own_keys(source.raw, kind)):
                    raise BadValue("", f"It has no id, and a key that ours don't have: {next(iter(own))}.")
                record = self._checked(values, {} if table.single else {"id": "e0"}, kind)
                if table.single or "id" in values:
                    if address(record) in ids:
                        raise BadValue("id", "Another record has that id.")
                    ids.add(address(record))
                ours.append(source)
            except BadValue as bad:
                faults.append((source, bad))
        for source, fault in faults[:3]:
            more = f" So are {len(faults) - 3} more." if len(faults) > 3 and source is faults[2][0] else ""
            self._leave_alone(table, source, fault.key, f"{fault.key}{fault.key and ': '}{fault.reason}{more}")
        inline = faults and not any(block.table == sources[0].table for block in self.blocks)
        return [] if inline else ours  # A list on one line can't be part ours and part theirs.

    def _leave_alone(self, table: Table, source: Source, key: str, reason: str) -> None:
        if not any(_table_of(other) is table and len(other) > len(source.table) for other in self.data):
            self.hints.append(f"{self._place(source, key)}: {left_alone(source.table, reason)}")

    def _values(self, table: Table, source: Source) -> dict[str, Any]:
        breathe()
        try:
            return normalised(source.raw, kind_of(table, source.raw))
        except BadValue as bad:
            raise self._fault(table, source, bad) from None

    def _read_all(self, sources: list[tuple[Table, Source, dict[str, Any]]]) -> None:
        people = [values for table, _, values in sources if table.type is Anyone]
        ids = {str(values.get("id")) for values in people}
        taken = {str(values.get("number")).removesuffix(".0").lstrip("0") for values in people}
        numbers = (number for number in count(1) if str(number) not in taken)
        seen: dict[object, Anyone] = {}
        for table, source, values in sources:
            breathe()
            supplied: dict[str, Any] = {}
            if table.type is Anyone:
                if "id" not in values:
                    ids.add(supplied.setdefault("id", character_id(str(values.get("name", "")), ids)))
                if "number" not in values:
                    supplied["number"] = next(numbers)
            elif not table.single and "id" not in values:
                self.last_entry = max(self.last_entry, self._entries_used) + 1
                supplied["id"] = f"e{self.last_entry}"
            record = self._read(table, source, values, **supplied)
            self._hint(source, kind_of(table, source.raw))
            if isinstance(record, Person) and not record.removed:
                for key, value in (("name", plain(record.name)), ("number", record.number)):
                    if (other := seen.setdefault(value, record)) is not record:
                        raise self._fault(table, source, BadValue(key, f"{other.name}, above, has that {key} too."))
        self._check_references()

    def _read(self, table: Table, source: Source, values: dict[str, Any], **supplied: Any) -> Record:
        try:
            record = self._checked(values, supplied, kind_of(table, source.raw))
            if address(record) in self.records:
                raise BadValue("id", "Another record has that id. Leave the id out, and one will be given.")
        except BadValue as bad:
            raise self._fault(table, source, bad) from None
        self.records[address(record)] = (record, source._replace(supplied=frozenset(supplied.keys() - values.keys())))
        return record

    def _checked(self, values: dict[str, Any], supplied: dict[str, Any], kind: Any) -> Record:
        record: Record = converted(supplied | values, kind)
        for key in ("at", "until"):
            if values.get(key, 0) > self._latest:
                raise BadValue(key, "That time is still to come.")
        return record

    def _check_references(self) -> None:
        strays = {
            who: source
            for (table, _), (record, source) in reversed(self.records.items())
            if table == "facts" and ("characters", who := getattr(record, "who", "")) not in self.records
        }
        for who, source in list(strays.items())[:MOST_HINTS]:
            self.hints.append(f"{self._place(source, 'who')}: no character has the id “{who}”, so this is ignored.")


_LISTED = frozenset(TABLES.keys() - {"campaign"})


def _table_of(spelling: str) -> Table | None:
    bare = without_prefix(name := key_of(spelling))
    return TABLES[bare] if bare in _LISTED and (bare == name or bare not in FIRST_TABLES) else None


def _has_entry_id(table: Table, values: dict[str, Any]) -> bool:
    return table.type is not Anyone and bool(re.fullmatch(r"e[0-9]{1,9}(\.[0-9]{1,6})?", str(values.get("id"))))
