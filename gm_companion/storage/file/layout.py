"""Where each record's block lies in a file that we wrote.

It is kept in the cache with the file's contents, and so used only for those very bytes. With it, the first save after
opening needn't parse the file: at the benchmark's usual load that would take 2 s.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
import tomli

from gm_companion.campaign.merge import Address
from gm_companion.campaign.records import TABLES
from gm_companion.campaign.state import Campaign
from gm_companion.storage.file.breathing import gently
from gm_companion.storage.file.written import Written

TOP = ("campaign", "campaign")
NO_TABLE = ""  # For a block that is none of ours, which goes by its position.


class Piece(msgspec.Struct, array_like=True, gc=False):
    table: str
    id: str
    spelling: str  # Of the table, in the file.
    length: int  # In characters, with Unix line ends.
    is_plain: bool  # It has no keys of the GM's own.


def packed(pieces: Iterable[Piece]) -> bytes:
    """One at a time, so that the saver can breathe. All at once held up the window for 9 ms at each save."""
    return b"\n".join(map(msgspec.json.encode, pieces))


def blocks_by(layout: bytes, text: str, campaign: Campaign) -> dict[Address, Written]:
    """In the file's order. `campaign` is what the text says."""
    pieces = msgspec.json.Decoder(Piece).decode_lines(layout)
    blocks = {}
    start = 0
    for position, piece in enumerate(gently(pieces)):
        own_text = text[start : start + piece.length]
        start += piece.length
        if piece.table == NO_TABLE:
            blocks[NO_TABLE, str(position)] = Written(piece.spelling, own_text)
        else:
            record = campaign.tables[piece.table][piece.id]
            blocks[piece.table, piece.id] = Written(piece.spelling, own_text, record, _values(piece, own_text))
    top = blocks[TOP]
    others = (block for (table, _), block in blocks.items() if table == NO_TABLE)
    blocks[TOP] = Written("", top.text, top.record, _top_values(top, others))
    return blocks


def _values(piece: Piece, text: str) -> dict[str, Any] | None:
    """None for a block that can wait until its record changes."""
    is_single = TABLES[piece.table].single
    if (piece.table, piece.id) == TOP or (piece.is_plain and not is_single):
        return None
    found: Any = tomli.loads(text)[piece.spelling]
    values: dict[str, Any] = found if is_single else found[0]
    return values


def _top_values(top: Written, others: Iterable[Written]) -> dict[str, Any]:
    """A table of the GM's own counts as a key of the top."""
    return tomli.loads("".join(block.text for block in (top, *others)))
