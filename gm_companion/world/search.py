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

Thing = TypeVar("Thing")

_UNSPACED = re.compile(f"([{UNSPACED_SCRIPTS}]+)")
_PIECE = 6  # How many characters of a run without spaces make a term.
_SPACED = bytes(c if chr(c).isalnum() or c > 127 else 32 for c in range(256))
_LONGEST_QUERY, _MOST_WORDS = 200, 12
# Shorter words are too often one slip away from some other word.
_SLIP_IN_NAME, _SLIP_IN_PREFIX, _SLIP_IN_TEXT, _TWO_SLIPS = 4, 7, 8, 11
_MOST_DEAD = 20_000
_FEW = 60  # Owners, whose own terms it is quicker to read than everyone's.


class Match(IntEnum):
    """Best first."""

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


def words_of(text: str) -> list[str]:
    """Most words are plain ASCII, which needs none of the slow work."""
    rough = unicodedata.normalize("NFC", text).lower().encode(errors="replace").translate(_SPACED, b"'`").decode()
    if rough.isascii():
        return rough.split()
    return [word for each in rough.split() for word in ((each,) if each.isascii() else _folded(each))]


@lru_cache(maxsize=65_536)
def _folded(word: str) -> tuple[str, ...]:
    spaced = _UNSPACED.sub(r" \1 ", unmarked(word).replace("'", ""))
    return tuple(split_words(spaced))


def _terms_of(text: str) -> list[str]:
    """Where there are no spaces a word may begin at any character, so a term does."""
    words = words_of(text)
    if not _UNSPACED.search(text):
        return words
    return [term for word in words for term in _pieces(word, 1)]


def _pieces(word: str, step: int) -> list[str]:
    if not _UNSPACED.match(word):
        return [word]
    return [word[start : start + _PIECE] for start in range(0, len(word), step)]


def _spellings(name: str) -> set[str]:
    return {squash(without_article(each)) for each in (name, unmarked(name))}


class _Terms:
    """Terms, each with the numbers of whatever it belongs to."""

    def __init__(self) -> None:
        self._owners: dict[str, list[int]] = {}
        self._by_initial: dict[str, list[str]] = {}
        self._by_length: dict[int, list[str]] = {}
        self._by_middle: dict[str, list[str]] = {}
        self._joined: dict[int, str] = {}

    def add(self, number: int, terms: Iterable[str]) -> None:
        owners, terms = self._owners, set(terms)
        self._joined[number] = " " + " ".join(terms)
        for term in terms:
            if term in owners:
                owners[term].append(number)
            elif term:
                owners[term] = [number]
                self._by_initial.setdefault(term[0], []).append(term)
                self._by_length.setdefault(len(term), []).append(term)
                self._by_middle.setdefault(term[2:4], []).append(term)

    def exactly(self, word: str) -> set[int]:
        return set(self._owners.get(word, ()))

    def starting(self, word: str) -> set[int]:
        return self._owning([term for term in self._by_initial.get(word[:1], ()) if term.startswith(word)])

    def all_of(self, words: Sequence[str], slips_from: int = 0) -> set[int]:
        """Owners of a term that starts with each word, or that it mistypes if it has `slips_from` letters."""
        found: set[int] | None = None
        for word in sorted(set(words), key=len, reverse=True):  # The longest is likely the rarest.
            if found is not None and len(found) <= _FEW:
                theirs = {number: self._joined[number] for number in found}
                owners = {number for number, terms in theirs.items() if f" {word}" in terms}
                if slips_from and len(owners) < len(found):
                    owners |= self.slipped(word, slips_from, "".join(theirs.values()).split())
            else:
                owners = self.starting(word) | (self.slipped(word, slips_from) if slips_from else set())
            if not (found := owners if found is None else owners & found):
                break
        return found or set()

    def slipped(self, word: str, shortest: int, among: Sequence[str] = ()) -> set[int]:
        """Owners of a term that `word` mistypes, or that it has begun to."""
        if len(word) < shortest or any(map(str.isdigit, word)):
            return set()
        from rapidfuzz import process  # Only mistakes pay for this import.
        from rapidfuzz.distance import OSA

        size, slips = len(word), 2 if len(word) >= _TWO_SLIPS else 1
        terms = list(among)
        for length in () if among else range(size - slips, size + slips + 1):
            terms += self._by_length.get(length, ())
        near = process.extract(word, terms, scorer=OSA.distance, score_cutoff=slips, limit=None)
        if not near and size >= _SLIP_IN_PREFIX:
            # One slip leaves the first letter alone, or else all from the third on.
            alike = among or (*self._by_initial.get(word[0], ()), *self._by_middle.get(word[2:4], ()))
            terms = [term for term in alike if len(term) > size]
            starts = [term[:size] for term in terms]
            near = process.extract(word, starts, scorer=OSA.distance, score_cutoff=1, limit=None)
        return self._owning([terms[place] for _, _, place in near])

    def _owning(self, terms: Iterable[str]) -> set[int]:
        return set().union(*map(self._owners.__getitem__, terms))


class Index(Generic[Thing]):
    def __init__(self, wording: Callable[[Thing], Wording]) -> None:
        self._wording = wording
        self._clear()

    def _clear(self) -> None:
        self.things: Mapping[str, Thing] = {}
        self._read: dict[str, tuple[int, Thing, Wording]] = {}
        self._unread: list[str] = []
        self._ties: dict[int, tuple[int, int, str, str]] = {}
        self._dead: set[int] = set()  # Numbers that are still among the terms, of things since changed or gone.
        self._count = 0
        self._names, self._aliases, self._name_words, self._alias_words, self._body = (_Terms() for _ in range(5))

    @property
    def unread(self) -> int:
        return len(self._unread)

    def follow(self, things: Mapping[str, Thing]) -> "Index[Thing]":
        """`things` must never change: give another mapping instead."""
        if things is not self.things:
            if len(self._dead) > _MOST_DEAD:
                self._clear()
            read, self.things = self._read, things
            for key in read.keys() - things.keys():
                self._dead.add(read.pop(key)[0])
            self._unread = [key for key, thing in things.items() if key not in read or read[key][1] is not thing]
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
        thing, old = self.things[key], self._read.get(key)
        wording = self._wording(thing)
        if old and old[2] == wording:
            self._read[key] = old[0], thing, old[2]
            return
        if old:
            self._dead.add(old[0])
        number = self._count = self._count + 1
        self._read[key] = number, thing, wording
        name, aliases, body, rank, numbers = wording
        self._ties[number] = rank, len(without_article(name)), name, key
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

    def best(self, numbers: Iterable[int], limit: int) -> list[tuple[int, int, str, str]]:
        return nsmallest(limit, map(self._ties.__getitem__, numbers))


def search(indexes: Sequence[Index[Any]], text: str, limit: int, *, names_only: bool = False) -> list[Found]:
    """Best first, among what the indexes have read."""
    query = without_article(text[:_LONGEST_QUERY])
    whole = squash(query)
    words = [piece for word in words_of(query) for piece in _pieces(word, _PIECE)][:_MOST_WORDS]
    found: list[Found] = []
    seen: list[set[int]] = [set() for _ in indexes]
    for match in Match if words else ():
        # A word that is spelled right is no slip: Prussia doesn't find Russia.
        if len(found) >= limit or (match >= Match.SLIPPED_NAME and found and found[0].match < Match.MENTION_START):
            break
        if names_only and match in (Match.MENTION, Match.MENTION_START, Match.SLIPPED_MENTION):
            continue
        tier = []
        for shelf, index in enumerate(indexes):
            numbers = index.matching(match, whole, words) - seen[shelf]
            seen[shelf] |= numbers
            tier += [(tie, shelf) for tie in index.best(numbers, limit - len(found))]
        found += [Found(match, shelf, tie[-1]) for tie, shelf in sorted(tier)[: limit - len(found)]]
    return found
