"""Where someone lies. A place has to show where it ends, so that it swallows nothing else.

A PLACE ends in a word that is known for one. A NEW_PLACE ends in one word that means nothing in a call, after `the`, or
is a name with capitals. A DESTINATION is either, after `to`.
"""

from collections.abc import Iterator
from typing import Literal

from gm_companion.campaign.derived import derived
from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.own_words import A_PLACE
from gm_companion.language.english.sentence import Sentence
from gm_companion.language.english.tokens import key_of
from gm_companion.language.english.vocabulary import Phrasebook, Sense, kinds_of, known_words
from gm_companion.world.entry import PLACE_KINDS

MOST_QUALIFIERS = 3
LONGEST_NAME = 4  # Words.
SHORTEST_STEM = 3  # Letters.

Ending = Literal["PLACE_NAME", "NEW_WORD"]  # The kind of phrase that a place may end in.

_ARTICLES = ("the", "a", "his", "her", "their", "our")
_PARTS_OF_A_CALL = ("DOUBT", "GRADE", "STATE", "DEAD", "TIME", "NO_PLACE")


@derived("words", "characters", "cues")
def places_in_use(campaign: Campaign) -> Phrasebook[Sense]:
    """Those that the campaign has been taught, and those where it has had someone lie or a cue happen."""
    names = {key_of(own.name) for own in campaign.tables["words"].values() if own.means == A_PLACE}
    for text in {each.place for each in (*campaign.everyone, *campaign.tables["cues"].values())}:
        names.add(_own_name(key_of(text)))
    book: Phrasebook[Sense] = Phrasebook()
    for name in names:
        book.add(name, Sense("PLACE_NAME"))
    return book


def _own_name(words: tuple[str, ...]) -> tuple[str, ...]:
    """`siege engine`, of `by the siege engine`. It is empty if that would hold a word of a call."""
    while words and words[0] in known_words():
        words = words[1:]
    if all(word.isalpha() and word not in known_words() for word in words):
        return words
    return ()


def add_places(sentence: Sentence, campaign: Campaign) -> None:
    _add_compounds(sentence)
    _add_from_the_gazetteer(sentence, campaign)
    for at in range(len(sentence)):
        for start in sentence.ends("NEAR", at):
            for end in _place_ends(sentence, start, "PLACE_NAME"):
                _add_place(sentence, "PLACE", at, start, end)
            for end in _new_place_ends(sentence, at, start):
                _add_place(sentence, "NEW_PLACE", at, start, end)
        for start in sentence.ends("TOWARDS", at):
            _add_destinations(sentence, at, start)
        if _follows_a_label(sentence, at):
            _add_destinations(sentence, at, at)
        if sentence.has(at - 1, ","):
            for end in _place_ends(sentence, at, "PLACE_NAME"):
                if _stands_alone(sentence, at, end):
                    sentence.add("PLACE", at, end, sentence.as_typed(at, end))


def add_guessed_places(sentence: Sentence) -> None:
    """Let any words that mean nothing be a place. Such a reading is only offered."""
    for at in range(len(sentence)):
        for start in sentence.ends("NEAR", at):
            for end in _place_ends(sentence, start, "NEW_WORD"):
                _add_place(sentence, "PLACE", at, start, end)
        for start in sentence.ends("TOWARDS", at):
            for end in _place_ends(sentence, start, "NEW_WORD"):
                sentence.add("DESTINATION", at, end, _text(sentence, start, start, end))


def _add_compounds(sentence: Sentence) -> None:
    """`woodshed`, `tiltyard`."""
    for at, word in enumerate(sentence.words):
        endings = (word[start:] for start in range(SHORTEST_STEM, len(word)))
        if sentence.has(at, "NEW_WORD") and any("PLACE_ENDING" in kinds_of(ending) for ending in endings):
            sentence.add("PLACE_NAME", at, at + 1)


def _add_from_the_gazetteer(sentence: Sentence, campaign: Campaign) -> None:
    """It is opened only for a word that means nothing else, straight after `at` or the like."""
    for at in range(len(sentence)):
        for start in sentence.ends("NEAR", at):
            if not sentence.has(start, "NEW_WORD") or len(sentence.word(start)) <= SHORTEST_STEM:
                continue
            for end in range(start + 1, min(len(sentence), start + LONGEST_NAME) + 1):
                entry = gazetteer_of(campaign).named(sentence.as_typed(start, end))
                if entry and entry.kind in PLACE_KINDS and sentence.word(end - 1).isalpha():
                    sentence.add("PLACE_NAME", start, end)


def _follows_a_label(sentence: Sentence, at: int) -> bool:
    """`location: the mill`."""
    return sentence.has(at - 1, "WHEREABOUTS") or (
        sentence.has(at - 2, "WHEREABOUTS") and sentence.has(at - 1, ",", "IS")
    )


def _add_place(sentence: Sentence, kind: str, at: int, start: int, end: int) -> None:
    if end in sentence.ends("FIGURE_OF_SPEECH", at):
        return
    text = _text(sentence, at, start, end)
    sentence.add(kind, at, end, text)
    if sentence.has(at - 2, "GRADE", "PART", "SIDED_PART", "CODE") and sentence.word(at - 1) == "down":
        sentence.add(kind, at - 1, end, text)  # `A double down by the ford` may not have felled them.


def _add_destinations(sentence: Sentence, at: int, start: int) -> None:
    known = _place_ends(sentence, start, "PLACE_NAME")
    for end in (*known, *_new_word_ends(sentence, start), *_name_ends(sentence, sentence.after(start, "the"))):
        sentence.add("DESTINATION", at, end, _text(sentence, start, start, end))


def _stands_alone(sentence: Sentence, start: int, end: int) -> bool:
    """`17 down, north gate`."""
    means_more = any(sentence.has(at, "PART", "PERSON", "CONTROL", "OPENER", "NEW_WORD") for at in range(start, end))
    if end == start + 1 and sentence.has(start, "NEEDS_A_PREPOSITION"):
        return False
    return not means_more and (end == len(sentence) or sentence.has(end, "BREAK"))


def _text(sentence: Sentence, at: int, name: int, end: int) -> str:
    if sentence.tokens[name].is_quoted:
        return sentence.tokens[name].raw[1:-1]
    if sentence.word(at) == "@":
        return sentence.as_typed(name, end)
    return sentence.as_typed(at, end)


def _place_ends(sentence: Sentence, at: int, ending: Ending) -> Iterator[int]:
    """`the old mill`, `the top of the hill`, `the bridge by Anna's tent`."""
    if sentence.has(at, "QUOTED"):
        yield at + 1
    for word in _head_words(sentence, at):
        ends = sentence.ends("PLACE_NAME", word) + sentence.ends(ending, word)
        before_a_person = sentence.word(at) == "the" and sentence.has(word + 1, "NAMED")  # `At the gate 18 is down`.
        if sentence.has(word, "NUMBERED_PLACE") and not before_a_person:
            ends += sentence.ends("AMOUNT", sentence.after(word + 1, "#"))
        yield from set(ends)
        for end in {*ends, *sentence.ends("PLACE_PART", word)}:
            for start in (*sentence.ends("of", end), *sentence.ends("to", end), *sentence.ends("NEAR", end)):
                if end in ends or sentence.word(end) == "of":
                    yield from _place_ends(sentence, start, ending)


def _head_words(sentence: Sentence, start: int) -> Iterator[int]:
    """Where the word for the place itself may be: after any article, and after each word that describes it."""
    at = sentence.after(start, *_ARTICLES)
    for _ in range(MOST_QUALIFIERS + 1):
        yield at
        qualified = _qualifier_ends(sentence, at)
        if not qualified:
            return
        at = max(qualified)


def _qualifier_ends(sentence: Sentence, at: int) -> list[int]:
    ends = [end for kind in ("PLACE_WORD", "PLACE_NAME", "NEW_WORD") for end in sentence.ends(kind, at)]
    owners = [end for kind in ("NAMED", "FOE") for end in sentence.ends(kind, at)]
    if (
        sentence.word(at - 1) == "the"
        and sentence.word(at).isalpha()
        and not sentence.has(at, "PART", *_PARTS_OF_A_CALL)
    ):
        ends.append(at + 1)  # `The rose garden`, `the archery field`.
    return ends + [end + 1 for end in (*ends, *owners) if sentence.word(end) in ("'s", "'")]


def _new_place_ends(sentence: Sentence, at: int, start: int) -> Iterator[int]:
    """The preposition runs from `at` to `start`. Too much else is `in the` or `on the` something, or `by` someone."""
    is_plain = start in sentence.ends("PLAINLY_NEAR", at)
    if is_plain:
        yield from _new_word_ends(sentence, start)
    if sentence.word(start) == "the":
        yield from _name_ends(sentence, start + 1)
    elif sentence.word(start - 1) == "in" or (is_plain and sentence.word(start - 1) != "by"):
        yield from _name_ends(sentence, start)


def _new_word_ends(sentence: Sentence, start: int) -> Iterator[int]:
    """`the old gibbet`, `the top of the scree`."""
    if sentence.word(start) != "the":
        return
    at = start + 1
    if sentence.has(at, "PLACE_PART") and sentence.word(at + 1) == "of":
        yield from _new_word_ends(sentence, at + 2)
    while sentence.has(at, "PLACE_WORD") and not sentence.has(at, "PLACE_NAME"):
        at = max(sentence.ends("PLACE_WORD", at))
    if sentence.has(at, "NEW_WORD"):
        yield at + 1


def _name_ends(sentence: Sentence, start: int) -> Iterator[int]:
    """Words with capitals, one of which means nothing in a call: `Dog and Duck`."""
    for at in range(start, min(len(sentence), start + LONGEST_NAME)):
        if at > start and sentence.word(at) in ("and", "of", "'s"):
            continue
        if not sentence.tokens[at].raw.istitle() or sentence.has(at, "PERSON", *_PARTS_OF_A_CALL):
            return
        if any(sentence.has(each, "NEW_WORD") for each in range(start, at + 1)):
            yield at + 1
