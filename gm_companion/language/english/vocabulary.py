"""The words that ship with the app, from `resources/english/`. They are read when they are first wanted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import tomli

from gm_companion.language.english.parser import grammar_words
from gm_companion.language.english.tokens import key_of
from gm_companion.resources import resource_path
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import NUMBER_WORDS

Value = TypeVar("Value")


class Sense(NamedTuple):
    """One thing that a phrase can mean, such as the GRADE 2."""

    kind: str
    value: str = ""


class Phrasebook(Generic[Value]):
    """Phrases of one word or more, each with what it may stand for."""

    def __init__(self) -> None:
        self.meanings: dict[tuple[str, ...], list[Value]] = {}
        self._longest: dict[str, int] = defaultdict(int)  # By first word.

    def add(self, key: tuple[str, ...], value: Value) -> None:
        if key:
            self.meanings.setdefault(key, []).append(value)
            self._longest[key[0]] = max(self._longest[key[0]], len(key))

    def starting(self, words: Sequence[str], at: int) -> Iterator[tuple[int, list[Value]]]:
        """Each phrase that starts here, shortest first: where it ends, and what it may stand for."""
        furthest = min(len(words), at + self._longest.get(words[at], 0))
        for end in range(at + 1, furthest + 1):
            if values := self.meanings.get(tuple(words[at:end])):
                yield end, values


@cache
def _file() -> dict[str, Any]:
    return tomli.loads(resource_path("english", "words.toml").read_text("utf-8"))


def _listed(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


@cache
def vocabulary() -> Phrasebook[Sense]:
    book: Phrasebook[Sense] = Phrasebook()
    for kind, phrases in _file()["words"].items():
        for phrase in _listed(phrases):
            book.add(key_of(phrase), Sense(kind))
    for kind in filter(str.isupper, _file()):
        for value, phrases in _file()[kind].items():
            for phrase in _listed(phrases):
                book.add(key_of(phrase), Sense(kind, value))
    return book


def kinds_of(word: str) -> set[str]:
    return {sense.kind for sense in vocabulary().meanings.get((word,), ())}


@cache
def known_words() -> frozenset[str]:
    """Every word of every phrase."""
    return _everyday().union(grammar_words(), *vocabulary().meanings)


@cache
def mendable_words() -> list[str]:
    """Those that a slip may be mended to."""
    kinds = set(_listed(_file()["mended"]))
    single_words = [(key[0], senses) for key, senses in vocabulary().meanings.items() if len(key) == 1]
    words = [word for word, senses in single_words if any(sense.kind in kinds for sense in senses)]
    return [*words, *(word for word in NUMBER_WORDS if word.endswith("teen"))]


@cache
def respellings() -> dict[str, str]:
    """`with`, by `w`."""
    return {short: word for word, shorts in _file()["respelt"].items() for short in _listed(shorts)}


@cache
def ordinary_words() -> frozenset[str]:
    """Words that mean nothing in a call, and are no slip for one that does, nor the start of a name."""
    lines = resource_path("english", "ordinary.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _everyday() -> frozenset[str]:
    return frozenset([*_listed(_file()["everyday"]), *NUMBER_WORDS])


def is_everyday(text: str) -> bool:
    """It is ordinary speech, so it names only what is called exactly that: `dead all` must not find Allan."""
    return plain(text) in _everyday()
