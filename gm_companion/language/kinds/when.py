"""WHEN: the wristwatch time of a late report."""

import re
from collections.abc import Iterable
from typing import Any

from gm_companion.language.call import Call
from gm_companion.language.grammar import WHEN, Argument, Reading
from gm_companion.language.kinds.watch_times import NEARBY, in_figures, next_showing, read_watch
from gm_companion.language.words import Word, Words
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import YEAR, read_duration, spoken, typed

FAST_WATCH = 120_000  # Watches differ, so a time this far ahead means now.
FURTHEST_BACK = 10 * YEAR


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
        if keywords[2:] == ["ago"] and _is_a_number_and_unit(keywords[0], keywords[1]):
            return 3
    return 0


def _is_a_number_and_unit(number: str, unit: str) -> bool:
    return unit.isalpha() and read_duration(f"{number} {unit}") is not None


def read_when(reading: Reading, words: list[Word], *, any_time_today: bool = False) -> int:
    """The instant that a WHEN means. A watch time must be recent, unless `any_time_today`."""
    text = re.sub("^([-@]) ", r"\1", " ".join(plain(word.text) for word in words))
    now = reading.call.made
    if text == "now":
        return now
    if text.startswith("@"):
        return _watch_time(reading, words, text, any_time_today)
    ago = text.removeprefix("-").removesuffix(" ago")
    _require_no_watch_time(reading, words, ago)
    if re.fullmatch(r"[0-9.]+", ago):
        ago += "m"
    seconds = read_duration(ago)
    if seconds is None:
        raise Refusal(f"“{text}” is not a time. Try -4 for minutes ago, -90s, or @14:03.")
    if seconds > FURTHEST_BACK:
        raise Refusal(f"“{text}” is more than ten years ago.")
    return now - seconds * 1000


def _require_no_watch_time(reading: Reading, words: list[Word], ago: str) -> None:
    """At 14:20, `-14:16` and `-1416` are as likely the time on a watch as so many minutes."""
    moment = reading.call.moment_made
    if not re.fullmatch("[0-9]{2}:?[0-9]{2}", ago):
        return
    watch = read_watch(ago)
    if not watch or moment.at - moment.latest(watch.reading, FAST_WATCH) > NEARBY:
        return
    seconds = read_duration(ago) or int(ago) * 60
    on_the_watch = in_figures(watch.reading)
    raise Refusal(
        f"Is that at {on_the_watch}, or {spoken(seconds)} ago?",
        reading.words.offer(f"At {on_the_watch}", words, f"@{on_the_watch}"),
        reading.words.offer(f"{spoken(seconds)} ago", words, f"-{typed(seconds) or 0}"),
    )


def _watch_time(reading: Reading, words: list[Word], text: str, any_time_today: bool) -> int:
    moment = reading.call.moment_made
    watch = read_watch(text.removeprefix("@"))
    if not watch:
        raise Refusal(f"“{text}” is not a time on a watch. Try @14:03, @1403 or @14:06:30.")
    instant = moment.latest(watch.reading, FAST_WATCH)
    if moment.at - instant <= NEARBY:
        return instant
    back = (moment.at - instant) // 1000
    reason = f"{text} was over {spoken((back - 1) // 60 * 60)} ago, which is probably a slip."
    really = reading.words.offer("It really was then", words, f"-{typed(back)}")
    other_half_is_near = moment.at - moment.latest(watch.other_half, FAST_WATCH) <= NEARBY
    if other_half_is_near and (watch.either_half or not any_time_today):
        likely = in_figures(watch.other_half)
        raise Refusal(f"{reason} Did you mean @{likely}?", reading.words.offer(likely, words, f"@{likely}"), really)
    coming = next_showing(moment, watch.reading)
    if coming is not None and coming - moment.at <= NEARBY:
        raise Refusal(f"{text} is still to come, and yesterday's is probably a slip. {_time_now(reading.call)}")
    other_half = next_showing(moment, watch.other_half)
    other_half_is_soon = watch.either_half and other_half is not None and other_half - moment.at <= NEARBY
    if any_time_today and not other_half_is_soon:
        return instant
    raise Refusal(f"{reason} {_time_now(reading.call)}", really)


def _time_now(call: Call) -> str:
    return f"It is {call.present.moment.local(call.now):%H:%M} now."


def when_words(call: Call, at: int | None) -> str:
    """A WHEN for an offer, with a space before it. It means the same instant however long the offer waits."""
    if at is None or at >= call.now:
        return ""
    if call.now - at > NEARBY // 2:
        return f" -{typed((call.now - at) // 1000)}"
    return f" @{call.present.moment.watch(at)}"


def as_a_when(words: Words, stray: list[Word]) -> list[Offer]:
    """If these words are a time without its sign, as `4`, `4 min` and `at 14:16` are, the line with it."""
    parts = [word.keyword for word in stray]
    if parts[0] in ("at", "about"):
        parts = parts[1:]
    text = " ".join(parts)
    if not text.isdecimal() and read_watch(text):
        return [words.offer(f"At {text}", stray, "@" + text.replace(" ", ""))]
    if re.fullmatch("[0-9]{4}", text) and read_watch(text):
        return [words.offer(f"At {text}", stray, f"@{text}")]
    if re.fullmatch("[0-9]{1,2}", text):
        text += "m"
    seconds = read_duration(text.removesuffix(" ago"))
    if seconds and seconds * 1000 <= NEARBY:
        return [words.offer(f"{spoken(seconds)} ago", stray, f"-{typed(seconds)}")]
    return []


def accept_instant(call: Call, at: int) -> int:
    """Check an instant that a request holds. As with a typed one, a watch that is a little fast means now."""
    if type(at) is not int:
        raise Refusal(f"“{at}” is not a time.")
    if at - call.made > FAST_WATCH:
        raise Refusal(f"{call.present.moment.watch(at)} is still to come. {_time_now(call)}")
    if call.made - at > FURTHEST_BACK * 1000:
        raise Refusal("That time is more than ten years ago.")
    return min(at, call.made)


def take_when(words: Words) -> list[Word]:
    """The WHEN at the end of the line, if there is one."""
    for count in (3, 2, 1):
        at = len(words.left) - count
        if at >= 0 and when_length(words, at) == count:
            return words.take(count, at)
    return []


class When(Argument):
    """An instant, or None for now."""

    name = "WHEN"
    stage = WHEN
    optional = True

    def read(self, reading: Reading) -> int | None:
        words = take_when(reading.words)
        return read_when(reading, words) if words else self.absent(reading)

    def absent(self, reading: Reading) -> Any:
        return reading.call.late

    def accept(self, reading: Reading, value: Any) -> Any:
        return accept_instant(reading.call, value)

    def spell(self, reading: Reading, value: Any) -> str:
        return when_words(reading.call, value).strip()

    def suggest(self, reading: Reading) -> Iterable[str]:
        moment = reading.call.moment_made
        return ("-1", "-2", "-4", f"@{moment.local(moment.at):%H:%M}")

    def readings(self, reading: Reading) -> list[Offer]:
        return as_a_when(reading.words, reading.words.left)


class Span(When):
    """A WHEN, or two joined by `..`. A halt may have begun at any hour."""

    name = "WHEN[..WHEN]"

    def read(self, reading: Reading) -> tuple[int, int | None] | None:  # type: ignore[override]
        words = take_when(reading.words)
        if not words:
            return self.absent(reading)
        first, dots, second = words[0].raw.partition("..")
        if not dots:
            return read_when(reading, words, any_time_today=True), None
        if second != "now" and not second.startswith(("-", "@")):
            second = first[0] + second  # One sign does for both.
        if len(words) > 1:
            raise Refusal("Write both times with no spaces, as in @14:10..14:14 or -10..-4.")
        if _is_soon(reading.call, second):
            until_now = reading.words.offer("Until now", words, f"{first}..now")
            raise Refusal(f"{second} is still to come. A halt with an end has to be over.", until_now)
        with_both_signs = reading.words.with_instead(words, f"{first}..{second}")
        in_full = Reading(reading.call, Words(with_both_signs, []))
        start = read_when(in_full, [Word(first, words[0].start)], any_time_today=True)
        end = read_when(in_full, [Word(second, words[0].start + len(f"{first}.."))], any_time_today=True)
        if end <= start:
            swapped = reading.words.offer("Swap them", words, f"{second}..{first}")
            raise Refusal(f"A halt has to end after it begins, and {second} is not after {first}.", swapped)
        return start, end

    def absent(self, reading: Reading) -> tuple[int, None] | None:
        late = reading.call.late
        return None if late is None else (late, None)

    def accept(self, reading: Reading, value: Any) -> tuple[int, int | None]:
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise Refusal("A halt's times are a start and an end, or a start and nothing.")
        start = accept_instant(reading.call, value[0])
        if value[1] is None:
            return start, None
        end = accept_instant(reading.call, value[1])
        if end <= start:
            raise Refusal("A halt has to end after it begins.")
        return start, end

    def spell(self, reading: Reading, value: tuple[int, int | None]) -> str:
        ends = [when_words(reading.call, instant).strip() or "now" for instant in value if instant is not None]
        return "..".join(ends)


def _is_soon(call: Call, text: str) -> bool:
    """It is a watch time that is a little ahead, and more than a fast watch would be."""
    watch = read_watch(text.removeprefix("@"))
    if not text.startswith("@") or not watch:
        return False
    coming = next_showing(call.present.moment, watch.reading)
    return coming is not None and FAST_WATCH < coming - call.now <= NEARBY
