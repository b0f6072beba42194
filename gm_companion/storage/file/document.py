"""A campaign file in memory. Saving rewrites only what changed, which is quick and keeps the GM's comments and keys."""

from collections import Counter
from functools import cached_property
from typing import Any

from gm_companion.campaign.records import TABLES, Person, Record
from gm_companion.campaign.settled import figures_now, has_a_past, keeping_the_past, settled_until
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.figures import with_figures
from gm_companion.storage.decoding import decoded
from gm_companion.storage.file.blocks import Block, new_block
from gm_companion.storage.file.codec import PLAYED_AS, flattened, key_of, own_keys, secrecy_slips, with_inner_own_keys
from gm_companion.storage.file.contents import FORMAT, Contents, Stamp
from gm_companion.storage.file.reader import Reader, Source
from gm_companion.storage.migrations import format_1
from gm_companion.storage.pace import gently

BLANK = f"format = {FORMAT}\n".encode()
_NO_SOURCE = Source("", 0, {})
_UNSAID = object()
_TOP = ("campaign", "campaign")


def _kind(record: Record | None) -> Any:
    return type(getattr(record, "sheet", record))


def _played_as(campaign: Campaign, record: Record) -> dict[str, Any]:
    if isinstance(record, Person) and record.id in campaign.characters and has_a_past(campaign, record.id):
        return {PLAYED_AS: flattened(figures_now(campaign, record))}
    return {}


class _Written:
    """A block, and the record that it now says."""

    def __init__(self, block: Block, record: Record | None = None, source: Source = _NO_SOURCE) -> None:
        self.block = block
        self.text = block.text
        self.record = record
        self.source = source
        self.more: dict[str, Any] = {}  # Keys of ours that it has besides the record's.
        self.values: dict[str, Any] | None = None  # Worked out when the record first changes.

    @cached_property
    def remains(self) -> str:
        """What stays in the file once the record is gone: whatever the GM wrote there that isn't ours."""
        own = {key_of(key) for key in own_keys(self.source.raw, _kind(self.record))}
        return self.block.as_comments(own).text

    def update(self, record: Record, more: dict[str, Any]) -> None:
        is_whole = self.values is not None or not self.source.supplied
        if record == self.record and more == self.more and is_whole:
            return
        kind = _kind(record)
        slips = secrecy_slips(self.source.raw, kind)
        if self.values is None:
            said = flattened(self.record) | self.more if self.record else {}
            self.values = said | dict.fromkeys([*self.source.supplied, *slips.values()], _UNSAID)
        values = flattened(record) | more
        changed = {key: values.get(key) for key in values | self.values if values.get(key) != self.values.get(key)}
        changed |= dict.fromkeys(map(key_of, slips))  # Or someone who has been revealed would be hidden again.
        self.block = self.block.edited(with_inner_own_keys(changed, self.source.raw, kind))
        self.text = self.block.text
        self.record = record
        self.more = more
        self.values = values


class Document:
    """Its text is read only when it is first needed, which with `known` contents is at the first save."""

    def __init__(self, name: str, data: bytes, now: int, entries_used: int = 0, known: Contents | None = None) -> None:
        self._name, self.data, self._now, self._entries_used = name, data, now, entries_used
        self._newline = "\n"
        self._about_encoding: list[str] = []
        self.contents = known or self._contents()

    @cached_property
    def _reader(self) -> Reader:
        read = decoded(self.data)
        if read.is_assumed:
            advice = "If its accents are wrong, save it from your editor as UTF-8."
            self._about_encoding = [f"{self._name} isn't Unicode, and was read as {read.encoding}. {advice}"]
        self._newline = "\r\n" if "\r\n" in read.text else "\n"
        text = read.text.replace("\r\n", "\n").replace("\r", "\n")
        return Reader(self._name, text if text.endswith("\n") else text + "\n", self._now, self._entries_used)

    def _contents(self) -> Contents:
        reader = self._reader
        as_read = Campaign.of(record for record, _ in gently(reader.records.values()))
        campaign = format_1.upgraded_campaign(as_read) if reader.stamp.format == 1 else as_read
        campaign = self._with_the_past_kept(campaign)
        was_added_to = campaign is not as_read or any(source.supplied for _, source in reader.records.values())
        hints = [*self._about_encoding, *reader.upgrades, *reader.hints]
        return Contents(campaign, reader.stamp, reader.last_entry, hints, was_added_to or not reader.stamp.id)

    def _with_the_past_kept(self, campaign: Campaign) -> Campaign:
        """A sheet that was changed by hand regrades no more than one changed in the app."""
        reader = self._reader
        edited = {
            who: with_figures(campaign.characters[who].sheet, figures)
            for who, figures in reader.played_as.items()
            if figures != figures_now(campaign, campaign.characters[who])
        }
        if not edited:
            return campaign
        now = max(self._now, reader.stamp.as_of or self._now)
        settled = max(settled_until(campaign, now), campaign.horizon)
        changes = []
        for who, old_sheet in edited.items():
            theirs = campaign.facts_of.get(who, ())
            changes += keeping_the_past(old_sheet, theirs, campaign, who, settled, reader.new_id())
        return campaign.applied(changes)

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
        inline = {key_of(name) for name, value in self._reader.data.items() if value == []} & TABLES.keys()
        for key, record, source in by_source.values():
            written[key] = _Written(self._new_block(key[0], source.raw), record, source=source)
            inline.add(key_of(source.table))
        written[_TOP].block = written[_TOP].block.edited(dict.fromkeys(inline))
        for who, figures in self._reader.played_as.items():
            written["characters", who].more = {PLAYED_AS: flattened(figures)}
        return written

    def _new_block(self, table: str, values: dict[str, Any]) -> Block:
        return new_block(table, TABLES[table].single, values)

    def render(self, campaign: Campaign, stamp: Stamp) -> bytes:
        written = self._written
        written[_TOP].update(campaign.title, flattened(stamp))
        new: dict[str, list[tuple[tuple[str, str], _Written]]] = {}
        for table, records in campaign.tables.items():
            for record_id, record in gently(records.items()):
                known = written.get((table, record_id))
                if not known:
                    known = _Written(self._new_block(table, flattened(record)), record)
                    new.setdefault(table, []).append(((table, record_id), known))
                if table != "campaign":
                    known.update(record, _played_as(campaign, record))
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
