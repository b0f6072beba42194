"""Carrying out a typed line: as one command, as several with semicolons between them, or as English."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.language.call import Call
from gm_companion.language.command import SPELLINGS, Command
from gm_companion.language.english.translation import Translation, sounds_like_english, translate
from gm_companion.language.grammar import Missing, Reading
from gm_companion.language.interpreter import is_prefix, recognise, starts_a_command
from gm_companion.language.kinds.blows import around_semicolons
from gm_companion.language.understood import RADIO_CALLS, Understood, shorthand_of, told_apart, understand
from gm_companion.language.via import via_words
from gm_companion.language.words import Words, require_text, split
from gm_companion.rules.refusal import Forbidden, Illegal, Offer, Refusal
from gm_companion.rules.text import listed

MOST_COMMANDS = 20  # In one line.
MOST_LISTED = 6  # Readings, in a refusal.

NewCall = Callable[[], Call]  # Each way of reading a line starts afresh.


@dataclass
class Performance:
    """The commands that have been run on one call."""

    call: Call
    commands: list[Command[...]] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    understood: list[Understood] = field(default_factory=list)
    shorthand: str = ""
    in_english: bool = False
    selects: str = ""

    def run(self, command: Command[...], values: Sequence[Any]) -> None:
        if permit := self.call.request.permit:
            permit.check(self.call, command.name, values)
        self.commands.append(command)
        self.understood += understand(self.call, command, values)
        if spelt := shorthand_of(self.call, command, values):
            self.shorthand = spelt + _via(self.call)
        self.messages.append(command(self.call, *values))


Trials = dict[str, Performance | Refusal]  # What came of each reading of a line.


class Ambiguous(Refusal):
    """The line has several meanings. Those that work have been `performed` already, to tell them apart."""

    def __init__(self, message: str, offers: list[Offer], trials: Trials) -> None:
        super().__init__(message, *offers)
        self.performed = {line: trial for line, trial in trials.items() if isinstance(trial, Performance)}


class Unread(Exception):
    """The words don't fit the exact language, so they may be meant in some other way."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def perform(new_call: NewCall, line: str) -> Performance:
    """All of the line, or else a refusal. What the exact language can read is never read as English."""
    require_text(line)
    words = split(line)
    typed = line[: words[-1].end].strip() if words else line
    with offering_to_overrule(typed):
        performance = _exactly_or_in_english(new_call, typed)
    performance.call.line = typed
    return performance


@contextmanager
def offering_to_overrule(line: str) -> Iterator[None]:
    """A refusal by the rules comes with the offer to run this line all the same."""
    try:
        yield
    except Illegal as illegal:
        raise Illegal(illegal.message, *illegal.offers, Offer("Overrule", f"overrule {line}", "overrule")) from None


def _exactly_or_in_english(new_call: NewCall, line: str) -> Performance:
    try:
        return _exactly(new_call, line)
    except Unread as unread:
        return _as_english(new_call, line, unread.refusal)


def _as_english(new_call: NewCall, line: str, refusal: Refusal) -> Performance:
    """`refusal`: why the exact language can't read it."""
    prefixes, text = _without_prefixes(line)
    if not split(text) or _is_a_misspelt_command(text, refusal):
        raise refusal
    translation = translate(new_call(), text)
    readings = [prefixes + each for each in translation.lines]
    if not readings or translation.doubt:
        raise _clearer(refusal, translation, _as_offers(new_call, readings), text)
    try:
        return _in_english(new_call, readings)
    except Unread as unread:
        is_the_same_fault = unread.refusal.message == refusal.message
        raise (refusal if is_the_same_fault else unread.refusal) from None


def _exactly(new_call: NewCall, line: str) -> Performance:
    performance = Performance(new_call())
    try:
        command, values = _read(performance.call, line)
    except Unread as unread:
        pieces = _pieces(line)
        if ";" not in line or not 1 <= len(pieces) <= MOST_COMMANDS or pieces == [line]:
            raise
        return _in_turn(new_call, pieces, unread)
    performance.run(command, values)
    return performance


def _read(call: Call, line: str) -> tuple[Command[...], list[Any]]:
    try:
        command, reading = recognise(call, line)
        return command, _values(command, reading)
    except Sealed:
        raise
    except Refusal as refusal:
        raise Unread(refusal) from None


def _values(command: Command[...], reading: Reading) -> list[Any]:
    try:
        return command.read(reading)
    except Refusal as refusal:
        if permit := reading.call.request.permit:  # Or the refusal might list what only the GM may see.
            permit.check_name(command.name)
        if isinstance(refusal, Missing):
            refusal.message += f" The form is: {command.usage}"
        raise


def _pieces(line: str) -> list[str]:
    """What lies between its semicolons."""
    marks = [piece for word in split(line) for piece in around_semicolons(word) if piece.raw == ";"]
    starts = [0, *(mark.end for mark in marks)]
    ends = [*(mark.start for mark in marks), len(line)]
    return [piece for start, end in zip(starts, ends, strict=True) if (piece := line[start:end].strip())]


def _in_turn(new_call: NewCall, pieces: list[str], as_one: Unread) -> Performance:
    """Several radio calls, as one entry. `as_one`: why the line isn't a single command."""
    call = new_call()
    call.author = _author_of(new_call(), pieces[-1], as_one)
    author = call.author
    performance = Performance(call)
    for place, piece in enumerate(pieces):
        try:
            command, values = _read(call, piece)
            if permit := call.request.permit:
                permit.check_name(command.name)
            if command.name not in RADIO_CALLS:
                raise as_one
            if call.author != author:
                raise Refusal("A line has one referee, so via goes at its end.")
            performance.run(command, values)
        except Unread as unread:
            _offer_whole_lines(unread.refusal, pieces, place)
            raise
        except Refusal as refusal:
            _offer_whole_lines(refusal, pieces, place)
            raise
    call.kind = None  # Even with a halt in it, it is an entry that can be undone.
    performance.shorthand = "; ".join(pieces)
    return performance


def _author_of(call: Call, last_piece: str, as_one: Unread) -> str:
    try:
        recognise(call, last_piece)
    except Forbidden:
        raise
    except Refusal:
        raise as_one from None
    return call.author


def _offer_whole_lines(refusal: Refusal, pieces: list[str], place: int) -> None:
    """An offer in place of one piece must not lose the others."""
    offers = []
    for offer in refusal.offers:
        whole = "; ".join([*pieces[:place], offer.line, *pieces[place + 1 :]])
        offers.append(offer._replace(line=whole) if offer.replaces_the_line else offer)
    refusal.offers = tuple(offers)


def _without_prefixes(line: str) -> tuple[str, str]:
    """Any `overrule` or `provisional`, and the rest."""
    words = Words(line, split(line))
    while len(words.left) > 1 and is_prefix(words.left[0].keyword):
        words.take()
    start = words.left[0].start if words else 0
    return line[:start], line[start:]


def _is_a_misspelt_command(text: str, refusal: Refusal) -> bool:
    """`hit Rupret 1b` is meant exactly, so its slip is asked about and not mended."""
    first = split(text)[0]
    has_a_slip = any(offer.kind == "spelling" for offer in refusal.offers)
    return has_a_slip and first.keyword in SPELLINGS and not sounds_like_english(text[first.end :])


def _in_english(new_call: NewCall, readings: list[str]) -> Performance:
    """Several readings are as good as one if they all do the same."""
    if len(readings) > 1:
        _require_one_effect(_trials(new_call, readings))
    performance = _exactly(new_call, readings[0])
    performance.in_english = True
    performance.shorthand = readings[0]
    if performance.commands == [SPELLINGS["show"]]:
        number = int(readings[0].split()[-1])
        performance.selects = next(who.id for who in performance.call.campaign.everyone if who.number == number)
        performance.call.reported = [performance.selects]
        performance.shorthand = ""
    return performance


def _trials(new_call: NewCall, readings: list[str]) -> Trials:
    trials: Trials = {}
    for reading in readings:
        try:
            performance = _exactly(new_call, reading)
            performance.call.line = reading
            trials[reading] = performance
        except Unread as unread:
            trials[reading] = unread.refusal
        except Refusal as refusal:
            trials[reading] = refusal
    return trials


def _require_one_effect(trials: Trials) -> None:
    """Otherwise the readings are offered: those that the sender may be told of. If there are none, it is forbidden."""
    for trial in trials.values():
        if isinstance(trial, Sealed):
            raise trial
    calls = [trial.call for trial in trials.values() if isinstance(trial, Performance)]
    are_alike = all((call.changes, call.author) == (calls[0].changes, calls[0].author) for call in calls)
    if len(calls) == len(trials) and calls[0].changes and are_alike:
        return
    bans = [trial for trial in trials.values() if isinstance(trial, Forbidden)]
    if len(bans) == len(trials):
        raise bans[0]
    offers = _in_words({reading: trial for reading, trial in trials.items() if trial not in bans})
    choices = listed([f"“{offer.label}”" for offer in offers], "or", most=MOST_LISTED)
    raise Ambiguous(f"That could mean {choices}.", offers, trials)


def _as_offers(new_call: NewCall, readings: list[str]) -> list[Offer]:
    if len(readings) > 1:
        return _in_words(_trials(new_call, readings))
    return [Offer(reading, reading, "reading") for reading in readings]


def _in_words(trials: Trials) -> list[Offer]:
    """Offers that are labelled for someone who doesn't know the shorthand, wherever words tell them apart."""
    understood = {reading: trial.understood for reading, trial in trials.items() if isinstance(trial, Performance)}
    labels = dict(zip(understood, told_apart(list(understood.values())), strict=True))
    if len(set(labels.values())) < len(labels):
        labels = {}
    return [Offer(labels.get(reading) or reading, reading, "reading") for reading in trials]


def _clearer(exact: Refusal, english: Translation, offers: list[Offer], text: str) -> Refusal:
    """Neither language can use the line. The refusal is that of the one in which it seems to have been meant."""
    if isinstance(exact, Forbidden):
        return exact
    words = split(text)
    is_a_command = starts_a_command(words[0].keyword)
    if not is_a_command and sounds_like_english(text) and not isinstance(exact, Missing):
        return Refusal(english.doubt, *offers)
    names_a_choice = any(offer.kind == "reading" and not offer.line.startswith("provisional") for offer in exact.offers)
    exact.offers = (*exact.offers, *offers)
    if is_a_command or names_a_choice or not english.is_telling or isinstance(exact, Illegal):
        return exact
    return Refusal(english.doubt, *exact.offers)


def _via(call: Call) -> str:
    """Only a referee whom the line itself names."""
    if call.author == (call.request.phone or call.request.author):
        return ""
    return via_words(call.author)
