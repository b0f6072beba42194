"""Search as you type: names, then aliases, then mentions, then slips of the finger.

An index follows a mapping, and reads only what has changed in it. The reading can be spread over time.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from heapq import nsmallest
from typing import Any, Generic, NamedTuple, TypeVar

from gm_companion.rules.text import UNSPACED_SCRIPTS, split_words, squash, unmarked
from gm_companion.world.names import without_article
from gm_companion.world.terms import Terms

Thing = TypeVar("Thing")

_UNSPACED = re.compile(f"([{UNSPACED_SCRIPTS}]+)")
_PIECE = 6  # How many characters of a run without spaces make a term.
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_TO_SPACES = bytes.maketrans(_ASCII_PUNCTUATION, b" " * len(_ASCII_PUNCTUATION))
_LONGEST_QUERY = 200  # Characters.
_MOST_WORDS = 12
# Letters that a word needs, to be taken for a slip. Shorter ones are too often one slip away from some other word.
_SLIP_IN_NAME = 4
_SLIP_IN_TEXT = 8
_MOST_DEAD = 20_000


class Match(IntEnum):
    """The ways of matching, best first."""

    NAME = auto()
    ALIAS = auto()
    NAME_START = auto()
    NAME_WORDS = auto()
    ALIAS_START = auto()
    ALIAS_WORDS = auto()
    MENTION = auto()
    MENTION_START = auto()
    SLIPPED_NAME = auto()
    SLIPPED_ALIAS = auto()
    SLIPPED_WORDS = auto()
    SLIPPED_MENTION = auto()


class Wording(NamedTuple):
    """What something is found by. Among equal matches the lowest `rank` leads, and then the shortest name."""

    name: str
    aliases: Sequence[str] = ()
    body: str = ""
    rank: int = 0
    numbers: Sequence[str] = ()  # Aliases that are no words of a name: a year, a character's number.


class Found(NamedTuple):
    match: Match
    shelf: int  # Which of the indexes.
    key: str


class _TieBreak(NamedTuple):
    """The order among equal matches."""

    rank: int
    length: int
    name: str
    key: str


class _Indexed(NamedTuple):
    number: int  # By which the terms know it.
    thing: object
    wording: Wording


def words_of(text: str) -> list[str]:
    """In lower case, without marks or punctuation. Most are plain ASCII, which needs none of the slow work."""
    encoded = unicodedata.normalize("NFC", text).lower().encode(errors="replace")
    rough = encoded.translate(_TO_SPACES, delete=b"'`").decode()
    if rough.isascii():
        return rough.split()
    words: list[str] = []
    for word in rough.split():
        if word.isascii():
            words.append(word)
        else:
            words += _folded(word)
    return words


@lru_cache(maxsize=65_536)
def _folded(word: str) -> tuple[str, ...]:
    spaced = _UNSPACED.sub(r" \1 ", unmarked(word).replace("'", ""))
    return tuple(split_words(spaced))


def _terms_of(text: str) -> list[str]:
    """What a text is found by. Where there are no spaces a word may begin at any character, so a term does."""
    words = words_of(text)
    if not _UNSPACED.search(text):
        return words
    return [term for word in words for term in _pieces(word, step=1)]


def _query_words(query: str) -> list[str]:
    """What to look for among the terms."""
    return [piece for word in words_of(query) for piece in _pieces(word, step=_PIECE)]


def _pieces(word: str, step: int) -> list[str]:
    if not _UNSPACED.match(word):
        return [word]
    return [word[start : start + _PIECE] for start in range(0, len(word), step)]


def _spellings(name: str) -> set[str]:
    return {squash(without_article(each)) for each in (name, unmarked(name))}


class Index(Generic[Thing]):
    """Things by their words. `wording` says what each is found by."""

    def __init__(self, wording: Callable[[Thing], Wording]) -> None:
        self._wording = wording
        self._clear()

    def _clear(self) -> None:
        self.things: Mapping[str, Thing] = {}
        self._read: dict[str, _Indexed] = {}
        self._unread: list[str] = []
        self._ties: dict[int, _TieBreak] = {}
        self._dead: set[int] = set()  # Numbers that are still among the terms, of things since changed or gone.
        self._count = 0
        self._names = Terms()
        self._aliases = Terms()
        self._name_words = Terms()
        self._alias_words = Terms()
        self._body = Terms()

    @property
    def unread(self) -> int:
        return len(self._unread)

    def follow(self, things: Mapping[str, Thing]) -> "Index[Thing]":
        """Index these from now on. `things` must never change: give another mapping instead."""
        if things is self.things:
            return self
        if len(self._dead) > _MOST_DEAD:
            self._clear()
        self.things = things
        read = self._read
        for key in read.keys() - things.keys():
            self._dead.add(read.pop(key).number)
        self._unread = [key for key, thing in things.items() if key not in read or read[key].thing is not thing]
        self._unread.reverse()
        return self

    def reading(self) -> Iterator[None]:
        """A step for each thing that is new or changed."""
        while self._unread:
            self._take(self._unread.pop())
            yield None

    def read(self) -> "Index[Thing]":
        for _ in self.reading():
            pass
        return self

    def _take(self, key: str) -> None:
        thing = self.things[key]
        wording = self._wording(thing)
        old = self._read.get(key)
        if old and old.wording == wording:
            self._read[key] = old._replace(thing=thing)
            return
        if old:
            self._dead.add(old.number)
        self._count += 1
        number = self._count
        self._read[key] = _Indexed(number, thing, wording)
        name, aliases, body, rank, numbers = wording
        self._ties[number] = _TieBreak(rank, len(without_article(name)), name, key)
        named = _terms_of(" ".join((name, *aliases)))
        self._names.add(number, _spellings(name))
        self._aliases.add(number, [each for alias in (*aliases, *numbers) for each in _spellings(alias)])
        self._name_words.add(number, _terms_of(name))
        self._alias_words.add(number, named)
        self._body.add(number, [*named, *numbers, *_terms_of(body)])

    def matching(self, match: Match, whole: str, words: Sequence[str]) -> set[int]:
        ways: dict[Match, Callable[[], set[int]]] = {
            Match.NAME: lambda: self._names.exactly(whole),
            Match.ALIAS: lambda: self._aliases.exactly(whole),
            Match.NAME_START: lambda: self._names.starting(whole),
            Match.NAME_WORDS: lambda: self._name_words.all_of(words),
            Match.ALIAS_START: lambda: self._aliases.starting(whole),
            Match.ALIAS_WORDS: lambda: self._alias_words.all_of(words),
            Match.MENTION: lambda: set.intersection(*map(self._body.exactly, words)),
            Match.MENTION_START: lambda: self._body.all_of(words),
            Match.SLIPPED_NAME: lambda: self._names.slipped(whole, _SLIP_IN_NAME),
            Match.SLIPPED_ALIAS: lambda: self._aliases.slipped(whole, _SLIP_IN_NAME),
            Match.SLIPPED_WORDS: lambda: self._alias_words.all_of(words, _SLIP_IN_NAME),
            Match.SLIPPED_MENTION: lambda: self._body.all_of(words, _SLIP_IN_TEXT),
        }
        return ways[match]() - self._dead

    def best(self, numbers: Iterable[int], limit: int) -> list[_TieBreak]:
        return nsmallest(limit, map(self._ties.__getitem__, numbers))


def search(indexes: Sequence[Index[Any]], text: str, limit: int, *, names_only: bool = False) -> list[Found]:
    """Best first, among what the indexes have read."""
    query = without_article(text[:_LONGEST_QUERY])
    whole = squash(query)
    words = _query_words(query)[:_MOST_WORDS]
    if not words:
        return []
    found: list[Found] = []
    seen: list[set[int]] = [set() for _ in indexes]
    for match in Match:
        # A word that is spelled right is no slip: Prussia doesn't find Russia.
        is_spelt_right = bool(found) and found[0].match < Match.MENTION_START
        if len(found) >= limit or (match >= Match.SLIPPED_NAME and is_spelt_right):
            break
        if names_only and match in (Match.MENTION, Match.MENTION_START, Match.SLIPPED_MENTION):
            continue
        tier = []
        for shelf, index in enumerate(indexes):
            numbers = index.matching(match, whole, words) - seen[shelf]
            seen[shelf] |= numbers
            tier += [(tie, shelf) for tie in index.best(numbers, limit - len(found))]
        found += [Found(match, shelf, tie.key) for tie, shelf in sorted(tier)[: limit - len(found)]]
    return found
