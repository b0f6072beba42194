"""The arguments of `timer`. Its name needs no quotes and may be left out, so each has to know where it ends."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from gm_companion.language.grammar import Missing, Reading
from gm_companion.language.kinds.arguments import Duration, Name, duration_length, take_phrase
from gm_companion.language.kinds.free_text import in_quotes, swallowed
from gm_companion.language.kinds.watch_times import (
    LONGEST_TIME,
    NEARBY,
    in_figures,
    in_one_half,
    next_showing,
    read_day,
    read_time,
    read_watch,
)
from gm_companion.language.kinds.when import When
from gm_companion.language.words import Word, Words
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import LONGEST, read_duration, spoken, typed


class TimerName(Name):
    """A timer's name, which is empty if it was left out."""

    optional = True

    def read(self, reading: Reading) -> str:
        words = reading.words
        if len(words.left) == 1 and words.left[0].raw.isdecimal():
            return ""
        count = where_a_time_starts(words)
        if count is not None:
            name = words.take(count)
            require_no_day(reading, name, words.left)
        elif duration_length(words) == len(words.left):
            return ""
        else:
            name = take_phrase(reading)
            if words and read_watch(words.left[0].keyword):
                require_no_day(reading, name, words.left)
            elif words and name[-1].keyword in ("in", "for"):
                name.pop()
        if name and name[-1].keyword in ("hidden", "secret"):
            hidden = words.offer("Keep it off the player screen", name[-1:], "hidden=yes")
            raise swallowed(reading, name, name[-1].raw, "meant to hide it", hidden, in_quotes(reading, name))
        if len(name) == 1 and name[0].keyword in ("real", "push"):
            raise swallowed(reading, name, name[0].raw, "a word of the command, which goes last")
        if not name:
            return ""
        return self.checked(reading, name)

    def absent(self, reading: Reading) -> str:
        return ""

    def accept(self, reading: Reading, value: str) -> str:
        if not value.strip():
            return ""
        return super().accept(reading, value)

    def spell(self, reading: Reading, value: str) -> str:
        if not value:
            return ""
        return super().spell(reading, value)


def where_a_time_starts(words: Words) -> int | None:
    """The place of the `at` or the `@` that brings in a TIME at the end of the line."""
    left = words.left
    last = left[-1].keyword.removeprefix("@")
    ends_a_time = last in ("am", "pm") or read_watch(last, hour_alone=True) or re.fullmatch("[0-9:.]+", last)
    if not ends_a_time:
        return None
    for place in reversed(range(max(0, len(left) - LONGEST_TIME), len(left))):
        if left[place].keyword == "at" or left[place].keyword.startswith("@"):
            return place
    return None


def require_no_day(reading: Reading, name: list[Word], time: list[Word]) -> None:
    """A day must not be taken for the end of the name, as in `timer ambush sat at 14:30`."""
    for length in (2, 1):
        day = name[-length:]
        text = " ".join(word.keyword for word in day)
        if len(day) == length and (re.fullmatch("day [0-9]+", text) or read_day(reading.call, text)):
            rest = reading.words.as_typed(time).removeprefix("at").lstrip("@ ")
            on_that_day = reading.words.offer(f"On {text}", [*day, *time], f"at {text} {rest}")
            offers = [on_that_day, in_quotes(reading, name)]
            raise swallowed(reading, name, text, "the day, which goes after “at”", *offers)


class Until(NamedTuple):
    """In place of a timer's length: when it is to run out."""

    instant: int


class Length(Duration):
    """Seconds, or the time to run until."""

    name = "DURATION|at TIME"

    def read(self, reading: Reading) -> Any:
        words = reading.words
        if words.left[0].keyword in ("at", "@"):
            words.take()
            if not words:
                raise Missing(self)
        elif not words.left[0].keyword.startswith("@"):
            self._require_no_time_of_day(reading)
            return super().read(reading)
        return Until(read_time(reading, words.take(len(words.left))))

    def accept(self, reading: Reading, value: Any) -> Any:
        if not isinstance(value, Until):
            return super().accept(reading, value)
        if not 0 < value.instant - reading.call.made <= LONGEST * 1000:
            raise Refusal("A timer can run only until a time that is still to come.")
        return value

    def spell(self, reading: Reading, value: Any) -> str:
        if not isinstance(value, Until):
            return super().spell(reading, value)
        ends = reading.call.present.moment.local(value.instant)
        return f"at {ends:%Y-%m-%d} {in_one_half(ends.time())}"

    @staticmethod
    def _require_no_time_of_day(reading: Reading) -> None:
        """At 14:00, `14:30` is as likely the time on a watch as fourteen and a half minutes. `3:00` is three."""
        word = reading.words.left[0]
        moment = reading.call.moment_made
        watch = read_watch(word.keyword)
        if not watch:
            return
        if word.keyword.isdecimal():
            _require_a_unit(reading, word, in_figures(watch.reading))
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


def _require_a_unit(reading: Reading, number: Word, on_the_watch: str) -> None:
    """For `1430` and `930`, which could be read off a watch."""
    words = reading.words
    if duration_length(words):
        return
    at_that_time = words.offer(f"At {on_the_watch}", [number], f"at {number.raw}")
    lengths = [words.offer(number.raw + unit, [number], number.raw + unit) for unit in "ms"]
    reason = f"Is {number.raw} the time {on_the_watch}, which needs “at” before it, or a length, which needs a unit?"
    if len(number.raw) == len("1430"):
        raise Refusal(reason, at_that_time, *lengths)
    raise Refusal(reason, *lengths, at_that_time)


class Started(When):
    """When a timer began. With no duration before it, `@14:30` is not this, but when the timer ends."""

    def read(self, reading: Reading) -> int | None:
        words = reading.words
        if words and _is_a_time_with_no_duration(words):
            return None
        return super().read(reading)


def _is_a_time_with_no_duration(words: Words) -> bool:
    start = where_a_time_starts(words)
    if start is None:
        return False
    return not any(place + duration_length(words, place) == start for place in range(start))
