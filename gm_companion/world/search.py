"""Search as you type: names, then aliases, then mentions, then slips of the finger."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto

from gm_companion.rules.text import plain, squash
from gm_companion.world.entry import Entry, unlinked

_WORD = re.compile(r"[^\W_]+")
_LONGEST_QUERY = 200
# Shorter words are too often one slip away from some other word.
_SLIP_IN_NAME, _SLIP_IN_PREFIX, _SLIP_IN_TEXT, _TWO_SLIPS = 4, 7, 8, 11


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


def without_article(name: str) -> str:
    return plain(name).removeprefix("the ")


def _words(text: str) -> list[str]:
    return _WORD.findall(plain(text).replace("'", ""))


def _other_names(entry: Entry) -> list[str]:
    """An event also goes by its year."""
    return [*entry.aliases, *(str(year) for year in (entry.year, entry.until) if year is not None)]


def _body(entry: Entry) -> Iterator[str]:
    yield from (entry.name, *_other_names(entry), unlinked(entry.text), entry.note, entry.ours)
    yield from (value for _, value in entry.facts)
    for table in entry.tables:
        # A cell with a link repeats another entry, which is the better hit.
        yield from (cell for row in (table.columns, *table.rows) for cell in row if "[[" not in cell)


class _Terms:
    """Terms in alphabetical order, each with the entries that it belongs to."""

    def __init__(self, terms_by_entry: Iterable[Iterable[str]]) -> None:
        self._owners: dict[str, set[int]] = {}
        for number, terms in enumerate(terms_by_entry):
            for term in terms:
                self._owners.setdefault(term, set()).add(number)
        self._terms = sorted(self._owners)

    def exactly(self, word: str) -> set[int]:
        return self._owners.get(word, set())

    def starting(self, word: str) -> set[int]:
        first, last = bisect_left(self._terms, word), bisect_left(self._terms, word + "\U0010ffff")
        return self._owning(self._terms[first:last])

    def slipped(self, word: str, shortest: int) -> set[int]:
        """Owners of a term that `word` mistypes, or that it has begun to."""
        if len(word) < shortest or not word.isalpha():
            return set()
        from rapidfuzz import process  # Only mistakes pay for this import.
        from rapidfuzz.distance import OSA

        slips = 2 if len(word) >= _TWO_SLIPS else 1
        near = process.extract(word, self._terms, scorer=OSA.distance, score_cutoff=slips, limit=None)
        if not near and len(word) >= _SLIP_IN_PREFIX:
            starts = [term[: len(word)] for term in self._terms]
            near = process.extract(word, starts, scorer=OSA.distance, score_cutoff=1, limit=None)
        return self._owning(self._terms[place] for _, _, place in near)

    def _owning(self, terms: Iterable[str]) -> set[int]:
        return set().union(*(self._owners[term] for term in terms))


class Index:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._names = _Terms([squash(without_article(entry.name))] for entry in entries)
        self._aliases = _Terms([squash(without_article(alias)) for alias in _other_names(entry)] for entry in entries)
        self._name_words = _Terms(_words(entry.name) for entry in entries)
        self._alias_words = _Terms(_words(" ".join((entry.name, *entry.aliases))) for entry in entries)
        self._body_words = _Terms(_words(" ".join(_body(entry))) for entry in entries)
        # Among equal matches: things before the events named after them, then the shortest name.
        self._ties = [(entry.year is not None, len(without_article(entry.name)), entry.name) for entry in entries]

    def search(self, text: str, limit: int) -> list[Entry]:
        query = without_article(text[:_LONGEST_QUERY])
        whole, words = squash(query), _words(query)
        if not words:
            return []
        best: dict[int, Match] = {}
        for match, numbers in self._matches(whole, words):
            for number in numbers:
                best.setdefault(number, match)
        # A word that is spelled right is no slip: Prussia doesn't find Russia.
        if min(best.values(), default=Match.MENTION_START) >= Match.MENTION_START:
            for match, numbers in self._slips(whole, words):
                for number in numbers:
                    best.setdefault(number, match)
        ranked = sorted(best, key=lambda number: (best[number], self._ties[number]))
        return [self._entries[number] for number in ranked[: max(limit, 0)]]

    def _matches(self, whole: str, words: list[str]) -> Iterator[tuple[Match, set[int]]]:
        yield Match.NAME, self._names.exactly(whole)
        yield Match.ALIAS, self._aliases.exactly(whole)
        yield Match.NAME_START, self._names.starting(whole)
        yield Match.NAME_WORDS, set.intersection(*map(self._name_words.starting, words))
        yield Match.ALIAS_START, self._aliases.starting(whole)
        yield Match.ALIAS_WORDS, set.intersection(*map(self._alias_words.starting, words))
        yield Match.MENTION, set.intersection(*map(self._body_words.exactly, words))
        yield Match.MENTION_START, set.intersection(*map(self._body_words.starting, words))

    def _slips(self, whole: str, words: list[str]) -> Iterator[tuple[Match, set[int]]]:
        yield Match.SLIPPED_NAME, self._names.slipped(whole, _SLIP_IN_NAME)
        yield Match.SLIPPED_ALIAS, self._aliases.slipped(whole, _SLIP_IN_NAME)
        for match, terms, shortest in (
            (Match.SLIPPED_WORDS, self._alias_words, _SLIP_IN_NAME),
            (Match.SLIPPED_MENTION, self._body_words, _SLIP_IN_TEXT),
        ):
            yield match, set.intersection(*(terms.starting(word) | terms.slipped(word, shortest) for word in words))
