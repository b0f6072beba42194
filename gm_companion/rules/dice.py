"""Dice of any kind, written as `2d6+1`, `4dF` or `3d2-3d2`, with their exact chances."""

import re
from collections import Counter
from itertools import accumulate
from random import Random
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal

MOST_DICE = 50
MOST_SIDES = 100
MOST_TERMS = 10
LARGEST_NUMBER = 999
FUDGE_FACES = range(-1, 2)

_TERM = re.compile(r"([-+])(?:([0-9]{0,9})d([0-9]{1,9}|f|%)|([0-9]{1,9}))")
_FUDGE_MARKS = {-1: "-", 0: "0", 1: "+"}
_HOW = "Write dice like 2d6, d20+3, 4dF+2 or 3d2-3d2."


class Handful(NamedTuple):
    """Some dice of one kind, which are all added or all taken away."""

    sign: int
    number: int
    faces: range

    def __str__(self) -> str:
        sign = "+" if self.sign > 0 else "-"
        sides = "F" if self.faces == FUDGE_FACES else len(self.faces)
        return f"{sign}{self.number}d{sides}"

    @property
    def least_of_each(self) -> int:
        return min(self.sign * face for face in self.faces)

    def showing(self, faces: list[int]) -> str:
        marks = list(map(str, faces))
        if self.faces == FUDGE_FACES:
            marks = [_FUDGE_MARKS[face] for face in faces]
        shown = f"[{' '.join(marks)}]"
        return shown if self.sign > 0 else f"less {shown}"


class Throw(NamedTuple):
    total: int
    faces: str


class Expression(NamedTuple):
    handfuls: tuple[Handful, ...]
    plus: int = 0

    def __str__(self) -> str:
        text = "".join(map(str, self.handfuls)).removeprefix("+")
        return f"{text}{self.plus:+}" if self.plus else text

    def ways(self) -> Counter[int]:
        """How many throws give each total."""
        least = self.plus
        counts = [1]
        for handful in self.handfuls:
            least += handful.number * handful.least_of_each
            for _ in range(handful.number):
                counts = _with_one_more_die(counts, len(handful.faces))
        return Counter(dict(enumerate(counts, least)))

    def thrown(self, chance: Random) -> Throw:
        total = self.plus
        shown = []
        for handful in self.handfuls:
            faces = chance.choices(handful.faces, k=handful.number)
            total += handful.sign * sum(faces)
            shown.append(handful.showing(faces))
        return Throw(total, " ".join(shown))


def _with_one_more_die(counts: list[int], sides: int) -> list[int]:
    """Each new count is the sum of `sides` old ones, which is the difference of two running totals."""
    running = list(accumulate([*counts, *[0] * (sides - 1)]))
    earlier = [*[0] * sides, *running]
    return [total - before for total, before in zip(running, earlier, strict=False)]


def chance_of_at_least(ways: Counter[int], least: int) -> float:
    return _share(sum(count for total, count in ways.items() if total >= least), ways.total())


def _share(some: int, throws: int) -> float:
    """Exactly 1 only if it is certain, however many throws there are."""
    if some < throws:
        return min(some / throws, 1 - 2**-53)
    return 1.0


def parse_dice(text: str) -> Expression:
    terms = re.sub(r"\s*([-+])\s*", r"\1", text.strip().lower().replace("−", "-"))
    if not terms.startswith(("+", "-")):
        terms = f"+{terms}"
    if terms.count("+") + terms.count("-") > MOST_TERMS:
        raise Refusal(f"Dice can be written in at most {MOST_TERMS} parts.")
    found = list(_TERM.finditer(terms))
    if "".join(term[0] for term in found) != terms:
        raise Refusal(f"“{text[:60]}” can't be read as dice. {_HOW}")
    handfuls = [_handful(term[1], term[2], term[3]) for term in found if term[3]]
    plus = sum(int(term[0]) for term in found if term[4])
    if not handfuls:
        raise Refusal(f"“{text}” has no dice in it. {_HOW}")
    if sum(handful.number for handful in handfuls) > MOST_DICE:
        raise Refusal(f"At most {MOST_DICE} dice can be rolled at once.")
    if abs(plus) > LARGEST_NUMBER:
        raise Refusal(f"At most {LARGEST_NUMBER} can be added to dice, or taken from them.")
    return Expression(tuple(handfuls), plus)


def _handful(sign: str, how_many: str, sides: str) -> Handful:
    number = int(how_many or 1)
    if not number:
        raise Refusal(f"0d{sides} is no dice at all.")
    return Handful(int(f"{sign}1"), number, _faces(sides))


def _faces(sides: str) -> range:
    if sides == "f":
        return FUDGE_FACES
    count = 100 if sides == "%" else int(sides)
    if not 2 <= count <= MOST_SIDES:
        raise Refusal(f"A die has from 2 to {MOST_SIDES} sides, not {count}.")
    return range(1, count + 1)
