"""Finding who or what a word means: characters, Abilities, Ties and timers all match the same way."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from typing import Any, Generic, Protocol, TypeVar, get_args

from gm_companion.campaign.derived import derived
from gm_companion.campaign.records import HIGHEST_NUMBER, Anyone, AnySheet, Person
from gm_companion.campaign.state import Campaign
from gm_companion.games.registry import game_of, game_with
from gm_companion.language.call import Call
from gm_companion.language.english.vocabulary import is_everyday
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds.arguments import take_phrase, tidy, whole_number
from gm_companion.language.newcomers import enrolled
from gm_companion.language.words import Word, as_word, quote
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed, nearest, plain, unmarked

Games = tuple[type[AnySheet], ...]
EVERY_GAME: Games = get_args(AnySheet)
MOST_CHOICES = 6  # Offered for a name that fits several.


class Named(Protocol):
    @property
    def name(self) -> str: ...


Thing = TypeVar("Thing", bound=Named)


def matching(text: str, things: Iterable[Thing]) -> list[Thing]:
    """Those with this whole name, or else with a word that starts so. Marks, as in Νίκος, may be left out."""
    wanted = plain(text)
    things = list(things)
    folds: list[Callable[[str], str]] = [plain]
    if not wanted.isascii():
        folds.append(unmarked)
    for fold in folds:
        if whole := [thing for thing in things if fold(thing.name) == wanted]:
            return whole
    if not wanted:
        return []
    pattern = rf"(?:^|[ (-]){re.escape(wanted)}"
    if wanted[-1].isdecimal():
        pattern += "(?![0-9])"  # Ruffian 2 is not the start of Ruffian 21.
    starts = re.compile(pattern)
    if len(folds) == 1:
        return [thing for thing in things if starts.search(plain(thing.name))]
    return [thing for thing in things if any(starts.search(fold(thing.name)) for fold in folds)]


@derived("characters")
def _people_matcher(campaign: Campaign) -> Callable[[str], list[Anyone]]:
    return lru_cache(maxsize=64)(partial(matching, things=campaign.everyone))


def people_matching(campaign: Campaign, text: str) -> list[Anyone]:
    """`matching`, in the cast. It is remembered, since a line's names are looked up again at each keystroke."""
    return list(_people_matcher(campaign)(text))


def near_name(text: str, things: Iterable[Thing]) -> Thing | None:
    """The one whose name, or a word of it, this is likeliest a slip for."""
    by_word = {word: thing for thing in things for word in (*thing.name.split(), thing.name)}
    near = nearest(text, by_word)
    return by_word[near] if near else None


class OneOf(Argument, Generic[Thing]):
    """One of the things that `among` lists. `none` words the refusal."""

    def __init__(self, name: str, among: Callable[[Reading], Sequence[Thing]], none: str) -> None:
        self.name = name
        self.among = among
        self.none = none

    def read(self, reading: Reading) -> Thing:
        things = self.among(reading)
        words = take_phrase(reading)
        if reading.words and not reading.needed:  # A last word that is a number may be the name's, as in "Wave 2".
            longer = _joined([*words, reading.words.left[0]])
            if len(matching(longer, things)) == 1:
                words += reading.words.take()
        text = _joined(words)
        found = matching(text, things)
        if not found:
            raise self._unknown(reading, words, things)
        if len(found) > 1:
            offers = [reading.words.offer(thing.name, words, as_word(thing.name)) for thing in found[:MOST_CHOICES]]
            raise Refusal(f"“{text}” could be {_either(found)}.", *offers)
        _require_meant(reading, words, found[0])
        return found[0]

    def _unknown(self, reading: Reading, words: list[Word], things: Sequence[Thing]) -> Refusal:
        text = _joined(words)
        reason = self._none_called(reading, text)
        if near := near_name(text, things):
            offer = reading.words.offer(near.name, words, as_word(near.name), "spelling")
            return Refusal(f"{reason} Did you mean {near.name}?", offer)
        if things:
            return Refusal(f"{reason} Choose {_either(things)}.")
        return Refusal(reason)

    def _none_called(self, reading: Reading, name: str) -> str:
        owner = reading.found[0].name if reading.found else ""
        return f"{self.none.format(owner)} “{name}”."

    def accept(self, reading: Reading, value: Thing) -> Thing:
        for thing in self.among(reading):
            if _identity(thing) == _identity(value):
                return thing
        raise Refusal(self._none_called(reading, value.name))

    def spell(self, reading: Reading, value: Thing) -> str:
        return quote(value.name)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [as_word(thing.name) for thing in self.among(reading)]


def _identity(thing: Named) -> tuple[type, str]:
    """What stays the same when it is changed: its id, if it has one, and otherwise its name."""
    return type(thing), getattr(thing, "id", thing.name)


def _either(things: Sequence[Named]) -> str:
    return listed([thing.name for thing in things], "or")


def _joined(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _require_meant(reading: Reading, words: list[Word], found: Named) -> None:
    """Part of a name will do, unless it is an everyday word, or the rest of the name was taken for a flag."""
    text = _joined(words)
    if plain(text) == plain(found.name) or words[0].quoted:
        return
    if is_everyday(text):
        raise Refusal(f"“{text}” is too common a word to stand for {found.name}. Give more of the name.")
    for flag in reading.flags:
        if reading.words.before(flag) == words[-1] and f"{plain(text)} {flag.keyword}" in plain(found.name):
            whole = reading.words.offer(found.name, [*words, flag], quote(found.name))
            raise Refusal(f"Is “{flag.raw}” part of the name {found.name}? Put that in quotes.", whole)


@derived("characters")
def _names(campaign: Campaign) -> set[str]:
    return {plain(person.name) for person in campaign.everyone}


@derived("characters")
def _runs_of_names(campaign: Campaign) -> set[str]:
    """Every name of several words, and every run of whole words from one that doesn't trail off in `of` or `the`."""
    runs = set()
    for name in _names(campaign):
        parts = name.split()
        runs.add(name)
        for end in range(2, len(parts) + 1):
            if not is_everyday(parts[end - 1]):
                runs.update(" ".join(parts[start:end]) for start in range(end - 1))
    return runs


def is_in_a_name(campaign: Campaign, text: str) -> bool:
    return plain(text) in _runs_of_names(campaign)


@derived("characters")
def _batches(campaign: Campaign) -> set[str]:
    """Names that are followed by a number, as Ruffian is in Ruffian 2."""
    parts = (name.rpartition(" ") for name in _names(campaign))
    return {stem for stem, _, suffix in parts if stem and suffix.isdecimal()}


class Who(Argument):
    """One character, by number or name. `stock`: a provisional one is offered for someone whom nobody has entered."""

    def __init__(self, name: str = "WHO", *, stock: bool = False, games: Games = (lace.Sheet,)) -> None:
        self.name = name
        self.stock = stock
        self.games = games

    def among(self, reading: Reading) -> list[Anyone]:
        return [person for person in reading.call.campaign.everyone if isinstance(person.sheet, self.games)]

    def read(self, reading: Reading) -> Anyone:
        return self.one(reading, self.take(reading))

    def accept(self, reading: Reading, value: Any) -> Any:
        person = reading.call.campaign.people.get(value.id)
        if not person or person.removed:
            raise Refusal(f"{value.name} is no longer in the cast.")
        return self._of_the_game(person)

    def spell(self, reading: Reading, value: Any) -> str:
        return str(value.number)

    def _of_the_game(self, person: Anyone) -> Anyone:
        if not isinstance(person.sheet, self.games):
            theirs = game_of(person).title
            wanted = [game_with(game).title for game in self.games]
            raise Refusal(f"{person.name} plays {theirs}, and this is a command for {listed(wanted, 'or')}.")
        return person

    def take(self, reading: Reading) -> list[Word]:
        """Several words of one name need no quotes."""
        words = reading.words
        # After a batch's name a number is its suffix, even one that nobody has: it must not be taken for a wound.
        campaign = reading.call.campaign
        stem = words.left[0].keyword
        if stem in _batches(campaign) and words.run(2) and words.left[1].raw.isdecimal():
            number_is_wanted = len(words.left) - reading.needed < 2
            can_only_be_a_suffix = stem not in _names(campaign) and is_in_a_name(campaign, words.run(2) or "")
            if not number_is_wanted or can_only_be_a_suffix:
                return words.take(2)
        for count in range(min(5, len(words.left) - reading.needed), 1, -1):
            if is_in_a_name(campaign, words.run(count) or ""):
                return words.take(count)
        return words.take()

    def one(self, reading: Reading, words: list[Word]) -> Anyone:
        """Whoever these words mean."""
        text = _joined(words)
        cast = reading.call.campaign.everyone
        number = _number_in(words)
        found = people_matching(reading.call.campaign, text) if number is None else _numbered(number, cast)
        found = [each for each in found if isinstance(each.sheet, self.games)] or found
        if len(found) > 1:
            raise _ambiguous(reading, words, found)
        if found:
            if number is None:
                _require_meant(reading, words, found[0])
            return self._of_the_game(found[0])
        if self.stock and reading.call.provisional:
            return _provisional(reading.call, text, number)
        raise self._nobody(reading, words, number)

    def _nobody(self, reading: Reading, words: list[Word], number: int | None) -> Refusal:
        text = _joined(words)
        offers = []
        if number is not None:
            reason = f"Nobody has the number {number}."
        else:
            reason = f"Nobody is called “{text}”."
            if near := near_name(text, reading.call.campaign.everyone):
                reason += f" Did you mean {near.name}?"
                if not is_everyday(text):
                    offers.append(reading.words.offer(name_and_number(near), words, as_word(near.name), "spelling"))
        if self.stock and (number is not None or _could_be_a_name(words)):
            offers.append(provisional_offer(text, reading.call.line))
        return Refusal(reason, *offers)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [as_word(character.name) for character in self.among(reading)]


class Several(Who):
    """One or more characters: `17,18`, `Ada and Bram`, or `Ruffian*`."""

    def read(self, reading: Reading) -> list[Anyone]:  # type: ignore[override]
        found = self._listed(reading)
        while _goes_on_with_and(reading, found[-1]):
            reading.words.take()
            found += self._listed(reading)
        return list({character.id: character for character in found}.values())

    def _listed(self, reading: Reading) -> list[Anyone]:
        words = self.take(reading)
        if len(words) > 1:
            return [self.one(reading, words)]
        while words[-1].raw.endswith(",") and len(reading.words.left) > reading.needed and not _is_at_and(reading):
            words += reading.words.take()
        found: list[Anyone] = []
        pieces = [piece for word in words for piece in word.pieces()]
        for piece in pieces or words:
            if piece.raw.endswith("*"):
                found += self._all(reading, piece)
            else:
                found.append(self.one(reading, [piece]))
        return found

    def accept(self, reading: Reading, value: Sequence[Anyone]) -> list[Anyone]:
        if not value:
            raise Missing(self)
        once_each = {person.id: person for person in value}
        return [Who.accept(self, reading, person) for person in once_each.values()]

    def spell(self, reading: Reading, value: Sequence[Anyone]) -> str:
        return ",".join(str(person.number) for person in value)

    def readings(self, reading: Reading) -> list[Offer]:
        """`down 17 18`."""
        left = reading.words.left
        named = reading.words.before(left[0])
        others = list(takewhile(lambda word: _is_listed(reading, word), left))
        if not named or not others or not _is_listed(reading, named) or len(reading.found) > 1:
            return []
        together = ",".join(word.raw.rstrip(",") for word in (named, *others))
        return [reading.words.offer("All of them", [named, others[-1]], together)]

    def _all(self, reading: Reading, word: Word) -> list[Anyone]:
        start = plain(word.text[:-1])
        found = [each for each in self.among(reading) if f" {start}" in f" {plain(each.name)}"]
        if not found:
            raise Refusal(f"Nobody's name starts with “{word.text[:-1]}”.")
        return found


def _is_at_and(reading: Reading) -> bool:
    return bool(reading.words) and reading.words.left[0].keyword in ("and", "&")


def _goes_on_with_and(reading: Reading, last: Anyone) -> bool:
    """`Ada and Bram`. But in `Ruffian 1 and 2`, the 2 is not the character of that number."""
    left = reading.words.left
    if not _is_at_and(reading) or len(left) - reading.needed < 2:
        return False
    following = left[1].pieces()[:1]
    if not following or is_everyday(following[0].keyword):
        return False
    if not following[0].raw.removeprefix("#").isdecimal():
        return following[0].raw.endswith("*") or _is_listed(reading, following[0])
    stem, _, suffix = plain(last.name).rpartition(" ")
    before = reading.words.before(left[0])
    is_of_a_batch = bool(stem) and suffix.isdecimal()
    return not is_of_a_batch or (before is not None and before.raw == str(last.number) != suffix)


def _numbered(number: int, cast: Sequence[Anyone]) -> list[Anyone]:
    """The cast is in order of number. A hand edit can give one to two people."""
    place = bisect_left(cast, number, key=lambda each: each.number)
    return [each for each in cast[place : place + 2] if each.number == number]


def _ambiguous(reading: Reading, words: list[Word], found: list[Anyone]) -> Refusal:
    """Readings are offered only if all of them can be, so that nobody is left out unseen."""
    choices = listed([name_and_number(each) for each in found], "or")
    if len(found) > MOST_CHOICES:
        return Refusal(f"“{_joined(words)}” could be {choices}. Give the number, or more of the name.")
    offers = [reading.words.offer(name_and_number(each), words, str(each.number)) for each in found]
    return Refusal(f"“{_joined(words)}” could be {choices}.", *offers)


def _number_in(words: list[Word]) -> int | None:
    """`17` or `#17`."""
    text = _joined(words)
    if not words[0].quoted:
        text = text.removeprefix("#")
    if not re.fullmatch("[0-9]+", text):
        return None
    return whole_number(text, "A character's number", 0, HIGHEST_NUMBER)


def _could_be_a_name(words: list[Word]) -> bool:
    text = _joined(words)
    return words[0].quoted or (text[:1].isalpha() and text[-1:].isalnum() and not is_everyday(text))


def _is_listed(reading: Reading, word: Word) -> bool:
    """It could be one of a list of people."""
    text = word.text.rstrip(",")
    cast = reading.call.campaign.everyone
    if text.isdecimal():
        return any(str(who.number) == text for who in cast)
    return not is_everyday(word.keyword) and bool(people_matching(reading.call.campaign, text))


def name_and_number(character: Anyone) -> str:
    return f"{character.name} (no. {character.number})"


def provisional_offer(name: str, line: str) -> Offer:
    return Offer(f"Add {name} as a provisional Human", f"provisional {line}", "reading")


def _provisional(call: Call, text: str, number: int | None) -> Anyone:
    name = tidy(text) if number is None else f"No. {number}"
    (character,) = enrolled(call, [name], number, Person("", "", 0, lace.Sheet(), provisional=True))
    call.remarks.append(f"{name} is a stock Human for now.")
    return character
