"""Times as people say them. A TIME's value is a WHEN of the exact language, and a LENGTH's is in seconds."""

import re
from collections.abc import Iterator

from gm_companion.campaign.moment import Moment
from gm_companion.language.english.numbers import number_at
from gm_companion.language.english.sentence import Sentence
from gm_companion.language.kinds.watch_times import NEARBY, in_figures, read_watch
from gm_companion.language.kinds.when import FAST_WATCH
from gm_companion.rules.time_grades import HOUR, MINUTE, typed

_AMOUNTS = {
    ("a",): 1.0,
    ("an",): 1.0,
    ("a", "couple", "of"): 2.0,
    ("a", "couple"): 2.0,
    ("couple", "of"): 2.0,
    ("couple",): 2.0,
    ("half", "a"): 0.5,
    ("half", "an"): 0.5,
    ("half",): 0.5,
    ("a", "quarter", "of", "an"): 0.25,
    ("quarter", "of", "an"): 0.25,
    ("three", "quarters", "of", "an"): 0.75,
}
_FIRST_WORDS = {"noon", "midday", "midnight", *(words[0] for words in _AMOUNTS)}
_AND_A_HALF = ["and", "a", "half"]
_ON_A_WATCH = re.compile(r"[0-9]{1,2}[:.][0-9]{2}(:[0-9]{2})?|[0-9]{4}")
_HALVES = ("am", "pm", "a.m", "p.m", "a.m.", "p.m.")
_MINUTES = re.compile(r"[0-5][0-9]")
_DECIMAL = re.compile(r"[0-9]{1,3}\.[0-9]")
_SIGNED = re.compile(r"-[0-9].*")


def ago(seconds: int) -> str:
    """`-4`, `-90s`."""
    minutes, rest = divmod(seconds, MINUTE)
    if rest:
        return f"-{typed(seconds)}"
    return f"-{minutes}"


def add_times(sentence: Sentence, moment: Moment) -> None:
    for at in reversed(range(len(sentence))):
        if sentence.has(at, "AMOUNT", *_FIRST_WORDS) or sentence.word(at)[:1].isdecimal():
            _add_lengths(sentence, at)
            _add_watch_times(sentence, at, moment)
        for end in sentence.ends("NOW", at):
            sentence.add("TIME", at, end, "")
        if _SIGNED.fullmatch(sentence.word(at)):
            sentence.add("TIME", at, sentence.after(at + 1, "min", "mins", "minutes"), sentence.word(at))
        for end, seconds in sentence.found("LENGTH", at):
            for last in sentence.ends("AGO", _past_vagueness(sentence, end)):
                sentence.add("TIME", at, last, ago(seconds))
                sentence.add("TIME", at, _past_vagueness(sentence, last), ago(seconds))
        _add_led_in(sentence, at)


def _past_vagueness(sentence: Sentence, at: int) -> int:
    if sentence.words[at : at + 2] == ["or", "so"]:
        return at + 2
    return sentence.after(at, "ish")


def _add_led_in(sentence: Sentence, at: int) -> None:
    """`about five minutes`, `since 14:10`."""
    starts = sentence.ends("ABOUT", at)
    for start in starts:
        for end, seconds in sentence.found("LENGTH", start):
            sentence.add("LENGTH", at, end, seconds)
    starts += [start for start in sentence.ends("ALMOST", at) if sentence.has(start, "LENGTH")]
    if sentence.word(at) in ("since", "from", "at"):
        starts.append(at + 1)
    if sentence.words[at : at + 2] == ["as", "of"]:
        starts.append(at + 2)
    for start in starts:
        for end, when in sentence.found("TIME", start):
            sentence.add("TIME", at, end, when)


def _amounts(sentence: Sentence, at: int) -> Iterator[tuple[int, float]]:
    for words, amount in _AMOUNTS.items():
        if tuple(sentence.words[at : at + len(words)]) == words:
            yield at + len(words), amount
    if _DECIMAL.fullmatch(sentence.word(at)):
        yield at + 1, float(sentence.word(at))
    if found := number_at(sentence, at):
        end, number = found
        yield sentence.after(end, "more", "ish"), number
        if sentence.words[end : end + 3] == _AND_A_HALF:
            yield end + 3, number + 0.5


def _add_lengths(sentence: Sentence, at: int) -> None:
    """Those that start later have been added already, so `1 min 30 secs` can be built on them."""
    for middle, amount in _amounts(sentence, at):
        for end, value in sentence.found("UNIT", middle):
            unit = int(value)
            seconds = round(amount * unit)
            sentence.add("LENGTH", at, end, seconds)
            if sentence.words[end : end + 3] == _AND_A_HALF:
                sentence.add("LENGTH", at, end + 3, seconds + unit // 2)
            if unit == MINUTE and _MINUTES.fullmatch(sentence.word(end)) and sentence.word(end + 1) == "ago":
                sentence.add("LENGTH", at, end + 1, seconds + int(sentence.word(end)))
            for last, more in sentence.found("LENGTH", sentence.after(end, "and")):
                if more < unit:
                    sentence.add("LENGTH", at, last, seconds + more)


def _add_watch_times(sentence: Sentence, at: int, moment: Moment) -> None:
    before = sentence.word(at - 1)
    is_led_in = before in ("at", "since") or sentence.has(at - 1, "ABOUT")
    for end, text in _watch_readings(sentence, at):
        watch = read_watch(text)
        if not watch:
            continue
        sentence.add("WATCH", at, end, text)
        is_in_words = sentence.word(at).isalpha() or end > at + 1
        readings = [watch.reading]
        if watch.either_half and (is_led_in or is_in_words):  # A bare 2:10 could be minutes and seconds.
            readings.append(watch.other_half)
        ages = {each: moment.at - moment.latest(each, FAST_WATCH) for each in readings}
        recent = [each for each in readings if ages[each] <= NEARBY]
        if not recent:
            sentence.add("NOT_LATELY", at, end)
        if not watch.either_half and any(0 < age < HOUR * 1000 for age in ages.values()):
            sentence.add("JUST_GONE", at, end)
        if before == "@":
            sentence.add("TIME", at - 1, end, f"@{text}")
        elif recent:
            sentence.add("TIME", at, sentence.after(end, "ish"), f"@{in_figures(recent[0])}")
        elif is_led_in:  # The exact language says what is wrong with it.
            sentence.add("TIME", at, end, f"@{text}")
    if is_led_in:
        _add_minutes_alone(sentence, at, moment)


def _watch_readings(sentence: Sentence, at: int) -> Iterator[tuple[int, str]]:
    """Each with any am or pm."""
    for end, text in _bare_readings(sentence, at):
        if sentence.word(end) in _HALVES:
            yield end + 1, text + sentence.word(end).replace(".", "")
        else:
            yield end, text


def _bare_readings(sentence: Sentence, at: int) -> Iterator[tuple[int, str]]:
    word = sentence.word(at)
    if _ON_A_WATCH.fullmatch(word) or word in ("noon", "midday", "midnight"):
        yield at + 1, word
    for middle, minutes in _minutes_from_the_hour(sentence, at):
        if hour := number_at(sentence, middle):
            hours, minute = divmod(hour[1] * 60 + minutes, 60)
            yield hour[0], f"{hours or 12}:{minute:02}"
    if hour := number_at(sentence, at):
        end, hours = hour
        if sentence.word(end) in _HALVES:
            yield end, f"{hours}:00"
        is_no_length = sentence.word(at - 1) == "at" or hours > 12
        if sentence.word(end) == "h" and is_no_length and _MINUTES.fullmatch(sentence.word(end + 1)):
            yield end + 2, f"{hours}:{sentence.word(end + 1)}"
        if sentence.word(end) in ("o'clock", "oclock"):
            yield end + 1, f"{hours}:00"
        past = number_at(sentence, sentence.after(end, "oh"))
        if past and sentence.word(at - 1) == "at" and word.isalpha() and sentence.word(end).isalpha():
            yield past[0], f"{hours}:{past[1]:02}"


def _minutes_from_the_hour(sentence: Sentence, at: int) -> Iterator[tuple[int, int]]:
    """`ten past` is 10, and `quarter to` is -15."""
    start = sentence.after(at, "a")
    if sentence.word(at) == "half":
        yield sentence.after(at + 1, "past"), 30
        return
    found = number_at(sentence, at)
    if sentence.word(start) == "quarter":
        found = (start + 1, 15)
    if not found or found[1] >= 30:
        return
    end = sentence.after(found[0], "minutes", "mins", "min")
    if sentence.word(end) in ("past", "after"):
        yield end + 1, found[1]
    if sentence.word(end) == "to" and (sentence.word(start) == "quarter" or sentence.word(at - 1) == "at"):
        yield end + 1, -found[1]


def _add_minutes_alone(sentence: Sentence, at: int, moment: Moment) -> None:
    """`at ten past`, if that was within the last half hour."""
    now = moment.local(moment.at)
    for end, minutes in _minutes_from_the_hour(sentence, at):
        back = (now.minute - minutes) % 60 * MINUTE
        if back < HOUR // 2:
            sentence.add("TIME", at, end, f"@{moment.local(moment.at - back * 1000):%H:%M}")
