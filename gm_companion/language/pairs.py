"""KEY=VALUE words whose key may be a name, or may be given more than once."""

import re
from collections.abc import Callable, Container, Iterable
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
    """In the order typed. With `only`, other keys are left for another argument."""

    stage, optional = FLAG, True

    def __init__(self, name: str, choices: Callable[[Reading], Iterable[str]], only: Container[str] = ()) -> None:
        self.name, self.choices, self.only = name, choices, only

    def read(self, reading: Reading) -> list[Pair]:
        pairs, left = [], reading.words.left
        for word in list(left):
            if (found := _PAIR.fullmatch(word.raw)) and (not self.only or Word(found[1], 0).keyword in self.only):
                pairs.append(Pair(Word(found[1], word.start), Word(found[2], word.start + found.start(2))))
                left.remove(word)
        if pairs:
            reading.wanted.append(self)
        return pairs

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.choices(reading)
