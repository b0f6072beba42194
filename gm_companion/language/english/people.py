"""Who is meant. A PERSON's value is a tuple of their numbers as text, which holds several for `the ruffians`."""

from collections import defaultdict
from collections.abc import Iterator

from gm_companion.campaign.derived import derived
from gm_companion.campaign.state import Campaign
from gm_companion.language.command import SPELLINGS
from gm_companion.language.english.numbers import number_at
from gm_companion.language.english.sentence import Sentence
from gm_companion.language.english.slips import ANY_SLIP_IN_A_NAME, SHORTEST, slips_for
from gm_companion.language.english.tokens import key_of
from gm_companion.language.english.vocabulary import Phrasebook, is_everyday
from gm_companion.language.interpreter import starts_a_command
from gm_companion.language.words import as_word
from gm_companion.rules.lace.wounds import GRADE_NAMES

MOST_CANDIDATES = 6  # For a name that fits several: as many as the tray can offer.
LONGEST_STRANGER = 3  # Words.
LONGEST_DESCRIPTION = 5  # Words, after `someone`.
HIGHEST_TALLY = 6  # `2 down` may be a count of casualties.

_LETTERS_THAT_ARE_WORDS = "abilnrwx"
_AFTER_A_PERSON = ("IS", "WAS", "HAS", "TAKES", "STATE", "FALLS", "GRADE", "CODE", "COMMA")


class Crowd(str):
    """A name that fits too many people for each to be offered. It stands where a number would."""


class Cast:
    """The characters' numbers, by whatever they may be called."""

    def __init__(self, campaign: Campaign) -> None:
        self.numbers = {str(person.number) for person in campaign.everyone}
        self.names: Phrasebook[str] = Phrasebook()
        self.batches: dict[str, dict[int, str]] = defaultdict(dict)  # Ruffian 2 is batches["ruffian"][2].
        for person in campaign.everyone:
            name = key_of(person.name)
            for key in {*_parts(name), *_parts(key_of(person.player))}:
                self.names.add(key, str(person.number))
            if len(name) > 1 and name[-1].isdecimal():
                self.batches[name[-2]][int(name[-1])] = str(person.number)
        self.words = [key[0] for key in self.names.meanings if len(key) == 1]

    def nearly(self, word: str) -> set[str]:
        """The words of names that this is the start of, or a slip for."""
        if len(word) < SHORTEST or not word.isalpha() or word in SPELLINGS:
            return set()
        begun = {each for each in self.words if each.startswith(word)}
        return begun or set(slips_for(word, self.words, ANY_SLIP_IN_A_NAME))


@derived("characters")
def cast_of(campaign: Campaign) -> Cast:
    return Cast(campaign)


def _parts(name: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The whole name, and each run of its words that could stand for it."""
    yield name
    initial = name[-1][0] if len(name) > 1 else ""
    if initial.isalpha() and initial not in _LETTERS_THAT_ARE_WORDS:
        yield name[0], initial  # `Rose T`.
    telling = [at for at, word in enumerate(name) if word[0].isalpha() and len(word) > 2 and not is_everyday(word)]
    for start in telling:
        yield name[start:]
        yield from (name[first : start + 1] for first in range(start + 1))


def add_people(sentence: Sentence, cast: Cast) -> None:
    """NAMED is a PERSON who can't be a grade or a count, and CAST is one who is in the cast."""
    batch = ""
    is_listing = False  # Nothing but numbers has come since the batch was named.
    at = 0
    while at < len(sentence):
        stem = _stem(sentence, cast, at)
        if stem and (end := _add_batch(sentence, cast, at, stem)):
            batch = stem
            is_listing = True
            at = end
            continue
        if not sentence.has(at, "AND", ",", "AMOUNT"):
            is_listing = False
        if not _add_next_of_batch(sentence, cast, at, batch, is_listing):
            _add_numbered(sentence, cast, at)
        _add_named(sentence, cast, at)
        at += 1
    for at in range(len(sentence)):
        _add_said_twice(sentence, at)
        _mark_a_lost_comma(sentence, at)
        _add_lost_apostrophe(sentence, at)


def _add(sentence: Sentence, start: int, end: int, *numbers: str, kinds: str = "PERSON NAMED CAST") -> None:
    for kind in kinds.split():
        sentence.add(kind, start, end, numbers)


def _candidates(sentence: Sentence, start: int, end: int, numbers: list[str]) -> list[str]:
    if len(numbers) > MOST_CANDIDATES:
        return [Crowd(" ".join(sentence.words[start:end]).title())]
    return numbers


def _stem(sentence: Sentence, cast: Cast, at: int) -> str:
    word = sentence.word(at)
    return next((stem for stem in (word, word.removesuffix("s")) if stem in cast.batches), "")


def _add_batch(sentence: Sentence, cast: Cast, at: int, stem: str) -> int:
    """`ruffian two` and `all the ruffians`. It gives where that ends, or 0 for a word that stands alone."""
    members = cast.batches[stem]
    if suffix := number_at(sentence, sentence.after(at + 1, "#", "number", "no")):
        end, number = suffix
        starts = [start for start in range(at + 1) if (*sentence.words[start:at], stem) in cast.names.meanings]
        for start in starts:
            name = (*sentence.words[start:at], stem, str(number))
            numbers = cast.names.meanings.get(name, [as_word(f"{stem.title()} {number}")])
            for each in _candidates(sentence, start, end, numbers):
                _add(sentence, start, end, each)
        return end
    for _, place in sentence.found("ORDINAL", at - 1):
        if int(place) in members:
            _add(sentence, at - 1 - (sentence.word(at - 2) == "the"), at + 1, members[int(place)])
    if sentence.word(at) == stem:
        return 0
    for lead in (["all"], ["all", "the"], ["all", "of", "the"]):
        if sentence.words[max(0, at - len(lead)) : at] == lead:
            _add(sentence, at - len(lead), at + 1, *members.values())
    return at + 1


def _add_next_of_batch(sentence: Sentence, cast: Cast, at: int, batch: str, is_listing: bool) -> bool:
    """The 2 of `Ruffian 1 and 2`. It says whether that is all that it can be."""
    found = number_at(sentence, at)
    if not batch or not found or found[1] not in cast.batches[batch]:
        return False
    if is_listing or sentence.has(at - 1, "AND", ",", "BREAK"):
        _add(sentence, at, found[0], cast.batches[batch][found[1]])
    return is_listing and (sentence.has(at - 1, "AND") or f"{batch}s" in sentence.words[:at])


def _add_numbered(sentence: Sentence, cast: Cast, at: int) -> None:
    for start in sentence.ends("NUMBER_SIGN", at):
        for end, number in _numbers(sentence, cast, start):
            if sentence.word(at) != "no" or not (
                _is_a_tally(sentence, start, end, number) or _follows_a_call(sentence, at)
            ):
                _add(sentence, at, end, str(number))
    for end, number in _numbers(sentence, cast, at):
        kinds = "PERSON"
        if number > len(GRADE_NAMES):
            kinds += " NAMED"
        if str(number) in cast.numbers:
            kinds += " CAST"
        if _is_a_tally(sentence, at, end, number):
            kinds = "TALLY"
        _add(sentence, at, end, str(number), kinds=kinds)


def _numbers(sentence: Sentence, cast: Cast, at: int) -> Iterator[tuple[int, int]]:
    """The number here, and the one that is spelt out figure by figure, as in `one seven`."""
    first = number_at(sentence, at)
    if not first:
        return
    yield first
    second = number_at(sentence, first[0])
    if second and sentence.word(at).isalpha() and sentence.word(at + 1).isalpha():
        together = f"{first[1]}{second[1]}"
        if len(together) == 2 and together in cast.numbers:
            yield second[0], int(together)


def _is_a_tally(sentence: Sentence, at: int, end: int, number: int) -> bool:
    """`two down`, `one is dead`, `no one took a double`."""
    if number > HIGHEST_TALLY or sentence.has(at - 1, "AND"):
        return False
    if sentence.word(at) == "one" and (sentence.has(end, "IS", "HAS", "TAKES") or sentence.word(at - 1) == "no"):
        return True
    return sentence.has(sentence.after(end, "more"), "STATE", "DEAD", "FELLED", "people", "players")


def _add_named(sentence: Sentence, cast: Cast, at: int) -> None:
    found = list(cast.names.starting(sentence.words, at))
    if sentence.tokens[at].is_quoted:
        found = [(at + 1, cast.names.meanings.get(key_of(sentence.word(at)[1:-1]), []))]
    for end, numbers in found[-1:]:
        if end == 1 and starts_a_command(sentence.word(at)):  # A command's word that starts a line is never a name.
            continue
        if end == at + 1 and sentence.has(at, "DOUBT") and sentence.has(end, "BARE_VERB"):  # `Will bind 23`.
            continue
        if (end, "negation") in sentence.found("DOUBT", at):  # `Miss`, for Miss Scarlet.
            continue
        for number in _candidates(sentence, at, end, numbers):
            _add(sentence, at, end, number)
            if sentence.words[end : end + 2] == ["'s", "character"]:
                _add(sentence, at, end + 2, number)


def _add_said_twice(sentence: Sentence, at: int) -> None:
    """`17 Odile`, `Odile (17)`."""
    for middle, who in list(sentence.found("PERSON", at)):
        for end, again in sentence.found("PERSON", sentence.after(middle, "(", ",")):
            is_run_on = sentence.tokens[middle - 1].end == sentence.tokens[middle].start and end == middle + 1
            if again == who and not is_run_on and sentence.word(at) != sentence.word(end - 1):
                _add(sentence, at, sentence.after(end, ")"), *who)


def _is_a_plain_number(sentence: Sentence, at: int) -> bool:
    """Someone's, in figures, and too high for a grade."""
    return sentence.word(at).isdecimal() and sentence.has(at, "NAMED") and sentence.has(at, "CAST")


def _mark_a_lost_comma(sentence: Sentence, at: int) -> None:
    """`21 22 and 29` and `21 22 both` are lists, by how they end. `21 22` alone may be a number, put right."""
    end = at - 1
    while _is_a_plain_number(sentence, end):
        end += 1
    is_closed = sentence.has(end, "EACH") or any(sentence.has(last, "PERSON") for last in sentence.ends("AND", end))
    if end > at and is_closed:
        sentence.add("LOST_COMMA", at, at)


def _add_lost_apostrophe(sentence: Sentence, at: int) -> None:
    """`29s down`, `binding 23s arm`. Once a call has its person, `29s` is seconds."""
    if sentence.word(at) != "s" or not _is_a_plain_number(sentence, at - 1):
        return
    is_first = not any(sentence.has(earlier, "PERSON") for earlier in range(at - 1))
    if is_first or sentence.follows(at - 1, "TREATS", "TREATING"):
        for kind in ("'s", "IS", "HAS"):
            sentence.add(kind, at, at + 1)


def add_strangers(sentence: Sentence) -> None:
    """Words that mean nothing, at the start of a line, may be the name of someone who hasn't been entered."""
    for end in range(1, LONGEST_STRANGER + 1):
        if sentence.has(end - 1, "NEW_WORD"):
            _add(sentence, 0, end, as_word(sentence.as_typed(0, end)), kinds="PERSON NAMED")
        elif not sentence.has(end - 1, "FOE"):
            return


def add_someone(sentence: Sentence, cast: Cast) -> bool:
    """`Someone in red`, at the start of a line, is a casualty whom nobody knows. It says whether there is one."""
    start = max(sentence.ends("UNKNOWN_PERSON", 0), default=0)
    ends = range(start, min(len(sentence), start + LONGEST_DESCRIPTION + 1))
    end = next((at for at in ends if sentence.has(at, *_AFTER_A_PERSON)), 0)
    if not start or not end or any(sentence.has(at, "DOUBT", "SAYS") for at in range(start, end)):
        return False
    name = sentence.as_typed(0, end)
    if end == start:
        name = f"Stranger {max(cast.batches.get('stranger', ()), default=0) + 1}"
    _add(sentence, 0, end, as_word(name[0].upper() + name[1:]), kinds="PERSON NAMED")
    return True


def _follows_a_call(sentence: Sentence, at: int) -> bool:
    """In `17 down, no 18 down`, the `no` may take back what came before it."""
    return sentence.word(at + 1) != "." and any(sentence.has(earlier, "PERSON") for earlier in range(at))
