"""Days, times and waits, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from gm_companion.campaign.tables.cues import EVENT_DAY, WEEKDAYS
from gm_companion.features.cues.arguments import weekday_called
from gm_companion.language.kinds.watch_times import WatchTime, month_called, read_watch
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import DAY, HOUR, MINUTE, read_duration
from gm_companion.storage.spreadsheets.grid import Numeric

_EXCELS_DAY_0 = datetime(1899, 12, 30)
_EXCELS_NUMBER = re.compile(r"0[.,][0-9]{3,}|[4-7][0-9]{4}([.,][0-9]+)?")
_TIME = r"(?:[0-9]{1,2}(?:[:.h][0-9]{2}){0,2}(?: ?[ap]m)?|[0-9]{3,4}|noon|midday|midnight)"
_DAY_AND_TIME = re.compile(rf"(?:(.*?),? )??(?:at |@ ?)?({_TIME})(?: ?(?:-|—|to|till|until) ?({_TIME}))?")
_ROUGHLY = re.compile(r"^(~|c\.|ca\.?|approx\.?|about|around|from) ?|(?<=[0-9m]) ?(-?ish|hrs|h|\?)$")
_IN_FIGURES = re.compile(r"([0-9]{1,2})([/.-])([0-9]{1,2})\2(2[0-9]{3}|[0-9]{2})")
_YEAR_FIRST = re.compile(r"(2[0-9]{3})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})")


class SheetTime(NamedTuple):
    day: str  # Whatever was written before it.
    watch: WatchTime
    days_later: int = 0  # 25:00 is one o'clock on the next day.


def _tidied(cell: str) -> str:
    """With Excel's own numbers for dates and times spelt out, and without marks that add nothing."""
    text = plain(cell[:200])
    if _EXCELS_NUMBER.fullmatch(text) or (isinstance(cell, Numeric) and 0 < float(cell) < 1):
        days = float(text.replace(",", "."))
        text = str(_EXCELS_DAY_0 + timedelta(seconds=round(days * DAY))).removesuffix(" 00:00:00")
    elif isinstance(cell, Numeric):
        text = f"{float(cell):.2f}"  # 14.30, of which it kept 14.3.
    text = re.sub(r"^(1899-12-3[01]) ", "", text)
    text = re.sub(r"^(1900-01-01|1 day,) 0?([0-9]):", lambda found: f"{24 + int(found[2])}:", text)
    text = re.sub(r"(?<=[0-9]{4}-[0-9]{2}-[0-9]{2})t", " ", text)
    text = re.sub(r"(?<=:[0-9]{2}:[0-9]{2})\.[0-9]+$", "", text)
    return re.sub(r"([ap])\.m\.?", r"\1m", text)


def read_time(cell: str) -> SheetTime | None:
    """`14:30`, `2.30pm`, `~14:30`, `14:30-15:00`, `Sat 14:30`."""
    text = _tidied(cell)
    text = _ROUGHLY.sub("", text).replace("12 noon", "noon")
    found = _DAY_AND_TIME.fullmatch(text)
    if not found or _IN_FIGURES.fullmatch(text):
        return None
    day, start, end = found.groups(default="")
    if day and start.isdecimal() and (len(start) != 4 or start.startswith("20")):  # `Day 2`, `1 May 2027`.
        return None
    days_later = int(start == "midnight")
    if late := re.fullmatch(r"(2[4-9])([:.h].*)", start):
        start = f"{int(late[1]) - 24:02}{late[2]}"
        days_later = 1
    watch = read_watch(start, hour_alone=True)
    if not watch:
        return None
    return SheetTime(day, _by_its_end(watch, end), days_later)


def _by_its_end(start: WatchTime, end_typed: str) -> WatchTime:
    """`2-3pm` starts at two in the afternoon."""
    end = read_watch(end_typed)
    if not start.either_half or not end or not end_typed.endswith("m"):
        return start
    before = [reading for reading in (start.reading, start.other_half) if reading < end.reading]
    return WatchTime(max(before, default=max(start.reading, start.other_half)), either_half=False)


def date_order(cells: Iterable[str]) -> str:
    """`dmy` or `mdy`, if some date in figures can be read in only one way, and none in only the other."""
    found = [match for cell in cells for match in _IN_FIGURES.finditer(cell[:200])]
    day_first = any(int(match[1]) > 12 for match in found)
    month_first = any(int(match[3]) > 12 for match in found)
    if day_first == month_first:
        return ""
    return "dmy" if day_first else "mdy"


def read_day(cell: str, today: date, order: str) -> str | None:
    """As a `Watch` has it. A weekday by itself is the event's. None if it is no day at all."""
    text = _tidied(cell)
    text = re.sub(r"\b(morning|afternoon|evening|night|the|of)\b|[(),:]|(?<=[a-z])\.| - ", " ", text)
    words = text.split()
    weekday = next(filter(None, map(weekday_called, words)), None)
    rest = " ".join(word for word in words if not weekday_called(word))
    if not rest:
        return weekday
    numbered = re.sub("^(?:day|d)? ?([0-9]+)$", r"day \1", rest)
    if EVENT_DAY.fullmatch(numbered) and not (weekday and rest.isdecimal()):
        return numbered
    if weekday and re.fullmatch("[0-9]{1,2}(st|nd|rd|th)?", rest):
        return weekday
    dates = _dates(rest, today, order)
    if not dates:
        return None
    if weekday:
        on_that_day = [each for each in dates if WEEKDAYS[each.weekday()] == weekday]
        if not on_that_day:
            raise Refusal(f"{dates[0]} is a {dates[0]:%A}, and not a {weekday.title()}.")
        dates = on_that_day
    if len(dates) > 1:
        either = " or ".join(f"{each.day} {each:%B}" for each in dates)
        raise Refusal(f"“{rest}” could be {either}. Say which comes first, with dates=dmy or dates=mdy.")
    return dates[0].isoformat()


def _dates(text: str, today: date, order: str) -> list[date]:
    """Those that it could be."""
    if found := _YEAR_FIRST.fullmatch(text):
        return _real([(int(found[1]), int(found[2]), int(found[3]))])
    if found := _IN_FIGURES.fullmatch(text):
        year = 2000 + int(found[4]) % 1000
        day_first = (year, int(found[3]), int(found[1]))
        month_first = (year, int(found[1]), int(found[3]))
        if order == "mdy":
            return _real([month_first])
        if order == "dmy" or found[2] == ".":
            return _real([day_first])
        return _real([day_first, month_first])
    return _with_a_months_name(re.split("[ /.-]+", text), today)


def _with_a_months_name(words: list[str], today: date) -> list[date]:
    """With no year, it is the next such date, or one in the last month: the event may be under way."""
    months = [month for month in map(month_called, words) if month]
    numbers = [int(found[1]) for word in words if (found := re.fullmatch("([0-9]{1,4})(st|nd|rd|th)?", word))]
    if len(months) != 1 or len(numbers) != len(words) - 1 or len(numbers) not in (1, 2):
        return []
    if len(numbers) == 2:
        return _real([(2000 + numbers[1] % 1000, months[0], numbers[0])])
    dates = _real([(today.year + ahead, months[0], numbers[0]) for ahead in (-1, 0, 1)])
    return [each for each in dates if each >= today - timedelta(30)][:1]


def _real(candidates: Iterable[tuple[int, int, int]]) -> list[date]:
    dates = []
    for year, month, day in dict.fromkeys(candidates):
        with suppress(ValueError):
            dates.append(date(year, month, day))
    return dates


def next_day(day: str) -> str:
    if day in WEEKDAYS:
        return WEEKDAYS[(WEEKDAYS.index(day) + 1) % 7]
    if numbered := EVENT_DAY.fullmatch(day):
        return f"day {min(999, int(numbered[1]) + 1)}"
    return (date.fromisoformat(day) + timedelta(1)).isoformat()


def read_wait(cell: str, heading: str = "") -> int:
    """In seconds. A bare number is minutes, unless its heading says hours."""
    text = plain(cell[:200]).lstrip("+ ")
    if re.fullmatch("[0-9]{1,6}([.,][0-9]{1,2})?", text):
        unit = HOUR if "hour" in plain(heading[:200]) else MINUTE
        return round(float(text.replace(",", ".")) * unit)
    if text.count(":") == 1:
        raise Refusal(f"“{cell}” could be hours or minutes. Write it as 20m or 1h30m.")
    seconds = read_duration(text)
    if seconds is None:
        raise Refusal(f"“{cell[:60]}” is not a length of time, such as 20m or 1h30m.")
    return seconds
