"""WOUND arguments: calls as they come over the radio."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gm_companion.campaign.records import Character
from gm_companion.language import misheard
from gm_companion.language.arguments import Number, Option
from gm_companion.language.call import Call
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.names import Several, is_in_a_name
from gm_companion.language.when import read_when, when_length
from gm_companion.language.words import Word, Words
from gm_companion.rules.lace.wounds import GRADE_NAMES, HIGHEST_GRADE, LOCATION_CODES, Blow, Location, Wound, read_blow
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, plain

WOUND_NUMBER = Option("wound", Number())
CASUALTIES = Several(stock=True)
HIGHEST_CALLED = len(GRADE_NAMES)
_CODES = [f"{grade}{code}" for grade in range(1, 6) for code in list(LOCATION_CODES.values())[:5]]
_TO_THE_MINUTE = re.compile(r"(- ?)?[0-9]+( ?m[a-z]*)?( ago)?|@ ?[0-9]{1,2}[:.h]?[0-9]{2}(am|pm)?")


class Reported(NamedTuple):
    """One wound of a call."""

    blow: Blow
    at: int | None = None  # None: it was given no time.
    to_the_minute: bool = False  # Its time was given in whole minutes, and is no more exact than that.


class Amendment(NamedTuple):
    """What a correction gives. None is for what it leaves alone."""

    grade: int | None
    location: Location | None


def blow_length(words: Words, at: int = 0) -> int:
    """How many words here make a wound; 0 if none do."""
    return next((n for n in (3, 2, 1) if read_blow((words.run(n, at) or "").rstrip(","))), 0)


def has_location(text: str) -> bool:
    """It says where the wound is, if only that nobody knows."""
    blow = read_blow(text.rstrip(","))
    return blow is not None and (blow.location != "unknown" or plain(text).rstrip(",").endswith(("unknown", "limb")))


def take_blow(reading: Reading, *, alone: bool = True) -> Blow:
    """`alone`: no wound has come before it in this call."""
    words = reading.words
    taken = words.take(blow_length(words) or 1)
    text = " ".join(word.text for word in taken).rstrip(",")
    blow = read_blow(text)
    if not blow:
        places = "b, la, ra, ll, rl, a or l"
        reason = f"“{text}” is not a wound. Give a grade and a place ({places}), as in 3b or 2la."
        raise Refusal(reason, *misheard.not_a_wound(reading, taken[0], first=alone))
    grade = blow.grade or 0
    if text.isdecimal():
        _require_a_grade(reading, taken[0], grade, alone)
    if not 1 <= grade <= HIGHEST_GRADE:
        raise Refusal(f"“{text}” has no such grade: the least is 1, a Single, and the most is {HIGHEST_CALLED}.")
    if grade > HIGHEST_CALLED:
        reading.call.overrule(f"“{text}” is grade {grade}, and grades run from 1 to {HIGHEST_CALLED}.")
    return blow


def _require_a_grade(reading: Reading, number: Word, grade: int, alone: bool) -> None:
    """A bare number could as well be another casualty, or minutes ago."""
    words = reading.words
    if not alone or _holds_a_wound(words):
        reason = f"Is “{number.text}” a person, a time or a grade? Beside another wound, a grade needs its place."
        raise Refusal(reason, *misheard.stray_number(reading, number, first=alone))
    if grade > HIGHEST_CALLED and not reading.call.overruling:
        raise Refusal(f"“{number.text}” is not a wound: grades run from 1 to {HIGHEST_CALLED}.")
    named = words.before(number)
    if named and not named.quoted and is_in_a_name(reading.call.campaign, f"{named.text} {number.text}"):
        raise Refusal(f"“{named.text} {number.text}” is a name. Give the wound with its place, as in 3b.")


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
    name = "WOUND"

    def read(self, reading: Reading) -> Blow:
        return take_blow(reading)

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
                to_the_minute = bool(_TO_THE_MINUTE.fullmatch(plain(words.as_typed(when))))
                dated += [Reported(blow, at, to_the_minute) for blow in waiting]
                waiting = []
            elif words.left[0].keyword.rstrip(",") == "down":
                words.take()
                waiting.append(Blow(None))
            else:
                waiting.append(take_blow(reading, alone=not dated and not waiting))
        if not dated and not waiting:
            raise Missing(self)
        reading.wanted.append(self)
        return [*dated, *map(Reported, waiting)]

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _CODES


def around_semicolons(word: Word) -> list[Word]:
    if word.quoted:
        return [word]
    return [Word(piece[0], word.start + piece.start()) for piece in re.finditer(";|[^;]+", word.raw)]


class MoreCalls(Argument):
    """Further casualties with wounds of their own, each after a semicolon."""

    name = "; WHO WOUND..."
    optional = True

    def read(self, reading: Reading) -> list[tuple[list[Character], list[Reported]]]:
        calls: list[tuple[list[Character], list[Reported]]] = []
        while reading.words:
            reading.words.take()
            if not reading.words:
                raise Missing(CASUALTIES)
            reading.needed = 1
            casualties = CASUALTIES.read(reading)
            characters = [reading.call.campaign.characters[who.id] for who in casualties]
            calls.append((characters, Blows().read(reading)))
        return calls


class Amendments(Argument):
    """For `amend`: a grade, a location, or whole wounds."""

    name = "GRADE|LOCATION|WOUND..."

    def read(self, reading: Reading) -> list[Amendment]:
        words = reading.words
        if not blow_length(words) and (there := read_blow(f"1 {words.run(len(words.left)) or '?'}")):
            words.take(len(words.left))
            return [Amendment(None, there.location)]
        changes: list[Amendment] = []
        while words:
            located = has_location(words.run(blow_length(words) or 1) or "")
            blow = take_blow(reading, alone=not changes)
            changes.append(Amendment(blow.grade, blow.location if located else None))
        return changes

    def suggest(self, reading: Reading) -> Iterable[str]:
        return _CODES


def numbered_wound(call: Call, who: Character, number: int) -> Wound:
    wounds = call.present.wounds(who.id)
    if number > len(wounds):
        raise Refusal(f"{who.name} has {counted(len(wounds), 'wound')}, so there is no wound {number}.")
    return wounds[number - 1]
