"""The ladder of Time Grades, and durations as people type and read them."""

import re
from decimal import Decimal
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, did_you_mean, plain

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
A_NIGHT = 12 * HOUR  # Dusk til dawn. So long a time brings the dawn, whenever it starts.


class TimeGrade(NamedTuple):
    seconds: int
    name: str
    short: str


TIME_GRADES = (
    TimeGrade(1, "1 second", "1s"),
    TimeGrade(3, "3 seconds", "3s"),
    TimeGrade(10, "10 seconds", "10s"),
    TimeGrade(30, "30 seconds", "30s"),
    TimeGrade(MINUTE, "1 minute", "1m"),
    TimeGrade(3 * MINUTE, "3 minutes", "3m"),
    TimeGrade(10 * MINUTE, "10 minutes", "10m"),
    TimeGrade(30 * MINUTE, "30 minutes", "30m"),
    TimeGrade(HOUR, "1 hour", "1h"),
    TimeGrade(3 * HOUR, "3 hours", "3h"),
    TimeGrade(A_NIGHT, "Dusk til dawn", "12h"),
    TimeGrade(DAY, "1 day", "1d"),
    TimeGrade(3 * DAY, "3 days", "3d"),
    TimeGrade(WEEK, "1 week", "1w"),
    TimeGrade(MONTH, "1 month", "1mo"),
    TimeGrade(3 * MONTH, "A season", "3mo"),
    TimeGrade(YEAR, "1 year", "1y"),
    TimeGrade(3 * YEAR, "3 years", "3y"),
    TimeGrade(10 * YEAR, "1 decade", "10y"),
    TimeGrade(30 * YEAR, "A generation", "30y"),
    TimeGrade(100 * YEAR, "100 years", "100y"),
    TimeGrade(300 * YEAR, "300 years", "300y"),
    TimeGrade(1000 * YEAR, "A millennium", "1000y"),
    TimeGrade(30_000 * YEAR, "A thousand generations", "30000y"),
)
GRADE_BY_SECONDS = {grade.seconds: grade for grade in TIME_GRADES}
LONGEST = 100_000 * YEAR

_UNITS = {
    word: seconds
    for words, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": WEEK,
        "mo month months": MONTH,
        "season seasons": 3 * MONTH,
        "y yr yrs year years": YEAR,
        "decade decades": 10 * YEAR,
        "generation generations": 30 * YEAR,
        "century centuries": 100 * YEAR,
        "millennium millenium millennia": 1000 * YEAR,
    }.items()
    for word in words.split()
}
_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBER_WORDS = {word: number for number, word in enumerate(_ONES + _TEENS, 1)}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
NUMBER_WORDS |= {f"{tens}-{one}": NUMBER_WORDS[tens] + NUMBER_WORDS[one] for tens in _TENS for one in _ONES}
_IN_FIGURES = (
    (re.compile(r"^((a|one|1) )?thousand "), "1000 "),
    (re.compile(r"^(a )?half( of)?( an?)?[ -]"), "0.5 "),
    (re.compile(r"^(a )?quarter( of)?( an?)?[ -]"), "0.25 "),
    (re.compile(r"^three quarters of an? "), "0.75 "),
    (re.compile(r"^an? "), "1 "),
    (re.compile(rf"\b({'|'.join(_TENS)}) ({'|'.join(_ONES)})\b"), r"\1-\2"),
)
_AND_A_HALF = re.compile(r"([0-9]+)(?: and a half ([a-z]+)| ([a-z]+) and a half)")
_PART = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,6})?) ?([a-z]+) ?")
_ON_A_WATCH = re.compile(r"(?:([0-9]{1,6}):(?=[0-5][0-9]:))?([0-9]{1,6}):([0-5][0-9])")


def quicker(seconds: int) -> int | None:
    """The next grade down from any duration; None at 1 second."""
    return max((grade.seconds for grade in TIME_GRADES if grade.seconds < seconds), default=None)


def _slower(seconds: int) -> int | None:
    return min((grade.seconds for grade in TIME_GRADES if grade.seconds > seconds), default=None)


def require_grade(seconds: int) -> None:
    if seconds not in GRADE_BY_SECONDS:
        either_side = filter(None, (quicker(seconds), _slower(seconds)))
        near = " or ".join(GRADE_BY_SECONDS[each].short for each in either_side)
        raise Refusal(f"{spoken(seconds)} is not a Time Grade. The nearest would be {near}.")


def read_duration(text: str) -> int | None:
    """Whole seconds, or None if this isn't written like a duration."""
    words = plain(text).rstrip("!")
    if re.fullmatch(r"dusk[ -]'?(til|till|until|to)[ -]dawn", words):
        return A_NIGHT
    if watch := _ON_A_WATCH.fullmatch(words):
        return int(watch[1] or 0) * HOUR + int(watch[2]) * MINUTE + int(watch[3])
    words = _in_figures(words.replace("full ", ""))
    if is_lone_unit(words):
        return _UNITS[words]
    parts = _PART.findall(words)
    if not parts or _PART.sub("", words) or any(unit not in _UNITS for _, unit in parts):
        return None
    sizes = [_UNITS[unit] for _, unit in parts]
    if sizes != sorted(set(sizes), reverse=True):  # `5m 10m` is two durations.
        return None
    return round(sum(Decimal(count) * _UNITS[unit] for count, unit in parts))


def is_lone_unit(word: str) -> bool:
    """`week` is one week. `weeks` doesn't say how many."""
    return len(word) > 2 and word in _UNITS and not word.endswith("s")


def _in_figures(words: str) -> str:
    """`half an hour` as `0.5 hour`, and `twenty five minutes` as `25 minutes`."""
    for pattern, figures in _IN_FIGURES:
        words = pattern.sub(figures, words)
    words = " ".join(str(NUMBER_WORDS.get(word, word)) for word in words.split())
    if half := _AND_A_HALF.fullmatch(words):
        return f"{half[1]}.5 {half[2] or half[3]}"
    return words


def parse_duration(text: str) -> int:
    seconds = read_duration(text)
    if seconds is None:
        if text.isdecimal():
            raise Refusal(f"{text} needs a unit: {text}m for minutes, or {text}s for seconds.")
        names = [grade.name for grade in TIME_GRADES] + [grade.short for grade in TIME_GRADES]
        hint = did_you_mean(text, names) or " Try 90s, 10m, 1h30m or 3:00."
        raise Refusal(f"“{text}” is not a duration.{hint}")
    if not 1 <= seconds <= LONGEST:
        raise Refusal(f"“{text}” is out of range: a duration runs from 1 second to 100,000 years.")
    return seconds


def whole_seconds(milliseconds: int) -> int:
    """Rounded up, so that a countdown shows 0 only when it is over."""
    return max(0, (milliseconds + 999) // 1000)


def _parts(seconds: int) -> list[tuple[int, str]]:
    parts = []
    for size, unit in ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append((count, unit))
    return parts


def spoken(seconds: int) -> str:
    """`1 hour 30 minutes`."""
    if seconds in (WEEK, MONTH):
        return GRADE_BY_SECONDS[seconds].name
    return " ".join(counted(*part) for part in _parts(seconds)) or "0 seconds"


def typed(seconds: int) -> str:
    """`1h30m`: a form that `parse_duration` reads back."""
    if seconds in GRADE_BY_SECONDS:
        return GRADE_BY_SECONDS[seconds].short
    return "".join(f"{count}{unit[0]}" for count, unit in _parts(seconds))


def countdown(seconds: int) -> str:
    """`4:05`, `1:30:00`, `3d 4h`."""
    if seconds >= DAY:
        most_parts = 1 if seconds >= 100 * YEAR else 2
        return " ".join(f"{count}{unit[0]}" for count, unit in _parts(seconds)[:most_parts])
    minutes, second = divmod(seconds, MINUTE)
    hours, minute = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minute:02}:{second:02}"
    return f"{minute}:{second:02}"
