"""Timers"""

import re
from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.records import Timer
from gm_companion.features.clock.timers import timer_data, timer_words, timers_in_order
from gm_companion.language.arguments import Choice, Duration, Flag, Name, Option, duration_length, take_phrase
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.free_text import in_quotes, swallowed
from gm_companion.language.grammar import Missing, Reading
from gm_companion.language.names import OneOf
from gm_companion.language.watch_times import (
    LONGEST_TIME,
    NEARBY,
    in_figures,
    next_showing,
    read_day,
    read_time,
    read_watch,
)
from gm_companion.language.when import When, when_words
from gm_companion.language.words import Word, Words, as_word
from gm_companion.rules.lace.abilities import pushed
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import LONGEST, read_duration, spoken, typed, whole_seconds

TIMER = OneOf("NAME", lambda reading: list(reading.call.campaign.timers.values()), "There is no timer")


class TimerName(Name):
    """It may be left out."""

    optional = True

    def read(self, reading: Reading) -> str:
        words = reading.words
        if len(words.left) == 1 and words.left[0].raw.isdecimal():
            return ""
        count = _where_a_time_starts(words)
        if count is not None:
            name = words.take(count)
            _require_no_day(reading, name, words.left)
        elif duration_length(words) == len(words.left):
            return ""
        else:
            name = take_phrase(reading)
            if words and read_watch(words.left[0].keyword):
                _require_no_day(reading, name, words.left)
            elif words and name[-1].keyword in ("in", "for"):
                name.pop()
        if name and name[-1].keyword in ("hidden", "secret"):
            hidden = words.offer("Keep it off the player screen", name[-1:], "hidden=yes")
            raise swallowed(reading, name, name[-1].raw, "meant to hide it", hidden, in_quotes(reading, name))
        if len(name) == 1 and name[0].keyword in ("real", "push"):
            raise swallowed(reading, name, name[0].raw, "a word of the command, which goes last")
        return self.checked(reading, name) if name else ""


def _where_a_time_starts(words: Words) -> int | None:
    """The place of the `at` or the `@` that brings in a TIME at the end of the line."""
    left = words.left
    last = left[-1].keyword.removeprefix("@")
    if last not in ("am", "pm") and not read_watch(last, hour_alone=True) and not re.fullmatch("[0-9:.]+", last):
        return None
    for place in reversed(range(max(0, len(left) - LONGEST_TIME), len(left))):
        if left[place].keyword == "at" or left[place].keyword.startswith("@"):
            return place
    return None


def _require_no_day(reading: Reading, name: list[Word], time: list[Word]) -> None:
    """`timer ambush sat at 14:30`."""
    for length in (2, 1):
        day = name[-length:]
        text = " ".join(word.keyword for word in day)
        if len(day) == length and (re.fullmatch("day [0-9]+", text) or read_day(reading.call, text)):
            rest = reading.words.as_typed(time).removeprefix("at").lstrip("@ ")
            on_that_day = reading.words.offer(f"On {text}", [*day, *time], f"at {text} {rest}")
            offers = [on_that_day, in_quotes(reading, name)]
            raise swallowed(reading, name, text, "the day, which goes after “at”", *offers)


class Until(NamedTuple):
    instant: int


class Length(Duration):
    """Seconds, or the time to run until."""

    name = "DURATION|at TIME"

    def read(self, reading: Reading) -> int | Until:  # type: ignore[override]
        words = reading.words
        if words.left[0].keyword in ("at", "@"):
            words.take()
            if not words:
                raise Missing(self)
        elif not words.left[0].keyword.startswith("@"):
            self._require_no_time_of_day(reading)
            return super().read(reading)
        return Until(read_time(reading, words.take(len(words.left))))

    @staticmethod
    def _require_no_time_of_day(reading: Reading) -> None:
        """At 14:00, `14:30` is as likely the time on a watch as fourteen and a half minutes. `3:00` is three."""
        word = reading.words.left[0]
        moment = reading.call.present.moment
        watch = read_watch(word.keyword)
        if not watch or word.keyword.isdecimal():
            return
        at_that_time = reading.words.offer(f"At {word.raw}", [word], f"at {word.raw}")
        seconds = read_duration(word.keyword)
        if seconds is None:
            raise Refusal(f"“{word.raw}” is a time of day, which needs “at” before it.", at_that_time)
        coming = next_showing(moment, watch.reading)
        if word.raw[:2].isdecimal() and coming is not None and coming - moment.at <= NEARBY:
            that_long = reading.words.offer(spoken(seconds), [word], typed(seconds))
            raise Refusal(f"Is that at {word.raw} by the watch, or {spoken(seconds)}?", at_that_time, that_long)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [*super().suggest(reading), "at"]


class Started(When):
    """With no duration before it, `@14:30` is when the timer ends."""

    def read(self, reading: Reading) -> int | None:
        words = reading.words
        start = _where_a_time_starts(words) if words else None
        if start is not None and not any(duration_length(words, at) == start - at for at in range(start)):
            return None
        return super().read(reading)


@command(
    "timer",
    TimerName(),
    Length(),
    Flag("real"),
    Flag("push", repeats=True),
    Option("hidden", Choice("yes", "no")),
    Started(),
    example='timer "Powder dries" 10m',
)
def timer(
    call: Call,
    name: str,
    length: int | Until,
    real: int = 0,
    pushes: int = 0,
    hidden: str | None = None,
    at: int | None = None,
) -> str:
    """Start a countdown. `real` ignores halts and `advance`; `push` makes it one Time Grade quicker; `hidden=yes` keeps
    it off the player screen. `at TIME`, or `@TIME` with no duration, is a real timer that runs until then."""
    if isinstance(length, Until):
        if pushes or at is not None:
            raise Refusal("A timer to a time on the watch can't be pushed, or have started earlier.")
        ends = in_figures(call.present.moment.local(length.instant).time())
        seconds = whole_seconds(length.instant - call.now)
        wanted = Timer(call.new_id(), length.instant - seconds * 1000, name or ends, seconds, True, hidden == "yes")
        return f"Timer set for {_day_and_time(call, length.instant)}. {_start(call, wanted, name)}."
    seconds = pushed(length, pushes)
    wanted = Timer(call.new_id(), call.dated(at), name or spoken(seconds), seconds, bool(real), hidden == "yes")
    return f"Timer started{call.when(at)}. {_start(call, wanted, name)}."


def _day_and_time(call: Call, instant: int) -> str:
    moment = call.present.moment
    ends = moment.local(instant)
    if ends.date() == moment.local(call.now).date():
        return in_figures(ends.time())
    return f"{ends:%A} {ends.day} {ends:%B}, {in_figures(ends.time())}"


def _start(call: Call, wanted: Timer, name_given: str) -> str:
    by_name = {plain(each.name): each for each in call.campaign.timers.values()}
    running = {key for key, each in by_name.items() if call.present.left(call.present.timer_ends(each), each.real)}
    names = chain([wanted.name], (f"{wanted.name} ({number})" for number in count(2)))
    free = next(name for name in names if plain(name) not in running)
    if name_given and free != name_given:
        another = Offer("Start another", _line_for(call, replace(wanted, name=free)), "reading")
        raise Refusal(f"{timer_words(call.present, by_name[plain(name_given)])} already.", another)
    if finished := by_name.get(plain(free)):
        call.drop(finished)
    started = replace(wanted, name=free)
    call.put(started)
    return timer_words(call.present, started)


def _line_for(call: Call, timer: Timer) -> str:
    words = ["timer", as_word(timer.name), typed(timer.seconds)]
    if timer.real:
        words.append("real")
    if timer.hidden:
        words.append("hidden=yes")
    return " ".join(words) + when_words(call, timer.at)


@command("extend", TIMER, Duration())
def extend(call: Call, timer: Timer, seconds: int) -> str:
    """Add time to a timer."""
    longer = replace(timer, seconds=min(LONGEST, timer.seconds + seconds))
    call.put(longer)
    return f"Extended by {spoken(seconds)}. {timer_words(call.present, longer)}."


@command("push", TIMER)
def push(call: Call, timer: Timer) -> str:
    """Make a timer one Time Grade quicker, counted from when it started."""
    shorter = replace(timer, seconds=pushed(timer.seconds, 1))
    call.put(shorter)
    return f"Pushed from {spoken(timer.seconds)} to {spoken(shorter.seconds)}. {timer_words(call.present, shorter)}."


@command("cancel", TIMER)
def cancel(call: Call, timer: Timer) -> str:
    """Remove a timer."""
    call.drop(timer)
    return f"Timer {timer.name} removed."


@command("show timer", TIMER)
def show_timer(call: Call, timer: Timer) -> str:
    """One timer's time left, or how long ago it ran out."""
    return call.answer(f"{timer_words(call.present, timer)}.", timer_data(call.present, timer))


@command("show timers")
def show_timers(call: Call) -> str:
    """Every timer, soonest first."""
    timers = timers_in_order(call.present)
    lines = [timer_words(call.present, timer) for timer in timers]
    return call.answer("\n".join(lines) or "No timers.", {"timers": [timer_data(call.present, t) for t in timers]})
