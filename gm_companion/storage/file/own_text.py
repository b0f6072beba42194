"""The GM's own comments and keys, taken out of one copy of a campaign's file to be put into another."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import tomli

from gm_companion.storage.file.blocks import Block, Statement, assignment, comment_line
from gm_companion.storage.file.codec import key_of


class Scrap(NamedTuple):
    """A comment, or a key with its value, and the record in whose block it stands."""

    table: str
    id: str
    text: str


OwnText = tuple[Scrap, ...]


def scraps_in(block: Block, own_keys: Mapping[str, Any]) -> list[str]:
    comments = [f"{comment}\n" for statement in block.statements for comment in statement.comments]
    return comments + [assignment(key, value).text for key, value in own_keys.items()]


def without(text: OwnText, other: OwnText) -> OwnText:
    known = set(other)
    return tuple(scrap for scrap in text if scrap not in known)


def with_scraps(block: Block, raw: Mapping[str, Any], scraps: Iterable[str]) -> tuple[Block, dict[str, Any]]:
    """The block and its values, with those that it lacks. A key that it has with another value comes as a comment."""
    values = dict(raw)
    added = []
    for text in scraps:
        given = tomli.loads(text)
        if given and not set(map(key_of, given)) & set(map(key_of, values)):
            values |= given
            added += [assignment(key, value) for key, value in given.items()]
        elif not given:
            added += _comments_lacking(block, text.split("\n")[:-1])
        elif any(values.get(key) != value for key, value in given.items()):
            added += _comments_lacking(block, [f"# {line}" for line in text.split("\n")[:-1]])
    return block.extended(added), values


def _comments_lacking(block: Block, comments: list[str]) -> list[Statement]:
    has = {comment for statement in block.statements for comment in statement.comments}
    if has.issuperset(comments):
        return []
    return list(map(comment_line, comments))
