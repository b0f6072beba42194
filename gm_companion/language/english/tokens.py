"""Cutting a line of English into words, figures and marks."""

import re
from functools import lru_cache
from typing import NamedTuple

from gm_companion.rules.text import plain

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_ENDING = r"['’](?:s|ve|re|ll|d)\b"
_PLAIN_WORDS = re.compile("[a-z ]+")
_TOKEN = re.compile(
    rf"""
      ["“„][^"“”„]*["”]                                 # In quotes.
    | (?<![^\W_])w/(?!o)                               # With.
    | (?:-+|=)>                                        # An arrow.
    | (?<![0-9])-[0-9][0-9:.]*(?<![:.])(?:[hms][0-9]+)*(?:[hms]\b)?(?![^\W\d])  # -4, -90s, -4:30
    | (?<![^\W\d])[ap]\.m\b\.?                         # p.m.
    | [0-9]+(?:[-:./][0-9]+)+(?![^\W\d]{{1,2}}(?<![ap]m)\b)  # 14:16, 2.5, 2-3
    | [0-9]+(?:la|ra|ll|rl|b|a|l|st|nd|rd|th)(?![^\W\d_])    # 3b, 2nd
    | [0-9]+
    | (?<=[0-9])x(?=[a-z]{{3}})                          # 2xsingle
    | {_ENDING}
    | {_LETTERS}(?:(?!{_ENDING})['’]{_LETTERS})*
    | (?P<hyphen>(?<=[^\W_])-(?=[^\W\d]))
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    text: str  # Without case or accents.
    raw: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def is_quoted(self) -> bool:
        return len(self.raw) > 2 and self.raw[0] in '"“„'


def tokens_of(line: str) -> list[Token]:
    """A hyphen within a word is a space."""
    return [Token(plain(each[0]), each[0], each.start()) for each in _TOKEN.finditer(line) if not each["hyphen"]]


@lru_cache(maxsize=8192)
def key_of(phrase: str) -> tuple[str, ...]:
    """What a phrase or a name is looked up by."""
    if _PLAIN_WORDS.fullmatch(phrase):  # As are nearly all of the vocabulary's thousands.
        return tuple(phrase.split())
    return tuple(token.text for token in tokens_of(phrase))
