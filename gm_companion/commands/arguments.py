"""The plain kinds of argument: numbers, choices, flags, text and durations."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from gm_companion.commands.grammar import CLAUSE, FLAG, Argument, Missing, Reading
from gm_companion.commands.words import Word, Words
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, nearest, plain, squash
from gm_companion.rules.time_grades import TIME_GRADES, parse_duration, read_duration

LONGEST_NAME = 120


def whole_number(text: str, name: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", plain(text)) or not least <= int(plain(text)) <= most:
        raise Refusal(f"{name} must be a whole number from {least} to {most}, not “{text}”.")
    return int(plain(text))


def tidy(text: str, name: str = "A name", *, empty: bool = False) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not plain(text) and not empty:
        raise Refusal(f"{name} can't be empty.")
    if len(text) > LONGEST_NAME:
        raise Refusal(f"{name} can have at most {LONGEST_NAME} characters, and this has {len(text)}.")
    return text


class Number(Argument):
    def __init__(self, name: str = "N", least: int = 1, most: int = 999) -> None:
        self.name, self.least, self.most = name, least, most

    def read(self, reading: Reading) -> int:
        return whole_number(reading.words.take()[0].text, self.name, self.least, self.most)


class Choice(Argument):
    def __init__(self, *choices: str, name: str = "") -> None:
        self.choices, self.name = choices, name or "|".join(choices)

    def read(self, reading: Reading) -> str:
        for count in (2, 1):  # `all out` for all-out.
            for choice in self.choices:
                if squash(choice) == squash(reading.words.run(count) or "") and squash(
                    reading.words.left[count - 1].text
                ):
                    reading.words.take(count)
                    return choice
        word = reading.words.take()
        near = nearest(word[0].text, self.choices)
        offers = [reading.words.offer(f"Use {near}", word, near)] if near else []
        raise Refusal(f"Expected {listed(self.choices, 'or')}, not “{word[0].text}”.", *offers)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.choices


class Flag(Argument):
    """How many times the word was said. The first word of all is a name, whatever it looks like."""

    stage, optional = FLAG, True

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, reading: Reading) -> int:
        left = reading.words.left
        said = [word for word in left[1:] if word.keyword.replace("-", "") == self.name.replace("-", "")]
        left[:] = [word for word in left if word not in said]
        return len(said)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return (self.name,)


class Option(Argument):
    """`wound=2`, anywhere in the line."""

    stage, optional = FLAG, True

    def __init__(self, key: str, value: Argument) -> None:
        self.key, self.value, self.name = key, value, f"{key}={value.name}"

    def read(self, reading: Reading) -> Any:
        for index, word in enumerate(reading.words.left):
            key, equals, value = word.raw.partition("=")
            if equals and plain(key) == self.key:
                reading.words.take(at=index)
                inner = Words(reading.words.line, [Word(value, word.end - len(value))])
                return self.value.read(Reading(reading.call, inner))
        return None

    def suggest(self, reading: Reading) -> Iterable[str]:
        return (f"{self.key}=",)


class Clause(Argument):
    """`by MEDIC`: a word of the language, and the argument after it."""

    stage, optional = CLAUSE, True

    def __init__(self, keyword: str, value: Argument, *, needed: bool = False) -> None:
        self.keyword, self.value, self.name = keyword, value, f"{keyword} {value.name}"
        self.optional = not needed

    def read(self, reading: Reading) -> Any:
        left = reading.words.left
        for index, word in enumerate(left):
            if index and word.keyword == self.keyword:
                after = Words(reading.words.line, left[index + 1 :])
                if not after:
                    raise Missing(self.value)
                value = self.value.read(Reading(reading.call, after))
                left[index:] = after.left
                return value
        if left and not self.optional:
            raise Missing(self)
        return None

    def suggest(self, reading: Reading) -> Iterable[str]:
        return (self.keyword,)


class Text(Argument):
    """The rest of the line, as typed."""

    takes_any_text = True

    def __init__(self, name: str = "TEXT", choices: Callable[[Reading], Iterable[str]] = lambda _: ()) -> None:
        self.name, self.choices = name, choices

    def read(self, reading: Reading) -> str:
        words = reading.words.take(len(reading.words.left))
        if len(words) == 1 and not words[0].unclosed:
            return words[0].text
        return reading.words.line[words[0].start : words[-1].end]

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.choices(reading)


def duration_length(words: Words, at: int = 0) -> int:
    """How many words here make a duration; 0 if none do."""
    return next((n for n in (4, 3, 2, 1) if read_duration(words.run(n, at) or "") is not None), 0)


def take_phrase(reading: Reading) -> list[Word]:
    """A name needs no quotes where what follows it is plainly a number or a duration."""
    words, count = reading.words, 1
    while count < len(words.left) - reading.needed and words.run(count + 1):
        last = count == len(words.left) - 1
        if (reading.needed and count + duration_length(words, count) == len(words.left)) or (
            last and words.left[count].raw.isdecimal()
        ):
            break
        count += 1
    return words.take(count)


class Name(Argument):
    """A new name."""

    def __init__(self, name: str = "NAME", choices: Callable[[Reading], Iterable[str]] = lambda _: ()) -> None:
        self.name, self.choices = name, choices

    def read(self, reading: Reading) -> str:
        return tidy(" ".join(word.text for word in take_phrase(reading)), self.name)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.choices(reading)


class Duration(Argument):
    name = "DURATION"

    def read(self, reading: Reading) -> int:
        words = reading.words.take(duration_length(reading.words) or 1)
        text = " ".join(word.text for word in words)
        try:
            return parse_duration(text)
        except Refusal as refusal:
            units = "ms" if text.isdecimal() else ""
            raise Refusal(refusal.message, *(reading.words.offer(text + u, words, text + u) for u in units)) from None

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [grade.short for grade in TIME_GRADES]
