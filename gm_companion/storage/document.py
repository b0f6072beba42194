"""A campaign file in memory. Saving rewrites only what changed, which is quick and keeps the GM's comments and keys."""

from collections import Counter
from functools import cached_property
from typing import Any

from gm_companion.campaign.records import TABLES, Record
from gm_companion.campaign.state import Campaign
from gm_companion.storage.blocks import Block, new_block
from gm_companion.storage.codec import beside_own_keys, flattened, key_of, own_keys
from gm_companion.storage.contents import FORMAT, Contents, Stamp
from gm_companion.storage.decoding import decoded
from gm_companion.storage.pace import gently
from gm_companion.storage.reader import Reader, Source
from gm_companion.storage.released import FIRST_TABLES

BLANK = f"format = {FORMAT}\n".encode()
_NO_SOURCE = Source("", 0, {})
_TOP = ("campaign", "campaign")


def _kind(record: Record | None) -> Any:
    return type(getattr(record, "sheet", record))


class _Written:
    """A block, and the record that it now says."""

    def __init__(self, block: Block, record: Record | None = None, source: Source = _NO_SOURCE) -> None:
        self.block, self.record, self.source, self.text = block, record, source, block.text
        self.values: dict[str, Any] | None = None  # Worked out when the record first changes.

    @cached_property
    def remains(self) -> str:
        """What stays in the file once the record is gone: whatever the GM wrote there that isn't ours."""
        own = {key_of(key) for key in own_keys(self.source.raw, _kind(self.record))}
        return self.block.as_comments(own).text

    def update(self, record: Record, **more: Any) -> None:
        if self.values is None:
            said = flattened(self.record) if self.record else {}
            self.values = {key: value for key, value in said.items() if key not in self.source.supplied}
        values = flattened(record) | more
        changed = {key: values.get(key) for key in values | self.values if values.get(key) != self.values.get(key)}
        self.block = self.block.edited(beside_own_keys(changed, self.source.raw, _kind(record)))
        self.record, self.values, self.text = record, values, self.block.text


class Document:
    """Its text is read only when it is first needed, which with `known` contents is at the first save."""

    def __init__(self, name: str, data: bytes, now: int, entries_used: int = 0, known: Contents | None = None) -> None:
        self._name, self.data, self._now, self._entries_used = name, data, now, entries_used
        self._newline = "\n"
        self.contents = known or self._contents()

    @cached_property
    def _reader(self) -> Reader:
        text = decoded(self.data).text
        self._newline = "\r\n" if "\r\n" in text else "\n"
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return Reader(self._name, text if text.endswith("\n") else text + "\n", self._now, self._entries_used)

    def _contents(self) -> Contents:
        reader = self._reader
        campaign = Campaign.of(record for record, _ in gently(reader.records.values()))
        incomplete = not reader.stamp.id or any(source.supplied for _, source in reader.records.values())
        return Contents(campaign, reader.stamp, reader.last_entry, reader.hints, incomplete)

    @cached_property
    def _written(self) -> dict[tuple[str, str], _Written]:
        """In the file's order, by record; a block that is none of ours goes by its position. Only saving needs it."""
        by_source = {
            (source.table, source.position): (key, record, source)
            for key, (record, source) in gently(self._reader.records.items())
        }
        written, seen = {}, Counter[str]()
        ours = {table for table, _ in by_source}
        headless = {block.table for block in gently(self._reader.blocks) if block.table in ours and block.headless}
        for position, block in enumerate(gently(self._reader.blocks)):
            if block.table in headless:
                written["", str(position)] = _Written(block.as_comments(()))
                continue
            key, record, source = by_source.pop((block.table, seen[block.table]), (("", str(position)), None, None))
            seen[block.table] += 1
            written[key] = _Written(block, record, source=source) if source else _Written(block)
        # Records that were given inline, or with no header of their own, become blocks, to which more can be added.
        inline = {key_of(name) for name, value in self._reader.data.items() if value == []} & FIRST_TABLES
        for key, record, source in by_source.values():
            written[key] = _Written(self._new_block(key[0], source.raw), record, source=source)
            inline.add(key_of(source.table))
        written[_TOP].block = written[_TOP].block.edited(dict.fromkeys(inline))
        return written

    def _new_block(self, table: str, values: dict[str, Any]) -> Block:
        return new_block(self._reader.header_for(TABLES[table]), TABLES[table].single, values)

    def render(self, campaign: Campaign, stamp: Stamp) -> bytes:
        written = self._written
        written[_TOP].update(campaign.title, **flattened(stamp))
        new: dict[str, list[tuple[tuple[str, str], _Written]]] = {}
        for table, records in campaign.tables.items():
            for record_id, record in gently(records.items()):
                known = written.get((table, record_id))
                if not known:
                    block = self._new_block(table, flattened(record))
                    new.setdefault(table, []).append(((table, record_id), _Written(block, record)))
                elif table != "campaign" and (known.record != record or (known.source.supplied and not known.values)):
                    known.update(record)
        for table, blocks in new.items():
            self._insert(table, blocks)
        # A removed record's block is remembered, so that undo brings it back as it was.
        text = "".join(
            w.text if not t or i in campaign.tables[t] else w.remains for (t, i), w in gently(written.items())
        )
        return text.replace("\n", self._newline).encode()

    def _insert(self, table: str, blocks: list[tuple[tuple[str, str], _Written]]) -> None:
        """After the last of their own table, or where that table belongs."""
        items, names = list(self._written.items()), list(TABLES)
        own = [n for n, ((each, _), _) in enumerate(items) if each == table]
        earlier = own or [n for n, ((each, _), _) in enumerate(items) if each in names[: names.index(table)]]
        items[earlier[-1] + 1 : earlier[-1] + 1] = blocks
        self._written.clear()
        self._written.update(items)
