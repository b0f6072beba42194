"""WOUND arguments: calls as they come over the radio."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from gm_companion.campaign.records import Character
from gm_companion.language.call import Call
from gm_companion.language.command import SPELLINGS
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds import stray_numbers
from gm_companion.language.kinds.arguments import Number, Option
from gm_companion.language.kinds.names import Several, is_in_a_name
from gm_companion.language.kinds.when import When, read_when, when_length, when_words
from gm_companion.language.request import AsTyped
from gm_companion.language.words import Word, Words
from gm_companion.rules.lace.wounds import (
    GRADE_NAMES,
    HIGHEST_GRADE,
    LOCATION_CODES,
    LOCATIONS,
    Blow,
    Location,
    Wound,
    read_blow,
    severity,
)
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed, plain

WOUND_NUMBER = Option("wound", Number())
CASUALTIES = Several(stock=True)
HIGHEST_CALLED = len(GRADE_NAMES)
_MINUTE = 60_000
_CODES = [f"{grade}{code}" for grade in range(1, 6) for code in list(LOCATION_CODES.values())[:5]]
_TO_THE_MINUTE = re.compile(r"(- ?)?[0-9]+( ?m[a-z]*)?( ago)?|@ ?[0-9]{1,2}[:.h]?[0-9]{2}(am|pm)?")


class Reported(NamedTuple):
    """One wound of a call."""

    blow: Blow
    at: int | None = None  # None: it was given no time. In a request it may be `as_typed`.
    to_the_minute: bool = False  # Its time was given in whole minutes, and is no more exact than that.


class Amendment(NamedTuple):
    """What a correction gives. None is for what it leaves alone."""

    grade: int | None
    location: Location | None


def blow_length(words: Words, at: int = 0) -> int:
    """How many words here make a wound; 0 if none do."""
    for count in (3, 2, 1):
        text = words.run(count, at) or ""
        if read_blow(text.rstrip(",")):
            return count
    return 0


def has_location(text: str) -> bool:
    """It says where the wound is, if only that nobody knows."""
    blow = read_blow(text.rstrip(","))
    if not blow:
        return False
    return blow.location != "unknown" or plain(text).rstrip(",").endswith(("unknown", "limb"))


def take_blow(reading: Reading, *, alone: bool = True) -> Blow:
    """Read the next wound. `alone`: no wound has come before it in this call."""
    words = reading.words
    if not blow_length(words):
        _require_more_than_a_place(words)
    taken = words.take(blow_length(words) or 1)
    text = " ".join(word.text for word in taken).rstrip(",")
    blow = read_blow(text)
    if not blow:
        places = "b, la, ra, ll, rl, a or l"
        raise Refusal(f"“{text}” is not a wound. Give a grade and a place ({places}), as in 3b or 2la.")
    grade = blow.grade or 0
    if text.isdecimal():
        _require_a_grade(reading, taken[0], grade, alone)
    _require_in_range(reading.call, grade, text)
    return blow


def _require_more_than_a_place(words: Words) -> None:
    for count in (2, 1):
        text = (words.run(count) or "").rstrip(",")
        double = read_blow(f"2 {text}")
        if double and double.location != "unknown" and len(text) > 1:  # A lone "a" is more often the word.
            raise Refusal(f"The grade is missing before “{text}”. Give it as in “double {text}”, or {double.code}.")


def _require_in_range(call: Call, grade: int, text: str) -> None:
    if not 1 <= grade <= HIGHEST_GRADE:
        raise Refusal(f"“{text}” has no such grade: the least is 1, a Single, and the most is {HIGHEST_CALLED}.")
    if grade > HIGHEST_CALLED:
        call.overrule(f"“{text}” is grade {grade}, and grades run from 1 to {HIGHEST_CALLED}.")


def _require_a_location(location: Location) -> None:
    if location not in LOCATIONS:
        raise Refusal(f"“{location}” is no place for a wound. Choose {listed(LOCATIONS, 'or')}.")


def _accept_blow(call: Call, blow: Blow) -> Blow:
    """One that a request holds. It has a grade."""
    _require_a_location(blow.location)
    _require_in_range(call, blow.grade or 0, blow.code)
    return blow


def _spell_blow(blow: Blow, *, alone: bool) -> str:
    """Beside another wound, a bare grade would be refused."""
    if blow.grade and blow.location == "unknown" and not alone:
        return f"{blow.grade} unknown"
    return blow.code


def _is_to_the_minute(when: str) -> bool:
    return bool(_TO_THE_MINUTE.fullmatch(plain(when).strip()))


def _require_a_grade(reading: Reading, number: Word, grade: int, alone: bool) -> None:
    """A bare number could as well be another casualty, or minutes ago."""
    words = reading.words
    if not alone or _holds_a_wound(words):
        reason = f"Is “{number.text}” a person, a time or a grade? Beside another wound, a grade needs its place."
        raise Refusal(reason, *stray_numbers.stray_number(reading, number, first=alone))
    if grade > HIGHEST_CALLED and not reading.call.overruling:
        raise Refusal(f"“{number.text}” is not a wound: grades run from 1 to {HIGHEST_CALLED}.")
    named = words.before(number)
    if named and not named.quoted and is_in_a_name(reading.call.campaign, f"{named.text} {number.text}"):
        raise Refusal(f"“{named.text} {number.text}” is a name. Give the wound with its place, as in 3b.")


def _require_no_second_casualty(reading: Reading, number: Word) -> None:
    """`17, 7` is the start of a list, and `17 7` must not cost 17 a limb if it meant number 7 as well."""
    grade = int(number.text.rstrip(","))
    named = reading.words.before(number)
    if not named or grade > HIGHEST_CALLED:
        return
    casualties: list[Character] = reading.found[-1]
    is_critical = any(severity(grade, who.sheet) == "critical" for who in casualties)
    if named.raw.endswith(",") or (is_critical and _is_someone_s_number(reading.call, grade)):
        reason = f"Is “{grade}” a second casualty, or a grade? Give the wound with its place, as in {grade}b."
        raise Refusal(reason, *stray_numbers.person_or_grade(reading.words, named, number))


def _require_no_second_call(reading: Reading, number: Word, blow: Blow) -> None:
    """`17 double body, 7 left arm` must not cost 17 an arm if it was about number 7."""
    grade = int(number.text)
    casualties: list[Character] = reading.found[-1]
    is_critical = any(severity(grade, who.sheet) == "critical" for who in casualties)
    if is_critical and _is_someone_s_number(reading.call, grade):
        raise Refusal(f"Is “{grade}” a second casualty, or a grade? If it is a grade, write {blow.code}.")


def _is_someone_s_number(call: Call, number: int | None) -> bool:
    return any(who.number == number for who in call.campaign.cast)


def _holds_a_wound(words: Words) -> bool:
    """Is there another in the rest of this call?"""
    place = 0
    while place < len(words.left) and words.left[place].raw != ";":
        if blow_length(words, place) and not when_length(words, place):
            return True
        if words.left[place].keyword == "down":
            return True
        place += when_length(words, place) or 1
    return False


class OneBlow(Argument):
    """A single wound, with a grade and no time."""

    name = "WOUND"

    def read(self, reading: Reading) -> Blow:
        return take_blow(reading)

    def accept(self, reading: Reading, value: Blow) -> Blow:
        return _accept_blow(reading.call, value)

    def spell(self, reading: Reading, value: Blow) -> str:
        return _spell_blow(value, alone=True)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _CODES


class Blows(Argument):
    """Wounds with their times, up to any semicolon. A WHEN covers the wounds before it."""

    name = "WOUND... [WHEN]"

    def read(self, reading: Reading) -> list[Reported]:
        words = reading.words
        words.left[:] = [piece for word in words.left for piece in around_semicolons(word)]
        dated: list[Reported] = []
        waiting: list[Blow] = []
        while words and words.left[0].raw != ";":
            if count := when_length(words, 0):
                if not waiting:
                    raise Refusal(f"{words.left[0].text} has no wound before it: a time follows the wounds it covers.")
                when = words.take(count)
                at = read_when(reading, when)
                to_the_minute = _is_to_the_minute(words.as_typed(when))
                dated += [Reported(blow, at, to_the_minute) for blow in waiting]
                waiting = []
            elif words.left[0].keyword.rstrip(",") == "down":
                words.take()
                waiting.append(Blow(None))
            else:
                first = words.left[0]
                is_bare = blow_length(words) == 1 and first.text.rstrip(",").isdecimal()
                waiting.append(take_blow(reading, alone=not dated and not waiting))
                if is_bare:
                    _require_no_second_casualty(reading, first)
                elif len(dated) + len(waiting) > 1 and first.text.isdecimal():
                    _require_no_second_call(reading, first, waiting[-1])
        if not dated and not waiting:
            raise Missing(self)
        reading.wanted.append(self)
        return [*dated, *map(Reported, waiting)]

    def accept(self, reading: Reading, value: Sequence[Reported]) -> list[Reported]:
        if not value:
            raise Missing(self)
        reports = [_accept_report(reading, report) for report in value]
        return sorted(reports, key=lambda report: report.at is None)  # As in a line, where no WHEN may follow them.

    def spell(self, reading: Reading, value: Sequence[Reported]) -> str:
        may_be_bare = len(value) == 1 and not _is_someone_s_number(reading.call, value[0].blow.grade)
        words = []
        for (at, to_the_minute), together in groupby(value, key=lambda report: (report.at, report.to_the_minute)):
            words += [_spell_blow(report.blow, alone=may_be_bare) for report in together]
            if at is not None:
                words.append(_spell_time(reading.call, at, to_the_minute))
        return " ".join(words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _CODES


def _accept_report(reading: Reading, report: Reported) -> Reported:
    blow = Blow(None) if report.blow.grade is None else _accept_blow(reading.call, report.blow)
    given: int | AsTyped | None = report.at
    if isinstance(given, AsTyped):
        if not given.text.strip():
            return Reported(blow)
        return Reported(blow, When().receive(reading, given), _is_to_the_minute(given.text))
    if given is None:
        return Reported(blow)
    return Reported(blow, When().accept(reading, given), report.to_the_minute)


def _spell_time(call: Call, at: int, to_the_minute: bool) -> str:
    """As exact as it was given, since that decides whether a wound can be the details of a `down`."""
    minutes, rest = divmod(call.made - at, _MINUTE)
    if to_the_minute and rest < 1000:
        return f"-{minutes}"
    words = when_words(call, at).strip() or "now"
    if words.startswith("@") and _is_to_the_minute(words) and not to_the_minute:
        return f"{words}:00"
    return words


def around_semicolons(word: Word) -> list[Word]:
    """The word in pieces, with each semicolon as one."""
    if word.quoted:
        return [word]
    return [Word(piece[0], word.start + piece.start()) for piece in re.finditer(";|[^;]+", word.raw)]


RadioCall = tuple[list[Character], list[Reported]]  # Some casualties, and the wounds that each of them has.


class MoreCalls(Argument):
    """Further casualties with wounds of their own, each after a semicolon."""

    name = "; WHO WOUND..."
    optional = True

    def read(self, reading: Reading) -> list[RadioCall]:
        calls: list[RadioCall] = []
        while reading.words:
            reading.words.take()
            if not reading.words:
                raise Missing(CASUALTIES)
            if (word := reading.words.left[0]).keyword in SPELLINGS and not _is_a_name(reading, word):
                raise Refusal(f"“{word.text}” is a command, and only radio calls can share a line.")
            reading.needed = 1
            casualties = CASUALTIES.read(reading)
            characters = [reading.call.campaign.characters[who.id] for who in casualties]
            reading.found.append(characters)
            calls.append((characters, Blows().read(reading)))
        return calls

    def accept(self, reading: Reading, value: Sequence[RadioCall]) -> list[RadioCall]:
        return [(CASUALTIES.receive(reading, people), Blows().receive(reading, wounds)) for people, wounds in value]

    def spell(self, reading: Reading, value: Sequence[RadioCall]) -> str:
        calls = [f"; {CASUALTIES.spell(reading, people)} {Blows().spell(reading, wounds)}" for people, wounds in value]
        return " ".join(calls)


def _is_a_name(reading: Reading, word: Word) -> bool:
    """It is a whole word of someone's name, and more than the start of one."""
    return any(word.keyword in plain(who.name).split() for who in reading.call.campaign.everyone)


class Amendments(Argument):
    """For `amend`: a grade, a location, or whole wounds."""

    name = "GRADE|LOCATION|WOUND..."

    def read(self, reading: Reading) -> list[Amendment]:
        words = reading.words
        if location := _lone_location(words):
            words.take(len(words.left))
            return [Amendment(None, location)]
        changes: list[Amendment] = []
        while words:
            located = has_location(words.run(blow_length(words) or 1) or "")
            blow = take_blow(reading, alone=not changes)
            location = blow.location if located else None
            changes.append(Amendment(blow.grade, location))
        return changes

    def accept(self, reading: Reading, value: Sequence[Amendment]) -> list[Amendment]:
        if not value:
            raise Missing(self)
        for grade, location in value:
            if len(value) > 1 and (grade is None or location is None):
                raise Refusal("Beside another wound, a wound needs both its grade and its place.")
            if grade is None and location is None:
                raise Missing(self)
            if location is not None:
                _require_a_location(location)
            if grade is not None:
                _accept_blow(reading.call, Blow(grade, location or "unknown"))
        return list(value)

    def spell(self, reading: Reading, value: Sequence[Amendment]) -> str:
        return " ".join(map(_spell_amendment, value))

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _CODES


def _lone_location(words: Words) -> Location | None:
    """If all that is left is a location, such as `left arm`."""
    text = words.run(len(words.left))
    if not text or blow_length(words):
        return None
    blow = read_blow(f"1 {text}")
    return blow.location if blow else None


def _spell_amendment(change: Amendment) -> str:
    if change.grade is None:
        return str(change.location)
    if change.location is None:
        return str(change.grade)
    return _spell_blow(Blow(change.grade, change.location), alone=False)


def numbered_wound(call: Call, who: Character, number: int) -> Wound:
    wounds = call.present.wounds(who.id)
    if number > len(wounds):
        raise Refusal(f"{who.name} has {counted(len(wounds), 'wound')}, so there is no wound {number}.")
    return wounds[number - 1]
