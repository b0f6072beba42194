"""The shape of a radio call, whoever it names: a name, and then a report of what has happened to them."""

from typing import NamedTuple

from gm_companion.language.blows import around_semicolons, blow_length
from gm_companion.language.misheard import FILLERS
from gm_companion.language.when import when_length
from gm_companion.language.words import Word, Words

LONGEST_CALL = 12  # Words.
_STATES = ("down", "dying", "dead")


class CallShape(NamedTuple):
    name: list[Word]
    report: list[Word]  # Without any `took` or `is` before it.


def report_length(words: Words, at: int) -> int:
    """How many words here make a state or a wound; 0 if none do. A bare number could as well be dice, and is none."""
    if at >= len(words.left):
        return 0
    word = words.left[at].keyword.rstrip(",")
    if word in _STATES:
        return 1
    length = blow_length(words, at)
    if length == 1 and word.isdecimal():
        return 0
    return length


def call_shape(words: Words) -> CallShape | None:
    """If the words end in wounds or a state, with any times and places, and something comes before those."""
    if len(words.left) > LONGEST_CALL:
        return None
    pieces = Words(words.line, [piece for word in words.left for piece in around_semicolons(word)])
    if report_length(pieces, 0):
        return None
    for start in range(1, len(pieces.left)):
        if report_length(pieces, start) and _is_all_report(pieces, start):
            name = pieces.left[:start]
            if len(name) > 1 and name[-1].keyword in FILLERS:
                name.pop()
            return CallShape(name, pieces.left[start:])
    return None


def _is_all_report(words: Words, place: int) -> bool:
    """From here to the end of the line, or to the semicolon before another call."""
    while place < len(words.left) and words.left[place].raw != ";":
        length = when_length(words, place) or report_length(words, place)
        if not length and not words.left[place].raw.lower().startswith("place="):
            return False
        place += length or 1
    return True
