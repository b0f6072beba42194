"""KEY=VALUE words whose key may be a name, or may be given more than once."""

import re
from collections.abc import Container
from typing import NamedTuple

from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.words import Word

_PAIR = re.compile(r"""((?:["“”„][^"“”„]*["“”„]|[^="“”„])+)=(.*)""", re.S)


class Pair(NamedTuple):
    key: Word
    value: Word

    @property
    def parts(self) -> list[str]:
        """The value, between its commas."""
        return [piece.text for piece in self.value.pieces()]


class Pairs(Argument):
    """Picks out the pairs, in the order typed. A subclass `resolve`s them into one plain value."""

    stage = FLAG
    optional = True
    only: Container[str] = ()  # If there are any, other keys are left for another argument.

    def read(self, reading: Reading) -> list[Pair]:
        pairs = []
        for word in list(reading.words.left):
            found = _PAIR.fullmatch(word.raw)
            if not found:
                continue
            key = Word(found[1], word.start)
            if self.only and key.keyword not in self.only:
                continue
            pairs.append(Pair(key, Word(found[2], word.start + found.start(2))))
            reading.words.left.remove(word)
        if pairs:
            reading.wanted.append(self)
        return pairs
