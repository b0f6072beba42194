"""WHEN: the wristwatch time of a late report."""

import re
from collections.abc import Iterable
from datetime import time

from gm_companion.commands.grammar import WHEN, Argument, Reading
from gm_companion.commands.words import Word, Words
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import HOUR, YEAR, read_duration, spoken, typed

FAST_WATCH = 120_000  # Watches differ, so a time this far ahead means now.
PROBABLE_SLIP = 3 * HOUR * 1000
FURTHEST_BACK = 10 * YEAR

_ON_A_WATCH = re.compile(r"@([0-9]{1,2})[:.h]?([0-9]{2})(?:[:.]?([0-9]{2}))? ?(am|pm)?")


def when_length(words: Words, at: int) -> int:
    """How many words here make a WHEN; 0 if none do."""
    keywords = [word.keyword for word in words.left[at : at + 3]]
    if keywords[0] in ("-", "@") and "".join(keywords[1:2])[:1].isdecimal():
        return 2
    if keywords[0][:1] in ("-", "@") or keywords[0] == "now":
        return 1
    if keywords[0][:1].isdecimal():
        if keywords[1:2] == ["ago"]:
            return 2
        if keywords[2:] == ["ago"] and keywords[1].isalpha() and read_duration(" ".join(keywords[:2])) is not None:
            return 3
    return 0


def read_when(reading: Reading, words: list[Word], *, any_time_today: bool = False) -> int:
    text = re.sub("^([-@]) ", r"\1", " ".join(plain(word.text) for word in words))
    now = reading.call.now
    if text == "now":
        return now
    if text.startswith("@"):
        return _watch_time(reading, words, text, any_time_today)
    ago = text.removeprefix("-").removesuffix(" ago")
    seconds = read_duration(ago + "m" if re.fullmatch(r"[0-9.]+", ago) else ago)
    if seconds is None:
        raise Refusal(f"“{text}” is not a time. Try -4 for minutes ago, -90s, or @14:03.")
    if seconds > FURTHEST_BACK:
        raise Refusal(f"“{text}” is more than ten years ago.")
    return now - seconds * 1000


def _watch_time(reading: Reading, words: list[Word], text: str, any_time_today: bool) -> int:
    moment = reading.call.present.moment
    read = _ON_A_WATCH.fullmatch(text)
    hour, minute, second = (int(part or 0) for part in read.groups()[:3]) if read else (24, 0, 0)
    if read and read[4] and hour <= 12:
        hour = hour % 12 + (12 if read[4] == "pm" else 0)
    if hour > 23 or minute > 59 or second > 59:
        raise Refusal(f"“{text}” is not a time on a watch. Try @14:03, @1403 or @14:06:30.")
    instant = moment.latest(time(hour, minute, second), FAST_WATCH)
    if any_time_today or moment.at - instant <= PROBABLE_SLIP:
        return instant
    back = (moment.at - instant) // 1000
    reason = f"{text} was over {spoken((back - 1) // 60 * 60)} ago, which is probably a slip."
    offers = [reading.words.offer("It really was then", words, f"-{typed(back)}")]
    other_half = moment.latest(time((hour + 12) % 24, minute, second), FAST_WATCH)
    if moment.at - other_half <= PROBABLE_SLIP:
        likely = f"{(hour + 12) % 24:02}:{minute:02}" + (f":{second:02}" if second else "")
        raise Refusal(f"{reason} Did you mean @{likely}?", reading.words.offer(likely, words, f"@{likely}"), *offers)
    raise Refusal(f"{reason} It is {moment.local(moment.at):%H:%M} now.", *offers)


def take_when(words: Words) -> list[Word]:
    for count in (3, 2, 1):
        at = len(words.left) - count
        if at >= 0 and when_length(words, at) == count:
            return words.take(count, at)
    return []


class When(Argument):
    """An instant, or None for now."""

    name, stage, optional = "WHEN", WHEN, True

    def read(self, reading: Reading) -> int | None:
        words = take_when(reading.words)
        return read_when(reading, words) if words else None

    def suggest(self, reading: Reading) -> Iterable[str]:
        moment = reading.call.present.moment
        return ("-1", "-2", "-4", f"@{moment.local(moment.at):%H:%M}")


class Span(When):
    """A WHEN, or two joined by `..`. A halt may have begun at any hour."""

    name = "WHEN[..WHEN]"

    def read(self, reading: Reading) -> tuple[int, int | None] | None:  # type: ignore[override]
        words = take_when(reading.words)
        if not words:
            return None
        first, dots, second = words[0].raw.partition("..")
        if not dots:
            return read_when(reading, words, any_time_today=True), None
        second = second if second[:1] in ("-", "@") or second == "now" else first[0] + second
        start, end = (read_when(reading, [Word(text, 0)], any_time_today=True) for text in (first, second))
        if end <= start:
            if start - end > 12 * HOUR * 1000:  # The latest such time was yesterday's.
                until_now = reading.words.offer("Until now", words, f"{first}..now")
                raise Refusal(f"{second} is still to come. A halt with an end has to be over.", until_now)
            swapped = reading.words.offer("Swap them", words, f"{second}..{first}")
            raise Refusal(f"A halt has to end after it begins, and {second} is not after {first}.", swapped)
        return start, end
