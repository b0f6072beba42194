"""The words of the world's commands."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, get_args

from gm_companion.language.arguments import Flag
from gm_companion.language.free_text import in_quotes, require_unbroken, swallowed
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.words import Word, Words, as_word, quote
from gm_companion.rules.text import plain
from gm_companion.world.lore import KindWord, LinkWord

if TYPE_CHECKING:
    from gm_companion.world.entry import Entry

KIND_WORDS: tuple[str, ...] = get_args(KindWord)
LINK_WORDS: tuple[str, ...] = get_args(LinkWord)
KEYS = ("name", "kind", "text", "annotation", "aliases", "year", "pin", "secret")
_MOST_SUGGESTED = 400


def as_paragraphs(typed: str) -> str:
    r"""A command is one line, so `\n` stands for a line break, and `\\` for a backslash."""
    text = re.sub(r"\\([n\\])", lambda escape: "\n" if escape[1] == "n" else "\\", typed)
    return "\n".join(line.rstrip() for line in text.splitlines()).strip()


def as_line(text: str) -> str:
    """One word that reads back as these paragraphs, less anything that is not text."""
    lines = (re.sub("[\0-\x08\x0e-\x1f\ud800-\udfff]", "", line).replace("\\", "\\\\") for line in text.splitlines())
    return quote("\\n".join(lines))


class EntryName(Argument):
    name = "ENTRY"

    def read(self, reading: Reading) -> "Entry":
        from gm_companion.features.canon.choosing import take_entry

        return take_entry(reading)

    def suggest(self, reading: Reading) -> Iterable[str]:
        from gm_companion.features.canon.public_world import visible_gazetteer

        names = (entry.name for entry in visible_gazetteer(reading.call.before).entries.values())
        begun = (name for name in names if f" {reading.typing}" in f" {plain(name)}")
        return list(map(as_word, islice(begun, _MOST_SUGGESTED)))


class EntryNames(EntryName):
    name = "ENTRY..."

    def read(self, reading: Reading) -> "list[Entry]":  # type: ignore[override]
        from gm_companion.features.canon.choosing import take_entries

        reading.wanted.append(self)
        return take_entries(reading)


class Phrase(Argument):
    """All the words that are left, as one name."""

    def __init__(self, name: str, entries: bool = False) -> None:
        self.name, self._entries = name, entries

    def read(self, reading: Reading) -> str:
        words = reading.words.take(len(reading.words.left))
        require_unbroken(reading, words)
        if not self._entries and len(words) > 1 and words[-1].raw in ("secret", "hidden"):
            secret = reading.words.offer("Make it GM only", words[-1:], "secret=yes")
            raise swallowed(reading, words, words[-1].raw, "meant to hide it", secret, in_quotes(reading, words))
        return " ".join(word.text for word in words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return EntryName().suggest(reading) if self._entries else ()


class OneWord(Argument):
    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, reading: Reading) -> str:
        return reading.words.take()[0].text


class LastFlag(Flag):
    """Only as the last word, so that the Secret Society needs no quotes."""

    def read(self, reading: Reading) -> int:
        left = reading.words.left
        return len(reading.words.take(at=len(left) - 1)) if left and left[-1].keyword == self.name else 0


class Typed(NamedTuple):
    words: Words
    keys: list[Word]

    def __bool__(self) -> bool:
        return bool(self.keys)


class EntryKeys(Argument):
    name, stage, optional = "KEY=VALUE...", FLAG, True

    def read(self, reading: Reading) -> Typed:
        if typed := reading.words.take_keys():
            reading.wanted.append(self)
        return Typed(reading.words, typed)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{key}=" for key in (*KEYS, *LINK_WORDS)]
