"""Telling a radio call from a search, a name or a sum, when it has been typed into the wrong box."""

import re

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.language.blows import blow_length
from gm_companion.language.everyday import is_everyday
from gm_companion.language.names import matching
from gm_companion.language.request import Request
from gm_companion.language.words import Word, Words, split
from gm_companion.session.judging import is_accepted

LONGEST_CALL = 12  # Words.
_FIELD_COMMANDS = re.compile("hit|down|dying|dead|spare|bind|cauteri[sz]e|heal|amend|resist|burn|use|rest|stop|place")
_STATES = ("down", "dying", "dead")


def sounds_like_a_call(present: Present, history: History, text: str) -> bool:
    """Someone and then a wound, or a command of the field and then someone. It needn't be one that would be taken."""
    words = Words(text, split(text))
    if not 2 <= len(words.left) <= LONGEST_CALL:
        return False
    first, second = words.left[:2]
    if _FIELD_COMMANDS.fullmatch(first.keyword):
        return _is_numbers(second) or is_accepted(present, history, Request(text))
    if _is_numbers(first):
        return any(_is_a_wound(words, place) for place in range(1, len(words.left)))
    is_someone = not is_everyday(first.text) and matching(first.text.rstrip(","), present.campaign.everyone)
    return bool(is_someone) and any(_is_a_wound(words, place) for place in range(1, min(4, len(words.left))))


def _is_numbers(word: Word) -> bool:
    return bool(re.fullmatch("#?[0-9]+(,#?[0-9]+)*[,:]?", word.keyword))


def _is_a_wound(words: Words, place: int) -> bool:
    """Not a bare number, which could as well be dice."""
    length = blow_length(words, place)
    word = words.left[place].keyword.rstrip(",")
    return word in _STATES or length > 1 or (length == 1 and not word.isdecimal())
