"""Where each key of a TOML text stands, so that it can be renamed with every other byte left alone."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import tomli

from gm_companion.storage.file.blocks import STRING

KeyPath = tuple[str | int, ...]  # As it would be looked up in the parsed data.

_TOKEN = re.compile(rf"""{STRING}|#[^\n]*|[\[\]{{}},=.\n]|[^\s\[\]{{}},=.#"']+""", re.DOTALL)


class KeySpan(NamedTuple):
    path: KeyPath  # In the header of a [[block]], it ends with the block's position.
    start: int
    end: int


def key_spans(text: str) -> Iterator[KeySpan]:
    """`text` is valid TOML that ends in a newline."""
    return _Scanner(text).document()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = (token for token in _TOKEN.finditer(text) if not token[0].startswith("#"))
        self._token = next(self._tokens, None)
        self._blocks: Counter[KeyPath] = Counter()  # How many [[blocks]] each path has had so far.

    @property
    def _next(self) -> str:
        return self._token[0] if self._token else ""

    def _take(self) -> re.Match[str]:
        taken = self._token
        assert taken
        self._token = next(self._tokens, None)
        return taken

    def _skip(self, *symbols: str) -> int:
        skipped = 0
        while self._next in symbols:
            self._take()
            skipped += 1
        return skipped

    def document(self) -> Iterator[KeySpan]:
        table: KeyPath = ()
        self._skip("\n")
        while self._next:
            if self._next == "[":
                header = self._header()
                table = header[-1].path
                yield from header
            else:
                yield from self._assignment(table)
            self._skip("\n")

    def _dotted_key(self) -> list[re.Match[str]]:
        parts = [self._take()]
        while self._skip("."):
            parts.append(self._take())
        return parts

    def _header(self) -> list[KeySpan]:
        is_block = self._skip("[") == 2
        parts = self._dotted_key()
        self._skip("]")
        path: KeyPath = ()
        spans = []
        for part in parts:
            path += (_name(part[0]),)
            if is_block and part is parts[-1]:
                self._blocks[path] += 1
            if self._blocks[path]:
                path += (self._blocks[path] - 1,)
            spans.append(KeySpan(path, *part.span()))
        return spans

    def _assignment(self, path: KeyPath) -> Iterator[KeySpan]:
        for part in self._dotted_key():
            path += (_name(part[0]),)
            yield KeySpan(path, *part.span())
        self._skip("=")
        yield from self._value(path)

    def _value(self, path: KeyPath) -> Iterator[KeySpan]:
        if self._next not in ("[", "{"):
            while self._next not in (",", "]", "}", "\n"):
                self._take()
            return
        is_list = self._take()[0] == "["
        position = 0
        self._skip("\n")
        while self._next not in ("]", "}"):
            if is_list:
                yield from self._value((*path, position))
            else:
                yield from self._assignment(path)
            position += 1
            self._skip(",", "\n")
        self._take()


def _name(key: str) -> str:
    return next(iter(tomli.loads(f"{key} = 0"))) if key[0] in "\"'" else key
