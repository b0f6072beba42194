"""Finding names in running text, whatever their case, accents or script."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gm_companion.rules.text import UNSPACED_SCRIPTS, unmarked

_NOT_OF_A_WORD = rf"\0-/:-@\[-`{{-\xbf\u0964\u0965\u060c\u2000-\u2bff\u3000-\u3004\uff01-\uff0f{UNSPACED_SCRIPTS}"
# Where a script has no spaces, each character counts as a word.
_WORD = re.compile(rf"[^{_NOT_OF_A_WORD}]+|[{UNSPACED_SCRIPTS}]")
_folded = lru_cache(maxsize=65_536)(unmarked)

Words = tuple[str, ...]


class Mention(NamedTuple):
    start: int
    end: int
    name: str


def words_in(text: str) -> Words:
    return tuple(map(_folded, _WORD.findall(text)))


def words_of_name(name: str) -> Words:
    words = words_in(name)
    if len(words) > 1 and words[0] == "the":
        return words[1:]
    return words


class NameFinder:
    """Looks for any of a set of names."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = {words_of_name(name): name for name in names}
        self.names.pop((), None)
        self._longest: dict[str, int] = {}  # By a name's first word.
        for words in self.names:
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def mentions(self, text: str) -> Iterator[Mention]:
        """Whole names, in order, the longest at each place."""
        if not self.names:
            return
        words = words_in(text)
        if self._longest.keys().isdisjoint(words):
            return
        places = list(_WORD.finditer(text))
        first = 0
        while first < len(words):
            size = self._length_at(words, first)
            if size:
                name = self.names[words[first : first + size]]
                yield Mention(places[first].start(), places[first + size - 1].end(), name)
            first += size or 1

    def _length_at(self, words: Words, first: int) -> int:
        """How many words from here make a name; 0 if none do."""
        longest = min(self._longest.get(words[first], 0), len(words) - first)
        for size in range(longest, 0, -1):
            if words[first : first + size] in self.names:
                return size
        return 0
