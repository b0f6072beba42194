"""A campaign file in memory. Saving rewrites only what changed, which is quick and keeps the GM's comments and keys."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gm_companion.campaign.records import TABLES, Record
from gm_companion.campaign.state import Campaign
from gm_companion.storage.blocks import Block, new_block
from gm_companion.storage.codec import flattened, key_of, known_keys, with_unknown_keys
from gm_companion.storage.files import decoded
from gm_companion.storage.reader import FORMAT, Reader, Source, Stamp

BLANK = f"format = {FORMAT}\n".encode()
_TOP = ("campaign", "campaign")


def _kind(record: Record | None) -> Any:
    return type(getattr(record, "sheet", record))


@dataclass
class _Written:
    """A block, and the record that it now says."""

    block: Block
    record: Record | None = None
    values: dict[str, Any] | None = None  # Worked out when the record first changes.
    source: Source = field(default_factory=lambda: Source("", 0, {}))

    def __post_init__(self) -> None:
        self.text = self.block.text

    @cached_property
    def remains(self) -> str:
        """What stays in the file once the record is gone: whatever the GM wrote there that isn't ours."""
        own = {key_of(key) for key in self.source.raw} - known_keys(_kind(self.record))
        return self.block.as_comments(own).text

    def update(self, record: Record, **more: Any) -> None:
        if self.values is None:
            said = flattened(self.record) if self.record else {}
            self.values = {key: value for key, value in said.items() if key not in self.source.supplied}
        values = flattened(record) | more
        changed = [key for key in values | self.values if values.get(key) != self.values.get(key)]
        raw, kind = self.source.raw, _kind(record)
        self.block = self.block.edited({key: with_unknown_keys(key, values.get(key), raw, kind) for key in changed})
        self.record, self.values, self.text = record, values, self.block.text


class Document:
    def __init__(self, name: str, data: bytes, now: int, entries_used: int = 0) -> None:
        text = decoded(data)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._reader = Reader(name, text if text.endswith("\n") else text + "\n", now, entries_used)
        self.stamp, self.last_entry, self.hints = self._reader.stamp, self._reader.last_entry, self._reader.hints
        self.campaign = Campaign.of(record for record, _ in self._reader.records.values())
        self.incomplete = not self.stamp.id or any(source.supplied for _, source in self._reader.records.values())

    @cached_property
    def _written(self) -> dict[tuple[str, str], _Written]:
        """In the file's order, by record; a block that is none of ours goes by its position. Only saving needs it."""
        by_source = {
            (source.table, source.position): (key, record, source)
            for key, (record, source) in self._reader.records.items()
        }
        written, seen = {}, Counter[str]()
        headless = {block.table for block in self._reader.blocks if block.headless and key_of(block.table) in TABLES}
        for position, block in enumerate(self._reader.blocks):
            if block.table in headless:
                written["", str(position)] = _Written(block.as_comments(()))
                continue
            key, record, source = by_source.pop((block.table, seen[block.table]), (("", str(position)), None, None))
            seen[block.table] += 1
            written[key] = _Written(block, record, source=source) if source else _Written(block)
        # Records that were given inline, or with no header of their own, become blocks, to which more can be added.
        inline = {key_of(name) for name, value in self._reader.data.items() if value == []} & TABLES.keys()
        for key, record, source in by_source.values():
            written[key] = _Written(new_block(key[0], TABLES[key[0]].single, source.raw), record, source=source)
            inline.add(key[0])
        written[_TOP].block = written[_TOP].block.edited(dict.fromkeys(inline))
        return written

    def render(self, campaign: Campaign, stamp: Stamp) -> bytes:
        written = self._written
        written[_TOP].update(campaign.title, **flattened(stamp))
        new: dict[str, list[tuple[tuple[str, str], _Written]]] = {}
        for table, records in campaign.tables.items():
            for record_id, record in records.items():
                known = written.get((table, record_id))
                if not known:
                    block = new_block(table, TABLES[table].single, flattened(record))
                    new.setdefault(table, []).append(((table, record_id), _Written(block, record)))
                elif table != "campaign" and (
                    known.record is not record or (known.source.supplied and not known.values)
                ):
                    known.update(record)
        for table, blocks in new.items():
            self._insert(table, blocks)
        # A removed record's block is remembered, so that undo brings it back as it was.
        text = "".join(w.text if not t or i in campaign.tables[t] else w.remains for (t, i), w in written.items())
        return text.replace("\n", self._newline).encode()

    def _insert(self, table: str, blocks: list[tuple[tuple[str, str], _Written]]) -> None:
        """After the last of their own table, or where that table belongs."""
        items, names = list(self._written.items()), list(TABLES)
        own = [n for n, ((each, _), _) in enumerate(items) if each == table]
        earlier = own or [n for n, ((each, _), _) in enumerate(items) if each in names[: names.index(table)]]
        items[earlier[-1] + 1 : earlier[-1] + 1] = blocks
        self._written.clear()
        self._written.update(items)
