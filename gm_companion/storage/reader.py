"""From a campaign file's text to its records, or to a refusal that names the line and the cause."""

import re
from functools import cached_property
from itertools import count
from typing import Annotated, Any, NamedTuple

import tomli
from msgspec import Meta, Struct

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
    misspellings,
    normalised,
)
from gm_companion.storage.files import Unreadable

FORMAT = 1


class Stamp(Struct, frozen=True, omit_defaults=True):
    """What ties a file to its journal."""

    format: Annotated[int, Meta(ge=1)]
    id: str = ""
    journal: str = ""  # The mark of the last journal line that the file includes.
    entries: Annotated[int, Meta(ge=0, lt=10**9)] = 0
    as_of: int | None = None


class Source(NamedTuple):
    """Where a record came from."""

    table: str  # As the file spells it.
    position: int
    raw: dict[str, Any]
    supplied: frozenset[str] = frozenset()  # Keys that it lacked, and was given on opening.


class Reader:
    def __init__(self, name: str, text: str, now: int, entries_used: int) -> None:
        """A record with no id is given an entry after `entries_used`, which the journal may know better."""
        self._entries_used = entries_used
        self.name, self.text = name, text
        self.data = self._parsed()
        self.records: dict[tuple[str, str], tuple[Record, Source]] = {}
        self.hints: list[str] = []
        top = Source("", 0, {key: value for key, value in self.data.items() if key_of(key) not in _LISTED})
        self.stamp = self._stamp(top)
        self._latest = max(now, self.stamp.as_of or now)
        self._read(TABLES["campaign"], top, self._values(TABLES["campaign"], top), name=name.removesuffix(".toml"))
        self._hint(top, Title, known_keys(Stamp) | _LISTED)
        sources = [(table, source, self._values(table, source)) for table, source in self._sources()]
        self.last_entry = max(
            [self.stamp.entries, *(entered(str(v["id"]))[0] for t, _, v in sources if _has_entry_id(t, v))]
        )
        self._read_all(sources)

    @cached_property
    def blocks(self) -> list[Block]:
        return split_blocks(self.text)

    def _parsed(self) -> dict[str, Any]:
        if not self.text.strip():
            raise Unreadable(f"{self.name} is empty. A campaign begins with the line: format = {FORMAT}")
        try:
            return tomli.loads(self.text)
        except RecursionError:
            raise Unreadable(f"{self.name} is nested too deeply to be a campaign.") from None
        except ValueError as error:
            place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
            lines = self.text.split("\n")[:-1]
            number = int(place[1]) if place and place[1] else len(lines)
            line = lines[min(number, len(lines)) - 1].strip()
            hint = ' TOML needs straight quotes (").' if re.search("[“”‘’]", line) else ""
            cause = str(error)[: place.start()] if place else str(error)
            raise Unreadable(f"{self.name}, line {number}: {cause}, in: {line[:80]!r}.{hint}") from None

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
        if len(self.hints) < 20:
            self.hints += [f"{self._place(source, key)}: {hint}" for key, hint in misspellings(source.raw, kind, also)]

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
        found = []
        for spelling, value in self.data.items():
            if key_of(spelling) in _LISTED:
                table = TABLES[key_of(spelling)]
                items = [value] if table.single else value
                if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
                    form = f"a [{table.name}] block" if table.single else f"[[{table.name}]] blocks, one for each"
                    raise Unreadable(f"{self._place(Source(spelling, 0, {}))}: {table.name} should be {form}.")
                found += [(table, Source(spelling, position, raw)) for position, raw in enumerate(items)]
        return found

    def _values(self, table: Table, source: Source) -> dict[str, Any]:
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
            record: Record = converted(supplied | values, kind_of(table, source.raw))
            if address(record) in self.records:
                raise BadValue("id", "Another record has that id. Leave the id out, and one will be given.")
            for key in ("at", "until"):
                if values.get(key, 0) > self._latest:
                    raise BadValue(key, "That time is still to come.")
        except BadValue as bad:
            raise self._fault(table, source, bad) from None
        self.records[address(record)] = (record, source._replace(supplied=frozenset(supplied.keys() - values.keys())))
        return record

    def _check_references(self) -> None:
        strays = {
            who: source
            for (table, _), (record, source) in reversed(self.records.items())
            if table == "facts" and ("characters", who := getattr(record, "who", "")) not in self.records
        }
        for who, source in list(strays.items())[:20]:
            self.hints.append(f"{self._place(source, 'who')}: no character has the id “{who}”, so this is ignored.")


_LISTED = frozenset(TABLES.keys() - {"campaign"})


def _has_entry_id(table: Table, values: dict[str, Any]) -> bool:
    return table.type is not Anyone and bool(re.fullmatch(r"e[0-9]{1,9}(\.[0-9]{1,6})?", str(values.get("id"))))
