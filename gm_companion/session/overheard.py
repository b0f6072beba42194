"""Telling a radio call from a search, a name or a sum, when it has been typed into the wrong box."""

import re

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.features.canon.secrecy import gives_away, in_sight
from gm_companion.language.english.vocabulary import is_everyday, kinds_of
from gm_companion.language.kinds.blows import around_semicolons, blow_length
from gm_companion.language.kinds.names import matching, near_name
from gm_companion.language.kinds.when import when_length
from gm_companion.language.request import Request
from gm_companion.language.words import Word, Words, split
from gm_companion.rules.refusal import Refusal
from gm_companion.session.judging import is_accepted, judge

LONGEST_CALL = 12  # Words.
LONGEST_NAME = 3  # Words, counting any such as `took` between it and the wound.
_FIELD_COMMANDS = re.compile("hit|down|dying|dead|spare|bind|cauteri[sz]e|heal|amend|resist|burn|use|rest|stop|place")


def is_surely_a_call(present: Present, history: History, text: str) -> bool:
    """A number or a name in the cast and then a wound, or a command of the field and then someone; or English."""
    words = Words(text, split(text))
    if not 2 <= len(words.left) <= LONGEST_CALL:
        return False
    if _FIELD_COMMANDS.fullmatch(words.left[0].keyword):
        return _is_numbers(words.left[1]) or is_accepted(present, history, Request(text))
    return _is_about_someone(present, words) or _is_a_call_in_english(present, history, text)


def may_be_a_call(text: str) -> bool:
    """It ends in a wound or a `down`, whoever it names; or it is `down` and one name."""
    words = Words(text, split(text))
    if len(words.left) == 2 and words.left[0].keyword in ("down", "dying"):
        return not is_everyday(words.left[1].text)
    return _name_before_a_report(words) > 0


def is_an_open_call(present: Present, text: str) -> bool:
    """The players may see it: it is plainly a call, and names nothing secret, even in part or misspelt."""
    words = Words(text, split(text, comments=False))
    if not 2 <= len(words.left) <= LONGEST_CALL:
        return False
    is_a_command = bool(_FIELD_COMMANDS.fullmatch(words.left[0].keyword))
    names_one_stranger = _name_before_a_report(words) == 1
    if not (is_a_command or names_one_stranger or _is_about_someone(present, words)):
        return False
    campaign = present.campaign
    hidden = [who for who in campaign.everyone if not in_sight(campaign, who.id)]
    names = [piece.text for word in words.left for piece in word.pieces() if piece.text[:1].isalpha()]
    hints_at_one = any(matching(name, hidden) or near_name(name, hidden) for name in names)
    return not hints_at_one and not gives_away(campaign, text)


def _is_about_someone(present: Present, words: Words) -> bool:
    first = words.left[0]
    if _is_numbers(first):
        return any(_report_length(words, place) for place in range(1, len(words.left)))
    if is_everyday(first.text) or not matching(first.text.rstrip(","), present.campaign.everyone):
        return False
    return any(_report_length(words, place) for place in range(1, LONGEST_NAME + 1))


def _is_numbers(word: Word) -> bool:
    return bool(re.fullmatch("#?[0-9]+(,#?[0-9]+)*[,:]?", word.keyword))


def _is_a_call_in_english(present: Present, history: History, text: str) -> bool:
    try:
        outcome = judge(present, history, Request(text))
    except Refusal:
        return False
    return outcome.in_english and any(part.people for part in outcome.understood) and outcome.commands != ("place",)


def _report_length(words: Words, at: int) -> int:
    """How many words here make a state or a wound; 0 if none do. A bare number could as well be dice, and is none."""
    if at >= len(words.left):
        return 0
    word = words.left[at].keyword.rstrip(",")
    if word in ("down", "dying", "dead"):
        return 1
    length = blow_length(words, at)
    if length == 1 and word.isdecimal():
        return 0
    return length


def _name_before_a_report(words: Words) -> int:
    """How many words come before the wounds or the state that a line ends in, less any `took` or `is`."""
    pieces = Words(words.line, [piece for word in words.left for piece in around_semicolons(word)])
    if len(words.left) > LONGEST_CALL or _report_length(pieces, 0):
        return 0
    for start in range(1, len(pieces.left)):
        if _report_length(pieces, start) and _is_all_report(pieces, start):
            has_a_verb = start > 1 and bool(kinds_of(pieces.left[start - 1].keyword) & {"TAKES", "HAS", "IS"})
            return start - has_a_verb
    return 0


def _is_all_report(words: Words, place: int) -> bool:
    """From here to the end of the line, or to the semicolon before another call."""
    while place < len(words.left) and words.left[place].raw != ";":
        length = when_length(words, place) or _report_length(words, place)
        if not length and not words.left[place].raw.lower().startswith("place="):
            return False
        place += length or 1
    return True
