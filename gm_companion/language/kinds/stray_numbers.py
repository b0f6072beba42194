"""What a referee may have meant by a bare number among wounds. These are only ever offered."""

from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.when import as_a_when
from gm_companion.language.words import Word, Words, split
from gm_companion.rules.lace.wounds import GRADE_NAMES
from gm_companion.rules.refusal import Offer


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
