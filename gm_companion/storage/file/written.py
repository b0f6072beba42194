"""One block of a campaign file between saves.

It is kept as text, and taken apart again only when its record changes. Parsed, the benchmark's usual file takes 110 MB.
"""

from collections.abc import Iterable
from typing import Any

import tomli

from gm_companion.campaign.records import Record
from gm_companion.storage.file.blocks import Block, block_of
from gm_companion.storage.file.codec import flattened, key_of, key_types, own_keys, secrecy_slips, with_inner_own_keys
from gm_companion.storage.file.own_text import scraps_in, with_scraps
from gm_companion.storage.file.reader import Source

_UNSAID = object()


def _kind(record: Record | None) -> Any:
    return type(getattr(record, "sheet", record))


class Written:
    """A block, and the record that it now says."""

    __slots__ = ("_as_read", "_is_untouched", "_raw", "_remains", "_supplied", "more", "record", "table", "text")

    def __init__(
        self,
        table: str,
        text: str,
        record: Record | None = None,
        raw: dict[str, Any] | None = None,
        supplied: Iterable[str] = (),
    ) -> None:
        """`table` is as the file spells it. Without `raw`, the record's values are read from the text when needed."""
        self.table = table
        self.text = text
        self.record = record
        self.more: dict[str, Any] = {}  # Keys of ours that it has besides the record's.
        self._as_read = text
        self._raw = raw
        self._supplied = tuple(supplied)
        self._is_untouched = True
        self._remains: str | None = None

    @classmethod
    def of(cls, block: Block, record: Record | None = None, source: Source | None = None) -> "Written":
        if not source:
            return cls(block.table, block.text, record, {})
        return cls(block.table, block.text, record, source.raw, source.supplied)

    @property
    def is_plain(self) -> bool:
        """It is known to have no keys of the GM's own."""
        return not self._raw

    @property
    def block(self) -> Block:
        return block_of(self.table, self.text)

    @property
    def raw(self) -> dict[str, Any]:
        """Its values as they were read."""
        if self._raw is not None:
            return self._raw
        values: dict[str, Any] = tomli.loads(self._as_read)[self.table][0]
        return values

    def forget_raw(self) -> None:
        """For a block under a header such as [[facts]]. Any with keys of the GM's own are kept at hand."""
        if self.raw.keys() <= key_types(_kind(self.record)).keys():
            self._raw = None

    @property
    def own_keys(self) -> dict[str, Any]:
        if not (self.record and self._raw):
            return {}
        return own_keys(self._raw, _kind(self.record))

    def scraps(self, keys: dict[str, Any]) -> list[str]:
        """Its comments, and these of its keys."""
        if not keys and "#" not in self.text:
            return []
        return scraps_in(self.block, keys)

    @property
    def remains(self) -> str:
        """What stays in the file once the record is gone: whatever the GM wrote there that isn't ours."""
        if self._remains is None:
            self._remains = self.block.as_comments(set(map(key_of, self.own_keys))).text
        return self._remains

    def remove_keys(self, keys: set[str]) -> None:
        self.text = self.block.edited(dict.fromkeys(keys)).text

    def update(self, record: Record, more: dict[str, Any]) -> None:
        lacks_keys = self._is_untouched and self._supplied
        if record != self.record or more != self.more or lacks_keys:
            self._rewrite(record, more)
        self.record = record  # Even an equal one, so that the campaign's is the only copy.
        self.more = more

    def _rewrite(self, record: Record, more: dict[str, Any]) -> None:
        kind = _kind(record)
        raw = self.raw
        slips = secrecy_slips(raw, kind)
        said = flattened(self.record) | self.more if self.record else {}
        if self._is_untouched:
            said |= dict.fromkeys([*self._supplied, *slips.values()], _UNSAID)
        values = flattened(record) | more
        changed = {key: values.get(key) for key in values | said if values.get(key) != said.get(key)}
        changed |= dict.fromkeys(map(key_of, slips))  # Or someone who has been revealed would be hidden again.
        self.text = self.block.edited(with_inner_own_keys(changed, raw, kind)).text
        self._is_untouched = False

    def adopt(self, scraps: list[str]) -> None:
        block, self._raw = with_scraps(self.block, self.raw, scraps)
        self.text = block.text
