"""The plain kinds of argument: numbers, choices, flags, text and durations."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from gm_companion.language.grammar import CLAUSE, FLAG, Argument, Missing, Reading, Wrapper
from gm_companion.language.kinds.free_text import check_name, require_unbroken
from gm_companion.language.words import Word, Words, as_word, quote
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed, nearest, plain, squash
from gm_companion.rules.time_grades import TIME_GRADES, parse_duration, read_duration, typed

LONGEST_NAME = 120
MOST_REPEATS = 99
LONGEST_DURATION = 6  # Words, as in `three quarters of an hour`.


def whole_number(text: str, name: str, least: int, most: int) -> int:
    figures = plain(text)
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", figures) or not least <= int(figures) <= most:
        raise Refusal(f"{name} must be a whole number from {least} to {most}, not “{text}”.")
    return int(figures)


def tidy(text: str, name: str = "A name", *, empty: bool = False) -> str:
    """A name as it is stored: with single spaces, and its accents composed."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not plain(text) and not empty:
        raise Refusal(f"{name} can't be empty.")
    if len(text) > LONGEST_NAME:
        raise Refusal(f"{name} can have at most {LONGEST_NAME} characters, and this has {len(text)}.")
    return text


def shaped(value: object, shape: Any, name: str) -> Any:
    """A request's value as this type, such as a tuple of pairs. One of any other shape is refused."""
    if isinstance(value, tuple):
        value = list(value)  # A named tuple of the right class would be taken on trust.
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"What was given for {name} has the wrong shape. {error}.") from None


class Number(Argument):
    """A whole number within limits."""

    def __init__(self, name: str = "N", least: int = 1, most: int = 999) -> None:
        self.name = name
        self.least = least
        self.most = most

    def read(self, reading: Reading) -> int:
        return whole_number(reading.words.take()[0].text, self.name, self.least, self.most)

    def accept(self, reading: Reading, value: int) -> int:
        return whole_number(str(value), self.name, self.least, self.most)

    def spell(self, reading: Reading, value: int) -> str:
        return str(value)


class Choice(Argument):
    """One of a few fixed words."""

    def __init__(self, *choices: str, name: str = "") -> None:
        self.choices = choices
        self.name = name or "|".join(choices)

    def read(self, reading: Reading) -> str:
        for count in (2, 1):  # `all out` for all-out.
            typed_choice = squash(reading.words.run(count) or "")
            for choice in self.choices:
                if squash(choice) == typed_choice and squash(reading.words.left[count - 1].text):
                    reading.words.take(count)
                    return choice
        (word,) = reading.words.take()
        offers = []
        if near := nearest(word.text, self.choices):
            offers.append(reading.words.respelt(word, near))
        raise Refusal(f"Expected {listed(self.choices, 'or')}, not “{word.text}”.", *offers)

    def accept(self, reading: Reading, value: str) -> str:
        if value not in self.choices:
            raise Refusal(f"Expected {listed(self.choices, 'or')}, not “{value}”.")
        return value

    def spell(self, reading: Reading, value: str) -> str:
        return as_word(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.choices


class Flag(Argument):
    """How many times the word was said. The first word of all is a name, whatever it looks like."""

    stage = FLAG
    optional = True

    def __init__(self, name: str, *, repeats: bool = False) -> None:
        self.name = name
        self.repeats = repeats

    def read(self, reading: Reading) -> int:
        left = reading.words.left
        said = [word for word in left[1:] if word.keyword.replace("-", "") == self.name.replace("-", "")]
        if len(said) > 1 and not self.repeats:
            raise Refusal(f"{self.name} is given twice.")
        left[:] = [word for word in left if word not in said]
        reading.flags += said
        return len(said)

    def absent(self, reading: Reading) -> int:
        return 0

    def accept(self, reading: Reading, value: int) -> int:
        most = MOST_REPEATS if self.repeats else 1
        return whole_number(str(int(value)), self.name, 0, most)

    def spell(self, reading: Reading, value: int) -> str:
        return " ".join([self.name] * value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return (self.name,)


class Option(Wrapper):
    """`wound=2`, anywhere in the line."""

    stage = FLAG
    optional = True

    def __init__(self, key: str, value: Argument) -> None:
        self.key = key
        self.inner = value
        self.name = f"{key}={value.name}"

    def read(self, reading: Reading) -> Any:
        said = [word for word in reading.words.left if self._is_mine(word)]
        if not said:
            return None
        if len(said) > 1:
            raise Refusal(f"{self.key} is given twice.")
        reading.words.left.remove(said[0])
        value = said[0].raw.partition("=")[2]
        inner = Words(reading.words.line, [Word(value, said[0].end - len(value))])
        return self.inner.read(Reading(reading.call, inner))

    def _is_mine(self, word: Word) -> bool:
        key, equals, _ = word.raw.partition("=")
        return bool(equals) and plain(key) == self.key

    def spell(self, reading: Reading, value: Any) -> str:
        return f"{self.key}={self.inner.spell(reading, value)}"

    def suggest(self, reading: Reading) -> Iterable[str]:
        return (f"{self.key}=",)


class Clause(Wrapper):
    """`by MEDIC`: a word of the language, and the argument after it."""

    stage = CLAUSE
    optional = True

    def __init__(self, keyword: str, value: Argument, *, needed: bool = False) -> None:
        self.keyword = keyword
        self.inner = value
        self.name = f"{keyword} {value.name}"
        self.optional = not needed

    def read(self, reading: Reading) -> Any:
        left = reading.words.left
        for index, word in enumerate(left):
            if index and word.keyword == self.keyword:
                after = Words(reading.words.line, left[index + 1 :])
                if not after:
                    raise Missing(self.inner)
                inner = Reading(reading.call, after)
                inner.flags = reading.flags
                value = self.inner.read(inner)
                left[index:] = after.left
                return value
        if left and not self.optional:
            raise Missing(self)
        return None

    def spell(self, reading: Reading, value: Any) -> str:
        return f"{self.keyword} {self.inner.spell(reading, value)}"

    def suggest(self, reading: Reading) -> Iterable[str]:
        return (self.keyword,)

    def readings(self, reading: Reading) -> list[Offer]:
        """The keyword may have been left out, as in `bind 17 Anna`."""
        stray = reading.words.left
        if len(stray) > 1 or stray[0].keyword == self.keyword or self.inner.takes_any_text:
            return []
        meant = f"{self.keyword} {stray[0].raw}"
        return [reading.words.offer(meant, stray, meant, "spelling")]


class Text(Argument):
    """The rest of the line, as typed."""

    takes_any_text = True

    def __init__(self, name: str = "TEXT", choices: Callable[[Reading], Iterable[str]] = lambda _: ()) -> None:
        self.name = name
        self.choices = choices

    def read(self, reading: Reading) -> str:
        words = reading.words.take(len(reading.words.left))
        if len(words) == 1 and not words[0].unclosed:
            return words[0].text
        require_unbroken(reading, words)
        return reading.words.as_typed(words)

    def accept(self, reading: Reading, value: str) -> str:
        return value

    def spell(self, reading: Reading, value: str) -> str:
        return quote(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.choices(reading)


def duration_length(words: Words, at: int = 0) -> int:
    """How many words here make a duration; 0 if none do."""
    longest = min(LONGEST_DURATION, len(words.left) - at)
    for count in range(longest, 0, -1):
        if read_duration(words.run(count, at) or "") is not None:
            return count
    return 0


def take_phrase(reading: Reading) -> list[Word]:
    """The words of a name. It needs no quotes where what follows it is plainly a number or a duration."""
    words = reading.words
    total = len(words.left)
    count = 1
    while count < total - reading.needed and words.run(count + 1):
        if reading.needed and count + duration_length(words, count) == total:
            break
        if count == total - 1 and words.left[count].raw.isdecimal():
            break
        count += 1
    return words.take(count)


class Name(Argument):
    """A new name."""

    def __init__(self, name: str = "NAME", choices: Callable[[Reading], Iterable[str]] = lambda _: ()) -> None:
        self.name = name
        self.choices = choices

    def read(self, reading: Reading) -> str:
        return self.checked(reading, take_phrase(reading))

    def checked(self, reading: Reading, words: list[Word]) -> str:
        name = tidy(" ".join(word.text for word in words), self.name)
        check_name(reading, words)
        return name

    def accept(self, reading: Reading, value: str) -> str:
        return tidy(value, self.name)

    def spell(self, reading: Reading, value: str) -> str:
        return quote(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.choices(reading)


class Duration(Argument):
    """A length of time, in seconds."""

    name = "DURATION"

    def read(self, reading: Reading) -> int:
        words = reading.words.take(duration_length(reading.words) or 1)
        text = " ".join(word.text for word in words)
        try:
            return parse_duration(text)
        except Refusal as refusal:
            units = "ms" if text.isdecimal() else ""
            offers = [reading.words.offer(text + unit, words, text + unit) for unit in units]
            raise Refusal(refusal.message, *offers) from None

    def accept(self, reading: Reading, value: int) -> int:
        return parse_duration(f"{value}s")

    def spell(self, reading: Reading, value: int) -> str:
        return typed(value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [grade.short for grade in TIME_GRADES]
