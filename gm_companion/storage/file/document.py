"""A campaign file in memory. Saving rewrites only what changed, which is quick and keeps the GM's comments and keys."""

import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.merge import Address
from gm_companion.campaign.records import TABLES, Person, Record
from gm_companion.campaign.settled import figures_now, has_a_past, keeping_the_past, settled_until
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.figures import with_figures
from gm_companion.storage.decoding import decoded
from gm_companion.storage.file.blocks import Block, new_block
from gm_companion.storage.file.breathing import gently
from gm_companion.storage.file.codec import PLAYED_AS, flattened, key_of, own_keys
from gm_companion.storage.file.contents import FORMAT, Contents, Edit, Stamp, checksum_of
from gm_companion.storage.file.layout import NO_TABLE, TOP, Piece, blocks_by, packed
from gm_companion.storage.file.own_text import OwnText, Scrap
from gm_companion.storage.file.reader import Reader
from gm_companion.storage.file.written import Written
from gm_companion.storage.migrations import format_1

BLANK = f"format = {FORMAT}\n".encode()


def _played_as(campaign: Campaign, record: Record) -> dict[str, Any]:
    if isinstance(record, Person) and record.id in campaign.characters and has_a_past(campaign, record.id):
        return {PLAYED_AS: flattened(figures_now(campaign, record))}
    return {}


def _new_block(table: str, values: dict[str, Any]) -> Block:
    return new_block(table, TABLES[table].single, values)


class Document:
    """With `known` contents its text isn't parsed until the first save, nor then if they have its layout."""

    def __init__(self, name: str, data: bytes, now: int, entries_used: int = 0, known: Contents | None = None) -> None:
        self.data = data
        self._name = name
        self._now = now
        self._entries_used = entries_used
        self._newline = "\n"
        self._about_encoding: list[str] = []
        self._adopting: dict[Address, list[str]] = {}
        self.contents = known or self._contents()

    @cached_property
    def _reader(self) -> Reader:
        read = decoded(self.data)
        if read.is_assumed:
            advice = "If its accents are wrong, save it from your editor as UTF-8."
            self._about_encoding = [f"{self._name} isn't Unicode, and was read as {read.encoding}. {advice}"]
        if "\r\n" in read.text:
            self._newline = "\r\n"
        text = read.text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.endswith("\n"):
            text += "\n"
        return Reader(self._name, text, self._now, self._entries_used)

    def _contents(self) -> Contents:
        reader = self._reader
        as_read = Campaign.of(record for record, _ in gently(reader.records.values()))
        campaign = format_1.upgraded_campaign(as_read) if reader.stamp.format == 1 else as_read
        campaign = self._with_the_past_kept(campaign)
        was_added_to = campaign is not as_read or any(source.supplied for _, source in reader.records.values())
        return Contents(
            campaign,
            replace(reader.stamp, checksum=""),
            reader.last_entry,
            hints=[*self._about_encoding, *reader.upgrades, *reader.hints],
            incomplete=was_added_to or not reader.stamp.id,
            edit=self._edit(),
        )

    def _edit(self) -> Edit | None:
        reader = self._reader
        added = []
        others = []
        for address, (record, source) in gently(reader.records.items()):
            if "id" in source.supplied:
                added.append(address)
            else:
                others.append(record)
        has_more = reader.stamp.checksum not in ("", checksum_of(others))
        if not added and not has_more:
            return None
        return Edit(f"{zlib.crc32(self.data):08x}", added, has_more)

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
    def _written(self) -> dict[Address, Written]:
        """In the file's order. Only saving needs it."""
        return self._as_laid_out() if self.contents.layout else self._as_parsed()

    def _as_laid_out(self) -> dict[Address, Written]:
        campaign = self.contents.campaign
        text = self.data.decode()
        if "\r\n" in text:
            self._newline = "\r\n"
        written = blocks_by(self.contents.layout, text.replace("\r\n", "\n"), campaign)
        for who, person in gently(campaign.people.items()):
            written["characters", who].more = _played_as(campaign, person)
        return written

    def _as_parsed(self) -> dict[Address, Written]:
        reader = self._reader
        unplaced = {(source.table, source.position): address for address, (_, source) in reader.records.items()}
        ours = {table for table, _ in unplaced}
        headless = {block.table for block in reader.blocks if block.table in ours and block.headless}
        written = {}
        seen = Counter[str]()
        for position, block in enumerate(gently(reader.blocks)):
            if block.table in headless:
                written[NO_TABLE, str(position)] = Written.of(block.as_comments(()))
                continue
            if address := unplaced.pop((block.table, seen[block.table]), None):
                written[address] = Written.of(block, *reader.records[address])
                if not TABLES[address[0]].single:
                    written[address].forget_raw()
            else:
                written[NO_TABLE, str(position)] = Written.of(block)
            seen[block.table] += 1
        # Records that were given inline, or with no header of their own, become blocks, to which more can be added.
        inline = {key_of(name) for name, value in reader.data.items() if value == []} & TABLES.keys()
        for address in unplaced.values():
            record, source = reader.records[address]
            written[address] = Written.of(_new_block(address[0], source.raw), record, source)
            inline.add(key_of(source.table))
        written[TOP].remove_keys(inline)
        for who, figures in reader.played_as.items():
            written["characters", who].more = {PLAYED_AS: flattened(figures)}
        del self._reader  # It is many times the size of the file.
        return written

    def own_text(self) -> OwnText:
        """What stands in no record's block is counted with the top of the file."""
        scraps = []
        for address, written in self._written.items():
            keys = written.own_keys
            if address == TOP:
                keys = own_keys(keys, Stamp)
            place = TOP if address[0] == NO_TABLE else address
            scraps += [Scrap(*place, text) for text in written.scraps(keys)]
        return tuple(scraps)

    def adopt(self, text: OwnText) -> None:
        """From another copy. Each scrap goes in at the first save that has its record."""
        for table, record_id, scrap in dict.fromkeys(text):
            self._adopting.setdefault((table, record_id), []).append(scrap)

    def render(self, campaign: Campaign, stamp: Stamp) -> bytes:
        if stamp.format == FORMAT:
            records = (record for table in campaign.tables.values() for record in table.values())
            stamp = replace(stamp, checksum=checksum_of(records))
        self._written[TOP].update(campaign.title, flattened(stamp))
        for table in TABLES:
            if table != "campaign":
                self._update_table(campaign, table)
        for address in self._adopting.keys() & self._written.keys():
            self._written[address].adopt(self._adopting.pop(address))
        pieces = []
        for (table, record_id), written in gently(self._written.items()):
            # A removed record's block is remembered, so that undo brings it back as it was.
            is_removed = table != NO_TABLE and record_id not in campaign.tables[table]
            text = written.remains if is_removed else written.text
            pieces.append(text)
        return "".join(pieces).replace("\n", self._newline).encode()

    def layout(self, campaign: Campaign) -> bytes:
        """Of what `render` has just made of this."""
        return packed(self._pieces(campaign))

    def _pieces(self, campaign: Campaign) -> Iterator[Piece]:
        for (table, record_id), written in gently(self._written.items()):
            if table == NO_TABLE or record_id in campaign.tables[table]:
                yield Piece(table, record_id, written.table, len(written.text), written.is_plain)
            elif written.remains:
                yield Piece(NO_TABLE, "", "", len(written.remains), True)

    def _update_table(self, campaign: Campaign, table: str) -> None:
        new = []
        for record_id, record in gently(campaign.tables[table].items()):
            written = self._written.get((table, record_id))
            if not written:
                written = Written.of(_new_block(table, flattened(record)), record)
                new.append(((table, record_id), written))
            written.update(record, _played_as(campaign, record))
        if new:
            self._insert(table, new)

    def _insert(self, table: str, blocks: list[tuple[Address, Written]]) -> None:
        """After the last of their own table, or where that table belongs."""
        counts = Counter(each for each, _ in gently(self._written))
        names = list(TABLES)
        to_follow = {table} if counts[table] else set(names[: names.index(table)])
        ahead = sum(counts[each] for each in to_follow)
        in_order = {}
        for address, written in gently(self._written.items()):
            in_order[address] = written
            ahead -= address[0] in to_follow
            if not ahead and address[0] in to_follow:
                in_order.update(blocks)
        self._written = in_order
