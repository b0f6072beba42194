"""Slips of the fingers. A short word is one slip from too many others, so less is forgiven in it."""

from collections.abc import Iterable
from itertools import groupby

from gm_companion.rules.text import nearest, places_within

SHORTEST = 3
ANY_SLIP_IN_A_WORD = 5  # Letters.
ANY_SLIP_IN_A_NAME = 6  # Anne is not Anna, nor Marta Maria.


def slips_for(typed: str, words: Iterable[str], any_slip_from: int) -> list[str]:
    """The words that this could be a slip for."""
    if len(typed) < SHORTEST or not typed.isalpha():
        return []
    choices = list(words)
    near = [choices[place] for place in places_within(1, typed, choices)]
    return [word for word in near if _is_a_slip(typed, word, any_slip_from)]


def _is_a_slip(typed: str, word: str, any_slip_from: int) -> bool:
    is_swapped = sorted(typed) == sorted(word)
    if is_swapped or _undoubled(typed) == _undoubled(word):
        return True
    if typed[0] != word[0]:
        return False
    if typed == word[:-1] and any_slip_from == ANY_SLIP_IN_A_WORD:
        return True
    has_lost_a_letter = len(typed) < len(word)
    return len(word) + has_lost_a_letter >= any_slip_from and len(typed) > SHORTEST


def _undoubled(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def one_slip_from(text: str, choices: Iterable[str]) -> str | None:
    """For an offer: the choice that differs by one letter missed, added, mistyped or swapped. Figures are no slip."""
    if len(text) < SHORTEST or any(letter.isdecimal() for letter in text):
        return None
    one_edit = 1 - 1.01 / len(text)
    return nearest(text, choices, one_edit)
