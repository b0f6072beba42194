"""What a referee may have meant by a word that stands where a wound should. These are only ever offered."""

import re

from gm_companion.language.everyday import one_slip_from
from gm_companion.language.grammar import Reading
from gm_companion.language.when import as_a_when
from gm_companion.language.words import Word, Words, split
from gm_companion.rules.lace.wounds import GRADE_NAMES, read_blow
from gm_companion.rules.refusal import Offer

# Not the short names of the high grades, which are one slip from too many words.
_SPELT_OUT = ("single", "double", "triple", "body", "left", "right")
FILLERS = ("took", "takes", "has", "is")
_BEFORE_A_CALL = ("overrule", "provisional")
# What is said of someone, as in `50 dead`, and the command that records it.
_STATES = {
    "dead": "dead",
    "dying": "dying",
    "spare": "spare",
    "spared": "spare",
    "bound": "bind",
    "bandaged": "bind",
    "cauterised": "cauterise",
    "cauterized": "cauterise",
    "rest": "rest",
    "rests": "rest",
    "resting": "rest",
    "resist": "resist",
    "resists": "resist",
}


def not_a_wound(reading: Reading, word: Word, *, first: bool) -> list[Offer]:
    """The readings of a word that is no wound. `first`: it comes straight after the casualties."""
    words = reading.words
    if not first:
        return [*as_a_when(words, [word, *words.left]), *_respellings(words, word)]
    if word.keyword in FILLERS and words:
        return [words.offer(f"Without “{word.raw}”", [word, words.left[0]], words.left[0].raw)]
    if word.keyword == "and" and words:
        return _both(words, word, words.left[0])
    return [*_respellings(words, word), *_other_commands(words, word)]


def stray_number(reading: Reading, number: Word, *, first: bool) -> list[Offer]:
    """The readings of `17 18 2b` and `17 3b 4`, likeliest first."""
    words = reading.words
    value = int(number.text.rstrip(","))
    before = words.before(number)
    offers = []
    if first and _is_amending(words):
        offers.append(words.offer(f"Wound {value}", [number], f"wound={value}"))
    elif first:
        offers += _both(words, number, number)
    elif before:
        offers += as_a_when(words, [number, *words.left])
        two_calls = f"{before.raw.rstrip(',')}; {number.raw}"
        if words and any(who.number == value for who in reading.call.campaign.cast):
            offers.append(words.offer(f"Another call, for {value}", [before, number], two_calls))
    if 1 <= value <= len(GRADE_NAMES) and not _leads_a_unit(words):
        grade = GRADE_NAMES[value - 1]
        offers.append(words.offer(f"A {grade} as well", [number], grade.lower()))
    return offers


def person_or_grade(words: Words, named: Word, number: Word) -> list[Offer]:
    """The readings of `17 7` and `17, 7`, where 7 may be a second casualty."""
    grade = GRADE_NAMES[int(number.text.rstrip(",")) - 1]
    casualties = named.raw.rstrip(",")
    as_a_grade = words.offer(f"A {grade}", [named, number], f"{casualties} {grade.lower()}")
    both = f"{casualties},{number.raw.rstrip(',')}"
    both_down = words.offer("Both are down", [named, number], f"{both} down", "spelling")  # It supplies a word.
    if named.raw.endswith(","):
        return [both_down, as_a_grade]
    return [as_a_grade, both_down]


def _is_amending(words: Words) -> bool:
    return any(word.keyword == "amend" for word in split(words.line)[:2])


def _leads_a_unit(words: Words) -> bool:
    """The number is the start of something like `4 min`."""
    return bool(words) and words.left[0].keyword.startswith(("min", "sec", "hour"))


def _both(words: Words, after_the_first: Word, second: Word) -> list[Offer]:
    named = words.before(after_the_first)
    if not named:
        return []
    return [words.offer("Both of them", [named, second], f"{named.raw.rstrip(',')},{second.raw}")]


def _other_commands(words: Words, word: Word) -> list[Offer]:
    """The line has the person first and the command second."""
    first = next((each for each in split(words.line) if each.keyword not in _BEFORE_A_CALL), word)
    prefixes = words.line[: first.start].lstrip()
    who = words.line[first.start : word.start].strip()
    rest = words.line[word.end :]
    if verb := _STATES.get(word.keyword):
        return [Offer(f"{verb} {who}", f"{prefixes}{verb} {who}{rest}", "reading")]
    ability = word.keyword.removesuffix("s")  # `Guy dodges`.
    if len(ability) < 4:
        return []
    return [Offer(f"use {who} {ability}", f"{prefixes}use {who} {ability}{rest}", "spelling")]


def _respellings(words: Words, word: Word) -> list[Offer]:
    """`tripple`, `b3`, `3b.` and `3b-4`."""
    text = word.keyword
    turned = re.sub(r"^([a-z]{1,2})([0-9])$", r"\2\1", text)
    tidied = text.rstrip(".!:")
    for meant in (turned, tidied):
        if meant != text and read_blow(meant):
            return [words.respelt(word, meant)]
    if run_on := re.fullmatch(r"([0-9][a-z]{1,2})([-@][0-9].*|[0-9][a-z]{1,2})", text):
        return [words.respelt(word, f"{run_on[1]} {run_on[2]}")]
    if near := one_slip_from(text, _SPELT_OUT):
        return [words.respelt(word, near)]
    return []
