"""A TOML file as the text of its blocks, so that a save can change some keys and leave every other byte alone."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

import tomli
import tomli_w

from gm_companion.storage.file.breathing import gently
from gm_companion.storage.file.codec import key_of

STRING = r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\''
_TOKEN = re.compile(rf"{STRING}|#[^\n]*|[\[\]{{}}\n]", re.DOTALL)
_BARE_KEY = re.compile(r"\s*([\w-]+)\s*=")
_BARE_HEADER = re.compile(r"\s*\[\[?([\w-]+)\]")


class Statement(NamedTuple):
    text: str
    line: int = 0
    key: str = ""  # The record's key that it gives, in our spelling. Empty for headers, comments and blank lines.
    comments: tuple[str, ...] = ()
    nested: bool = False  # Under a header such as [[characters.abilities]].

    @property
    def opening(self) -> str:
        """`[` for a header, `#` for a comment, and nothing for a blank line."""
        return self.text.lstrip()[:1]

    @property
    def says_something(self) -> bool:
        return self.opening not in ("", "#")


class Block(NamedTuple):
    table: str  # As the file spells it. Empty for the keys at the top.
    statements: list[Statement]

    @property
    def text(self) -> str:
        return "".join(statement.text for statement in self.statements)

    @property
    def headless(self) -> bool:
        """It begins with something like [[initiative.seats]], and no [initiative]."""
        return next((each.nested for each in self.statements if each.opening == "["), False)

    def as_comments(self, keys: Container[str]) -> "Block":
        """Only its comments, with these keys commented out among them."""
        lines: list[str] = []
        for each in self.statements:
            if each.key in keys:
                lines += [f"# {line}" for line in each.text.split("\n")[:-1]]
            else:
                lines += each.comments
        if not lines:
            return Block("", [])
        return Block("", [Statement("\n"), *map(comment_line, lines)])

    def line_of(self, key: str = "") -> int:
        """Where a key is, or failing that where the record begins."""
        real = [each for each in self.statements if each.says_something]
        found = [each for each in real if key and each.key == key] or real
        return found[0].line if found else 1

    def edited(self, values: Mapping[str, Any]) -> "Block":
        """With these keys set, or removed where the value is None. Their comments stay."""
        waiting = {key: value for key, value in values.items() if value is not None}
        statements = []
        for old in self.statements:
            if old.key not in values:
                statements.append(old)
            elif old.key in waiting and not old.nested and (old.text.count("\n") == 1 or not old.comments):
                statements.append(assignment(old.key, waiting.pop(old.key), *old.comments))
            else:
                statements += map(comment_line, old.comments)
        return Block(self.table, statements).extended([assignment(key, value) for key, value in waiting.items()])

    def extended(self, more: list[Statement]) -> "Block":
        """With these after its last key."""
        own = [place for place, each in enumerate(self.statements) if each.says_something and not each.nested]
        end = own[-1] + 1 if own else 0
        return Block(self.table, [*self.statements[:end], *more, *self.statements[end:]])


def comment_line(comment: str) -> Statement:
    return Statement(f"{comment}\n", comments=(comment,))


def new_block(table: str, single: bool, values: Mapping[str, Any]) -> Block:
    header = f"[{table}]\n" if single else f"[[{table}]]\n"
    assignments = [assignment(key, value) for key, value in values.items()]
    return Block(table, [Statement("\n"), Statement(header), *assignments])


def assignment(key: str, value: Any, *comment: str) -> Statement:
    if isinstance(value, list | tuple) and value:
        items = "".join(f"    {_inline(item)},\n" for item in value)
        text = f"{_key(key)} = [\n{items}]"
    elif isinstance(value, str) and "\n" in value and "\r" not in value:  # Paragraphs, as a person would write them.
        text = f"{_key(key)} = {_as_toml(value, multiline=True)}"
    else:
        text = f"{_key(key)} = {_inline(value)}"
    return Statement("  ".join([text, *comment]) + "\n", key=key_of(key), comments=comment)


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else _inline(key)


def _inline(value: Any) -> str:
    """tomli-w would put a long list of tables under headers of its own, which would split the record."""
    if isinstance(value, dict):
        pairs = [f"{_key(key)} = {_inline(each)}" for key, each in value.items() if each is not None]
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if type(value) is int:
        return str(value)
    return _as_toml(value)


def _as_toml(value: Any, *, multiline: bool = False) -> str:
    return tomli_w.dumps({"v": value}, multiline_strings=multiline).removeprefix("v = ").removesuffix("\n")


def _statements(text: str) -> Iterator[Statement]:
    start = 0
    line = 1
    depth = 0
    comments = []
    for token in _TOKEN.finditer(text):
        if token[0] in "[{":
            depth += 1
        elif token[0] in "]}":
            depth -= 1
        elif token[0][0] == "#":
            comments.append(token[0])
        elif token[0] == "\n" and depth == 0:
            yield Statement(text[start : token.end()], line, comments=tuple(comments))
            line += text.count("\n", start, token.end())
            start = token.end()
            comments = []


def _path(statement: Statement, bare: re.Pattern[str]) -> list[str]:
    """The first parts of a key or header, however it is quoted or dotted."""
    if simple := bare.match(statement.text):
        return [simple[1]]
    first, inside = next(iter(tomli.loads(statement.text).items()))
    return [first, *list(inside)[:1]] if isinstance(inside, dict) else [first]


def split_blocks(text: str) -> list[Block]:
    """`text` is valid TOML that ends in a newline. A comment just above a header goes with it."""
    block = Block("", [])
    blocks = [block]
    latest: dict[str, Block] = {}
    nested_key = ""
    for statement in gently(_statements(text)):
        if statement.opening == "[":
            table, *inner = _path(statement, _BARE_HEADER)
            above = _take_heading(block.statements)
            if not inner or table not in latest:
                blocks.append(Block(table, []))
                latest[table] = blocks[-1]
            block = latest[table]
            nested_key = key_of(inner[0]) if inner else ""
            block.statements.extend([*above, statement._replace(key=nested_key, nested=bool(inner))])
        elif not statement.says_something:
            block.statements.append(statement)
        else:
            key = nested_key or key_of(_path(statement, _BARE_KEY)[0])
            block.statements.append(statement._replace(key=key, nested=bool(nested_key)))
    return blocks


def block_of(table: str, text: str) -> Block:
    """One block, from its text."""
    return Block(table, [statement for block in split_blocks(text) for statement in block.statements])


def _take_heading(statements: list[Statement]) -> list[Statement]:
    """Takes the comments off the end, and the blank lines before those."""
    at = len(statements)
    for opening in ("#", ""):
        while at and statements[at - 1].opening == opening:
            at -= 1
    heading = statements[at:]
    del statements[at:]
    return heading
