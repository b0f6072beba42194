"""A line of English, in the exact language. Every word is accounted for, or the line has no meaning."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.state import Campaign
from gm_companion.language.call import Call
from gm_companion.language.english.clauses import Clause
from gm_companion.language.english.meanings import MOST_MEANINGS, Meaning, meanings_of
from gm_companion.language.english.parser import Parser, Slots, TooTangled, rules
from gm_companion.language.english.people import LONGEST_STRANGER, add_someone, cast_of
from gm_companion.language.english.phrases import add_guesses, sentence_of
from gm_companion.language.english.sentence import Sentence
from gm_companion.language.english.snags import snag_in
from gm_companion.language.english.tokens import Token, tokens_of
from gm_companion.language.english.vocabulary import kinds_of, known_words, mendable_words, ordinary_words, vocabulary
from gm_companion.language.words import as_word
from gm_companion.rules.refusal import Refusal

LONGEST_SENTENCE = 80  # Words and marks.
LONGEST_TEXT = 600  # Characters.
MOST_PARSES = 200
LONGEST_RETRIED = 20  # Words and marks. A longer line isn't read again for the sake of an offer.

_NO_CALL = "That isn't a whole call with one meaning. Say who and what, as in: 17 took a double to the arm."
_EXACT_WORDS = ("down", "now", "ago", "via", "place")
_EXACT_KINDS = {"GRADE", "CURT_GRADE", "PART", "SIDE", "SIDED_PART", "UNIT"}
_WHY_NOT = {
    "negation": "“{}” says that something didn't happen, so nothing is recorded.",
    "question": "“{}” asks a question, so nothing is recorded.",
    "intention": "“{}” speaks of something that hasn't happened yet, so nothing is recorded.",
    "hedge": "“{}” leaves it in doubt, so nothing is recorded.",
    "choice": "“{}” leaves a choice open, so nothing is recorded.",
}


class Translation(NamedTuple):
    """What a line could mean. If it has a `doubt`, which says why, none of the `lines` may be run unasked."""

    lines: list[str]
    doubt: str = ""
    is_telling: bool = False  # The doubt says more than that the words don't fit.


def preparing(campaign: Campaign) -> Iterator[object]:
    """The slow work of the first line, in steps small enough for a window to take between keys."""
    for rule in rules().values():
        yield rule.needs, rule.starts
    yield vocabulary()
    yield known_words(), mendable_words(), ordinary_words()
    yield cast_of(campaign)
    yield catalogue_of(campaign)


def translate(call: Call, text: str) -> Translation:
    """It raises a refusal for a call about something that isn't on record."""
    tokens = tokens_of(text[: LONGEST_TEXT + 1])
    if len(tokens) > LONGEST_SENTENCE or len(text) > LONGEST_TEXT:
        limits = f"{LONGEST_SENTENCE} words and {LONGEST_TEXT} characters"
        return Translation([], f"A call in English can have at most {limits}. Give each call a line of its own.")
    sentence = sentence_of(call, tokens)
    parser = Parser(sentence.phrases)
    meanings = _meanings(call, parser.parses("line"))
    furthest = parser.furthest
    if not meanings and not _doubt_word(sentence):
        meanings = _meanings(call, parser.parses("loose_line"))
    if sure := [meaning for meaning in meanings if not meaning.doubt]:
        return _unless_snagged(call, sentence, sure)
    if meanings:
        return Translation(_lines(meanings), meanings[0].doubt, is_telling=True)
    return _untranslated(call, sentence, furthest)


def _unless_snagged(call: Call, sentence: Sentence, meanings: list[Meaning]) -> Translation:
    lines = _lines(meanings)
    snag = snag_in(sentence, Clause(tuple(slot for meaning in meanings for slot in meaning.slots)))
    if not snag:
        return Translation(lines)
    if snag.otherwise:
        lines = [*_guesses(call, sentence_of(call, snag.otherwise)), *lines]
    return Translation(lines, snag.question, is_telling=True)


def _meanings(call: Call, parses: list[Slots]) -> list[Meaning]:
    if len(parses) > MOST_PARSES:
        raise TooTangled
    meanings: list[Meaning] = []
    refusals: list[Refusal] = []
    for slots in parses:
        try:
            meanings += meanings_of(call, slots)
        except Refusal as refusal:
            refusals.append(refusal)
    if not refusals:
        return meanings
    if not meanings:
        raise refusals[0]
    return [meaning._replace(doubt=f"That has another meaning. {refusals[0].message}") for meaning in meanings]


def _lines(meanings: list[Meaning]) -> list[str]:
    return list(dict.fromkeys(meaning.line for meaning in meanings))[:MOST_MEANINGS]


def _untranslated(call: Call, sentence: Sentence, furthest: int) -> Translation:
    """Name the word that is in the way, with what the rest would mean where that is of use."""
    if add_someone(sentence, cast_of(call.campaign)) and (offered := _guesses(call, sentence)):
        provisional = [f"provisional {line}" for line in offered]
        reason = "That doesn't say who it is. You can add a stranger now, and merge them once you know."
        return Translation(provisional, reason, is_telling=True)
    if doubt := _doubt_word(sentence):
        start, end, why = doubt
        settled = [each for each in _without_the_doubt(sentence, start, end, why) if len(each) <= LONGEST_RETRIED]
        offered = [line for tokens in settled for line in _guesses(call, sentence_of(call, tokens))]
        return Translation(offered, _WHY_NOT[why].format(sentence.as_typed(start, end)), is_telling=True)
    if unknown := [at for at in range(len(sentence)) if _is_new(sentence, at)]:
        return _with_an_unknown_word(call, sentence, unknown, furthest)
    if furthest < len(sentence):
        return Translation([], f"“{sentence.tokens[furthest].raw}” doesn't fit there.")
    return Translation([], _NO_CALL)


def _with_an_unknown_word(call: Call, sentence: Sentence, unknown: list[int], furthest: int) -> Translation:
    """It may be a stranger, a place, or a word that the call can do without."""
    at = next((each for each in unknown if each >= furthest - 1), unknown[0])
    reason = f"“{sentence.tokens[at].raw}” is not a word of a call, or a name in the cast."
    is_half_typed = at == len(sentence) - 1 and any(word.startswith(sentence.word(at)) for word in known_words())
    if is_half_typed or not 2 <= len(sentence) <= LONGEST_RETRIED:
        return Translation([], reason)
    offered = _guesses(call, sentence) if add_guesses(sentence) else []
    if offered and (stranger := _stranger(sentence, offered)):
        return Translation(offered, f"Nobody is called “{stranger}”.", is_telling=True)
    if not offered and len(unknown) == 1:
        offered = _guesses(call, sentence_of(call, [*sentence.tokens[:at], *sentence.tokens[at + 1 :]]))
    return Translation(offered, reason)


def sounds_like_english(text: str) -> bool:
    """It has a word of a call that the exact language has no use for."""
    words = [token.text for token in tokens_of(text[:LONGEST_TEXT]) if token.text.isalpha()]
    return any(
        word in known_words() and word not in _EXACT_WORDS and not kinds_of(word) & _EXACT_KINDS for word in words
    )


def _stranger(sentence: Sentence, offered: list[str]) -> str:
    """The name that the line starts with, if the first reading takes it for one."""
    names = [sentence.as_typed(0, end) for end in range(1, min(len(sentence), LONGEST_STRANGER + 1))]
    return next(
        (name for name in reversed(names) if sentence.has(0, "NEW_WORD", "FOE") and as_word(name) in offered[0]), ""
    )


def _is_new(sentence: Sentence, at: int) -> bool:
    return sentence.has(at, "NEW_WORD") and not sentence.has(at, "NOISE")


def _doubt_word(sentence: Sentence) -> tuple[int, int, str] | None:
    """Where it starts and ends, and what kind it is. A negation outweighs a question, and so on."""
    found = []
    for at in range(len(sentence)):
        if not sentence.has(at, "NAMED", "NOISE"):
            found += [(at, end, why) for end, why in sentence.found("DOUBT", at)]
    order = list(_WHY_NOT)
    found = [each for each in found if not any(_is_within(each, other) for other in found)]
    return min(found, key=lambda each: order.index(each[2]), default=None)


def _is_within(inner: tuple[int, int, str], outer: tuple[int, int, str]) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1] and inner[:2] != outer[:2]


def _without_the_doubt(sentence: Sentence, start: int, end: int, why: str) -> Iterator[list[Token]]:
    """The line as it would be once a hedge was confirmed, or a choice made."""
    tokens = sentence.tokens
    if why == "hedge":
        yield [*tokens[:start], *tokens[end:]]
    if why == "choice":
        second = sentence.after(end, "a")
        yield [*tokens[:start], *tokens[second + 1 :]]
        yield [*tokens[: max(0, start - 1)], *tokens[second:]]


def _guesses(call: Call, sentence: Sentence) -> list[str]:
    try:
        lines = _lines(_meanings(call, Parser(sentence.phrases).parses("line")))
    except Refusal:
        return []
    return [line for line in lines if not line.startswith("show ")]
