"""A TOML file as the text of its blocks, so that a save can change some keys and leave every other byte alone."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

import tomli
import tomli_w

from gm_companion.storage.file.codec import key_of
from gm_companion.storage.pace import breathe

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


class Block(NamedTuple):
    table: str  # As the file spells it. Empty for the keys at the top.
    statements: list[Statement]

    @property
    def text(self) -> str:
        return "".join(statement.text for statement in self.statements)

    @property
    def headless(self) -> bool:
        """It begins with something like [[initiative.seats]], and no [initiative]."""
        return next((each.nested for each in self.statements if each.text.lstrip()[:1] == "["), False)

    def as_comments(self, keys: Container[str]) -> "Block":
        """Only its comments, with these keys commented out among them."""
        lines: list[str] = []
        for each in self.statements:
            lines += [f"# {line}" for line in each.text.split("\n")[:-1]] if each.key in keys else each.comments
        return Block("", [Statement(f"{line}\n") for line in ["", *lines]] if lines else [])

    def line_of(self, key: str = "") -> int:
        """Where a key is, or failing that where the record begins."""
        real = [each for each in self.statements if each.text.strip()[:1] not in ("", "#")]
        return next((each.line for each in real if key and each.key == key), real[0].line if real else 1)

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
                statements += [Statement(f"{comment}\n") for comment in old.comments]
        own = [n for n, each in enumerate(statements) if not each.nested and each.text.strip()[:1] not in ("", "#")]
        end = own[-1] + 1 if own else 0
        statements[end:end] = [assignment(key, value) for key, value in waiting.items()]
        return Block(self.table, statements)


def new_block(table: str, single: bool, values: Mapping[str, Any]) -> Block:
    header = Statement(f"[{table}]\n" if single else f"[[{table}]]\n")
    return Block(table, [Statement("\n"), header, *(assignment(key, value) for key, value in values.items())])


def assignment(key: str, value: Any, *comment: str) -> Statement:
    if isinstance(value, list | tuple) and value:
        text = f"{_key(key)} = [\n{''.join(f'    {_inline(item)},{chr(10)}' for item in value)}]"
    elif isinstance(value, str) and "\n" in value and "\r" not in value:  # Paragraphs, as a person would write them.
        text = f"{_key(key)} = {tomli_w.dumps({'v': value}, multiline_strings=True)[4:-1]}"
    else:
        text = f"{_key(key)} = {_inline(value)}"
    return Statement("  ".join([text, *comment]) + "\n", key=key_of(key), comments=comment)


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else _inline(key)


def _inline(value: Any) -> str:
    """tomli-w would put a long list of tables under headers of its own, which would split the record."""
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items() if each is not None) + " }"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if type(value) is int:
        return str(value)
    return tomli_w.dumps({"v": value})[4:-1]


def _statements(text: str) -> Iterator[Statement]:
    start, line, depth, comments = 0, 1, 0, []
    for token in _TOKEN.finditer(text):
        if token[0] in "[{":
            depth += 1
        elif token[0] in "]}":
            depth -= 1
        elif token[0][0] == "#":
            comments.append(token[0])
        elif token[0] == "\n" and depth == 0:
            yield Statement(text[start : token.end()], line, comments=tuple(comments))
            start, line, comments = token.end(), line + text.count("\n", start, token.end()), []


def _path(statement: Statement, bare: re.Pattern[str]) -> list[str]:
    """The first parts of a key or header, however it is quoted or dotted."""
    if simple := bare.match(statement.text):
        return [simple[1]]
    first, inside = next(iter(tomli.loads(statement.text).items()))
    return [first, *list(inside)[:1]] if isinstance(inside, dict) else [first]


def split_blocks(text: str) -> list[Block]:
    """`text` is valid TOML that ends in a newline. A comment just above a header goes with it."""
    blocks = [block := Block("", [])]
    latest: dict[str, Block] = {}
    nested_key = ""
    for statement in _statements(text):
        opening = statement.text.lstrip()[:1]
        if opening == "[":
            table, *inner = _path(statement, _BARE_HEADER)
            breathe()
            above = _take_heading(block.statements)
            if not inner or table not in latest:
                blocks.append(Block(table, []))
                latest[table] = blocks[-1]
            block, nested_key = latest[table], key_of(inner[0]) if inner else ""
            block.statements.extend([*above, statement._replace(key=nested_key, nested=bool(inner))])
        elif opening in ("", "#"):
            block.statements.append(statement)
        else:
            key = nested_key or key_of(_path(statement, _BARE_KEY)[0])
            block.statements.append(statement._replace(key=key, nested=bool(nested_key)))
    return blocks


def _take_heading(statements: list[Statement]) -> list[Statement]:
    at = len(statements)
    for opening in ("#", ""):
        while at and statements[at - 1].text.lstrip()[:1] == opening:
            at -= 1
    heading, statements[at:] = statements[at:], []
    return heading
