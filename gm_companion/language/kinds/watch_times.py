"""Times as a wristwatch shows them, and TIME: the next such time, on a given day if one is named."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from gm_companion.campaign.moment import Moment, to_local, to_milliseconds
from gm_companion.campaign.queries.schedule import current_event
from gm_companion.language.call import Call
from gm_companion.language.grammar import Reading
from gm_companion.language.words import Word
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import HOUR

NEARBY = 3 * HOUR * 1000  # A watch time further off than this, with no day, is probably a slip.
LONGEST_TIME = 5  # Words, as in `sat 2 may 2:30 pm`.

_WITH_MINUTES = re.compile(r"([0-9]{1,2})[:.h]?([0-9]{2})(?:[:.]?([0-9]{2}))? ?(am|pm)?")
_HOUR_ALONE = re.compile(r"([0-9]{1,2})()() ?(am|pm)?")
_NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTHS = [
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
]


class WatchTime(NamedTuple):
    reading: time
    either_half: bool  # As it was typed, it could be morning or afternoon.

    @property
    def other_half(self) -> time:
        return self.reading.replace(hour=(self.reading.hour + 12) % 24)


def read_watch(text: str, *, hour_alone: bool = False) -> WatchTime | None:
    """`14:03`, `1403`, `14:06:30`, `2:03pm`, `3pm`, `noon`; and a bare `3` if `hour_alone`."""
    text = _NAMED_TIMES.get(text, text)
    found = _WITH_MINUTES.fullmatch(text) or _HOUR_ALONE.fullmatch(text)
    if not found:
        return None
    hours, minutes, seconds, half = found.groups()
    if not (minutes or half or hour_alone):
        return None
    hour = int(hours)
    minute = int(minutes or 0)
    second = int(seconds or 0)
    if half and hour <= 12:
        hour %= 12
        if half == "pm":
            hour += 12
    elif half == "am":
        return None
    if hour > 23 or minute > 59 or second > 59:
        return None
    either_half = not half and hour <= 12 and not hours.startswith("0")
    return WatchTime(time(hour, minute, second), either_half)


def in_figures(reading: time) -> str:
    if reading.second:
        return f"{reading:%H:%M:%S}"
    return f"{reading:%H:%M}"


def in_one_half(reading: time) -> str:
    """A form that can't be taken for the other half of the day."""
    if reading.hour in (10, 11):
        return f"{in_figures(reading)}am"
    if reading.hour == 12:
        return f"{in_figures(reading)}pm"
    return in_figures(reading)


def next_showing(moment: Moment, reading: time, days: list[date] | None = None) -> int | None:
    """The first instant to come when a watch shows this, on one of these days or else on any."""
    today = moment.local(moment.at).date()
    days = days or [today + timedelta(ahead) for ahead in range(3)]
    # An hour is repeated when summer time ends. The one that is skipped when it begins reads back as another.
    either_time = [reading.replace(fold=0), reading.replace(fold=1)]
    showings = [to_milliseconds(datetime.combine(day, each)) for day in days for each in either_time]
    to_come = [utc for utc in showings if utc > moment.utc and to_local(utc).time() == reading]
    if not to_come:
        return None
    return min(to_come) - moment.utc + moment.at


def read_time(reading: Reading, words: list[Word]) -> int:
    """TIME, as an instant. Its first word may start with `@`."""
    moment = reading.call.moment_made
    parts = [plain(word.text).rstrip(",") for word in words]
    parts[0] = parts[0].removeprefix("@")
    typed = " ".join(parts).strip()
    length = 2 if parts[-1] in ("am", "pm") else 1
    watch = read_watch(" ".join(parts[-length:]), hour_alone=True)
    day = " ".join(parts[:-length]).strip()
    days = read_day(reading.call, day) if day else None
    if not watch or (day and not days):
        raise Refusal(f"“{typed}” is not a time on a watch. Try 14:30, 2:30pm, sat 14:30 or day 2 09:00.")
    instant = next_showing(moment, watch.reading, days)
    other = next_showing(moment, watch.other_half, days)
    if watch.either_half and other is not None and not _is_plainly_meant(watch, instant, other, moment, bool(day)):
        sign = "@" if words[0].raw.startswith("@") else ""
        both = [watch.reading, watch.other_half]
        if instant is None or other < instant:
            both.reverse()
        forms = [f"{day} {in_one_half(each)}".strip() for each in both]
        offers = [reading.words.offer(form, words, sign + form) for form in forms]
        raise Refusal(f"{typed} could be morning or afternoon: {forms[0]} or {forms[1]}.", *offers)
    if instant is None:
        raise Refusal(f"No watch will show {typed}: it has passed, or the clocks go forward over it.")
    return instant


def _is_plainly_meant(watch: WatchTime, instant: int | None, other: int, moment: Moment, day_given: bool) -> bool:
    """At 09:00, 9:30 comes next on either kind of watch. At 14:00, 2:30 doesn't."""
    if instant is None:
        return False
    if day_given and watch.reading.hour == 12:
        return True
    return instant < other and (watch.reading.hour >= 10 or instant - moment.at <= NEARBY)


def read_day(call: Call, text: str) -> list[date] | None:
    """The dates that it could be, soonest first: `2027-05-02`, `2 may`, `sat`, `tomorrow`, or `day 2` of the event."""
    today = call.present.moment.local(call.made).date()
    if text == "today":
        return [today]
    if text == "tomorrow":
        return [today + timedelta(1)]
    weekday = _place_among(_WEEKDAYS, text)
    if weekday is not None:
        first = today + timedelta((weekday - today.weekday()) % 7)
        return [first, first + timedelta(7)]
    if of_the_event := re.fullmatch("day ([1-9][0-9]{0,2})", text):
        return [_first_day(call) + timedelta(int(of_the_event[1]) - 1)]
    return _dates(text, today) or None


def _first_day(call: Call) -> date:
    event = current_event(call.campaign)
    if not event:
        raise Refusal("No event is under way to count days from. Give a weekday or a date, as in sat 14:30.")
    return call.present.moment.local(event.at).date()


def _dates(text: str, today: date) -> list[date]:
    if in_full := re.fullmatch("(2[0-9]{3})-([0-9]{1,2})-([0-9]{1,2})", text):
        return _real_dates([int(in_full[1])], int(in_full[2]), int(in_full[3]))
    day_first = " ".join(sorted(text.split()))  # Figures sort before letters.
    spoken = re.fullmatch("([0-9]{1,2})(?:st|nd|rd|th)? ([a-z]+)", day_first)
    if not spoken:
        return []
    month = month_called(spoken[2])
    if month is None:
        return []
    dates = _real_dates([today.year, today.year + 1], month, int(spoken[1]))
    return [each for each in dates if each >= today][:1]


def _real_dates(years: list[int], month: int, day: int) -> list[date]:
    dates = []
    for year in years:
        try:
            dates.append(date(year, month, day))
        except ValueError:
            continue
    return dates


def month_called(word: str) -> int | None:
    """From 1."""
    place = _place_among(_MONTHS, word)
    if place is None:
        return None
    return place + 1


def _place_among(names: list[str], word: str) -> int | None:
    """Which weekday or month it is, from 0. It may be cut to three letters."""
    for place, name in enumerate(names):
        if len(word) >= 3 and name.startswith(word):
            return place
    return None
