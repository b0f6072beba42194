"""The arguments of the commands about cues. A name needs no quotes, so each clause has to know where it starts."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from gm_companion.campaign.moment import to_local, to_milliseconds
from gm_companion.campaign.queries.cues import cues_of, first_day, watch_instant
from gm_companion.campaign.queries.schedule import current_event
from gm_companion.campaign.tables.cues import EVENT_DAY, WEEKDAYS, Cue, Watch
from gm_companion.features.canon.choosing import between_commas
from gm_companion.features.clock.timer_arguments import require_no_day, where_a_time_starts
from gm_companion.language.grammar import CLAUSE, Argument, Missing, Reading, Wrapper
from gm_companion.language.kinds.arguments import LONGEST_DURATION, Clause, Duration, Name
from gm_companion.language.kinds.free_text import in_quotes, swallowed
from gm_companion.language.kinds.names import OneOf, matching
from gm_companion.language.kinds.watch_times import WatchTime, in_figures, in_one_half, read_time, read_watch
from gm_companion.language.words import Word, Words, quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import read_duration


def _cues(reading: Reading) -> list[Cue]:
    """While secrets are hidden, only those named in full, so that no refusal can list the others."""
    cues = cues_of(reading.call.campaign).values()
    if reading.call.before.secrets_hidden:
        return [cue for cue in cues if plain(cue.name) in plain(reading.words.line)]
    return list(cues)


CUE = OneOf("CUE", _cues, "There is no cue")


def weekday_called(word: str) -> str | None:
    """It may be cut to three letters."""
    return next((day for day in WEEKDAYS if len(word) >= 3 and day.startswith(word)), None)


def could_be_either_half(watch: WatchTime) -> bool:
    """On a day that is far off, 10:30 is in the morning, and 2:30 or 7:30 may not be."""
    return watch.either_half and watch.reading.hour < 10


class Cues(Argument):
    """One cue, or several between commas."""

    name = "CUE"

    def read(self, reading: Reading) -> list[Cue]:
        *earlier, last = between_commas(reading.words.left)
        if not last or not all(earlier):
            raise Missing(self)
        found = []
        for phrase in earlier:
            alone = Reading(reading.call, Words(reading.words.line, phrase))
            found.append(CUE.read(alone))
            if alone.words:
                raise Refusal(f"“{alone.words.left[0].text}” doesn't belong in a cue's name.")
        reading.words.left[:] = last
        return list(dict.fromkeys([*found, CUE.read(reading)]))

    def accept(self, reading: Reading, value: list[Cue]) -> list[Cue]:
        if not value:
            raise Missing(self)
        return list(dict.fromkeys(CUE.accept(reading, cue) for cue in value))

    def spell(self, reading: Reading, value: list[Cue]) -> str:
        return ",".join(quote(cue.name) for cue in value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return CUE.suggest(reading)


class CueName(Name):
    """All the words that the clauses have left."""

    def read(self, reading: Reading) -> str:
        return self.checked(reading, reading.words.take(len(reading.words.left)))


class CueTime(Argument):
    """A TIME. `day 2` and `event sat` are kept as they are, and count from the start of the event."""

    name = "TIME"

    def read(self, reading: Reading) -> Watch:
        words = reading.words.take(len(reading.words.left))
        parts = " ".join(plain(word.text).rstrip(",") for word in words).removeprefix("@").split()
        day = _day_of_the_event(parts[:2])
        if not day:
            return _watch_at(reading, read_time(reading, words))
        typed = " ".join(parts[2:])
        watch = read_watch(typed, hour_alone=True)
        if not watch:
            raise Refusal(f"Give a time on the watch after the day, as in {parts[0]} {parts[1]} 14:30.")
        if could_be_either_half(watch):
            forms = [in_one_half(watch.reading), in_one_half(watch.other_half)]
            offers = [reading.words.offer(form, words[2:] or words, form) for form in forms]
            raise Refusal(f"{typed} could be morning or afternoon: {forms[0]} or {forms[1]}.", *offers)
        return self._still_to_come(reading, Watch(day, in_figures(watch.reading)))

    @staticmethod
    def _still_to_come(reading: Reading, watch: Watch) -> Watch:
        present = reading.call.present
        instant = watch_instant(present, watch, first_day(present))
        event = current_event(present.campaign)
        if event and instant is not None and instant <= reading.call.made:
            raise Refusal(f"{watch.day.capitalize()}, {watch.time} of {event.name} has passed.")
        return watch

    def accept(self, reading: Reading, value: Watch) -> Watch:
        return value

    def spell(self, reading: Reading, value: Watch) -> str:
        return f"{typed_day(value.day)} {in_one_half(value.reading)}"


def typed_day(day: str) -> str:
    """A `Watch.day` as it is typed."""
    if day in WEEKDAYS:
        return f"event {day}"
    return day


def _day_of_the_event(parts: list[str]) -> str | None:
    if EVENT_DAY.fullmatch(" ".join(parts)):
        return " ".join(parts)
    if len(parts) == 2 and parts[0] == "event":
        return weekday_called(parts[1])
    return None


def _watch_at(reading: Reading, instant: int) -> Watch:
    moment = reading.call.present.moment
    utc = instant - moment.at + moment.utc
    local = to_local(utc)
    first_showing = to_milliseconds(datetime.combine(local.date(), local.time().replace(fold=0)))
    return Watch(local.date().isoformat(), in_figures(local.time()), repeated=first_showing != utc)


class At(Clause):
    """`at TIME` or `@TIME`, at the end of the line. Any other `at` is part of the name."""

    def __init__(self) -> None:
        super().__init__("at", CueTime())

    def read(self, reading: Reading) -> Any:
        words = reading.words
        if not words:
            return None
        if words.left[-1].keyword == "at":
            raise Missing(self.inner)
        start = where_a_time_starts(words)
        if start is None:
            return None
        require_no_day(reading, words.left[:start], words.left[start:])
        time = words.take(len(words.left) - start, start)
        if time[0].keyword in ("at", "@"):
            del time[0]
        return self.inner.read(Reading(reading.call, Words(words.line, time)))


class After(Clause):
    """`after CUE`. With neither a duration before it nor a cue behind it, it is part of the name."""

    def __init__(self) -> None:
        super().__init__("after", CUE)

    def read(self, reading: Reading) -> Any:
        words = reading.words
        places = [place for place, word in enumerate(words.left) if place and word.keyword == "after"]
        for place in places:
            if _duration_at_the_end(words.left[:place]):
                return self._read_from(reading, place)
        if not places:
            return None
        behind = " ".join(word.text for word in words.left[places[-1] + 1 :])
        if not behind or matching(behind, _cues(reading)):
            return self._read_from(reading, places[-1])
        meant_as = "a cue to follow? There is none of that name. Or is it part of the name"
        raise swallowed(reading, words.left, behind, meant_as, in_quotes(reading, words.left))

    def _read_from(self, reading: Reading, place: int) -> Cue:
        _, *behind = reading.words.take(len(reading.words.left) - place, place)
        if not behind:
            raise Missing(CUE)
        alone = Reading(reading.call, Words(reading.words.line, behind))
        leader = CUE.read(alone)
        if alone.words:
            raise Refusal(f"“{alone.words.left[0].text}” doesn't belong after {leader.name}.")
        return leader


class Lag(Wrapper):
    """The DURATION before `after`."""

    stage = CLAUSE
    name = "DURATION"
    inner = Duration()

    def read(self, reading: Reading) -> int | None:
        words = reading.words
        count = _duration_at_the_end(words.left)
        if not count:
            return None
        last = words.left[-1]
        if plain(words.line[last.end :]).startswith("after"):
            length = words.take(count, len(words.left) - count)
            seconds: int = self.inner.read(Reading(reading.call, Words(words.line, length)))
            return seconds
        if ":" in last.raw and read_watch(last.keyword):
            at_that_time = words.offer(f"At {last.raw}", [last], f"at {last.raw}")
            raise Refusal(f"“{last.raw}” is a time of day, which needs “at” before it.", at_that_time)
        if words.left[-count].raw[0].isdecimal():
            length_typed = words.as_typed(words.left[-count:])
            raise Refusal(f"{length_typed} after which cue? Add after CUE, or give a time, as in at 14:30.")
        return None

    def spell(self, reading: Reading, value: int) -> str:
        return self.inner.spell(reading, value)


def _duration_at_the_end(words: list[Word]) -> int:
    """How many of these words it takes, leaving at least one for a name. `Happy hour` is a name."""
    for count in range(min(LONGEST_DURATION, len(words) - 1), 0, -1):
        text = " ".join(word.keyword or '"' for word in words[-count:])
        if not text.isalpha() and read_duration(text) is not None:
            return count
    return 0
