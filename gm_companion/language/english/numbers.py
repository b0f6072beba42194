"""Numbers, in figures or in words, and the wounds that are written with them."""

import re

from gm_companion.language.english.sentence import Sentence
from gm_companion.rules.lace.wounds import GRADE_NAMES, read_blow
from gm_companion.rules.time_grades import NUMBER_WORDS

_CODE = re.compile(r"[0-9]{1,2}(b|la|ra|ll|rl|a|l)")
_NEGATIVE = re.compile(r"-[0-9]{1,2}")
_FIGURES = re.compile(r"[0-9]{1,6}")


def number_at(sentence: Sentence, at: int) -> tuple[int, int] | None:
    """Where the number that starts here ends, and its value. `twenty one` is never twenty, and then one."""
    word = sentence.word(at)
    if _FIGURES.fullmatch(word):
        return at + 1, int(word)
    if word not in NUMBER_WORDS or f"{sentence.word(at - 1)}-{word}" in NUMBER_WORDS:
        return None
    if compound := NUMBER_WORDS.get(f"{word}-{sentence.word(at + 1)}"):
        return at + 2, compound
    return at + 1, NUMBER_WORDS[word]


def add_numbers(sentence: Sentence, in_use: set[str]) -> None:
    """`in_use`: the characters' numbers. With nothing to show that it is a grade, one of those is no LONE_FIGURE."""
    for at, word in enumerate(sentence.words):
        if _CODE.fullmatch(word):
            sentence.add("CODE", at, at + 1, read_blow(word))
        if _NEGATIVE.fullmatch(word):
            sentence.add("NEGATIVE", at, at + 1, -int(word))
        found = number_at(sentence, at)
        if not found:
            continue
        end, number = found
        sentence.add("AMOUNT", at, end, number)
        if sentence.word(at - 1) == "x":
            sentence.add("TIMES", at - 1, end, number)
        if sentence.word(end) == "x":
            sentence.add("TIMES", at, end + 1, number)
        if 1 <= number <= len(GRADE_NAMES):
            _add_grade(sentence, at, number, in_use)


def _add_grade(sentence: Sentence, at: int, grade: int, in_use: set[str]) -> None:
    if sentence.word(at - 1) == "for":
        sentence.add("AFTER_FOR", at, at + 1, grade)
    if sentence.word(at) == "one":  # `Took one in the arm` gives no grade.
        return
    sentence.add("FIGURE", at, at + 1, grade)
    if str(grade) not in in_use and sentence.has(at - 1, "TAKES"):
        sentence.add("LONE_FIGURE", at, at + 1, grade)
