"""The one parser of money, for sums as people type them: `(3 dubloons 2 marks - 1.5 shillings) / 4`.

A division is carried exactly and made once, at the end, so `1 shilling / 3 * 3` is a Shilling again.
"""

import re
from fractions import Fraction
from math import floor, lcm
from typing import NamedTuple

from gm_companion.rules.money import (
    DEFAULT_GOLD_RATE,
    FARTHING,
    MOST_GOLD_RATE,
    Coin,
    coin_named,
    count_and_rest,
    in_silver,
)
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

_LONGEST = 1000  # Characters.
_DEEPEST = 20  # Brackets and signs inside one another.
_MOST_DIGITS = 30
_SIGNS = str.maketrans({"×": "*", "÷": "/", "[": "(", "]": ")", "½": ".5", "¼": ".25", "¾": ".75", "&": ","})
_WORD = r"(?!(?:and|x)(?![a-z]))[a-z][a-z']*"
_NUMBER = r"[0-9]*\.?[0-9]+(?:[.,][0-9]+)*"
_NAME = rf"{_WORD}(?:[ -]{_WORD}|(?<=of)[ -]?[48]\b)*"
_FRACTION = rf"[0-9]+/[0-9]+(?= ?{_WORD})"  # `1/2 mark`. With no coin after it, the stroke is a division.
_AMOUNT = rf"(?P<number>{_FRACTION}|{_NUMBER})(?: ?(?P<coin>{_NAME}))?"
_TOKEN = re.compile(rf"{_AMOUNT}|(?P<name>{_NAME})|(?P<sign>and|\S)")
_JOINTS = (",", "and")
_TARGET = re.compile(r"(?<![^\s)])(?:in|into|to|as)(?!\S)", re.IGNORECASE)


class Total(NamedTuple):
    """`farthings` for each of `shares`, and `left_over` that won't divide."""

    farthings: int
    shares: int
    left_over: int
    divided: bool
    shared_out: bool  # The division came last, so the answer is what each person gets.
    coins: frozenset[Coin]  # Those that the sum names.

    @property
    def has_gold(self) -> bool:
        return any(coin.is_gold for coin in self.coins)


class _Value(NamedTuple):
    """`pot / shares`, not reduced: the remainder has to be in real farthings."""

    pot: Fraction
    shares: int
    is_money: bool
    shared_out: bool = False


class DecimalOrThousands(Refusal):
    """`1.000` is one in London and a thousand in Berlin."""

    def __init__(self, digits: str) -> None:
        self.digits = digits
        thousands = digits.replace(".", "")
        decimal = digits.rstrip("0").rstrip(".") if digits.endswith("0") else f"{digits}0"
        self.readings = (thousands, decimal)
        super().__init__(f"“{digits}” could be thousands or a decimal. Write {thousands}, or {decimal}.")


def split_target(text: str) -> tuple[str, str | None]:
    """`SUM in COIN` as its two parts."""
    found = _TARGET.search(text)
    if not found:
        return text.strip(), None
    return text[: found.start()].strip(), text[found.end() :].strip()


def add_up(text: str, gold_rate: int, times: int = 1, among: int = 1) -> Total:
    """The whole sum, taken `times` over and shared `among` so many."""
    reader = _Reader(text, gold_rate)
    value = reader.read()
    if not value.is_money:
        number = text.strip() if len(reader.tokens) == 1 else "12"
        raise Refusal(f"Name the coin, as in “{number} marks”.")
    shared_out = among > 1 or (value.shared_out and times == 1)
    value = _checked(_Value(value.pot * times, value.shares * among, True))
    each, left_over = count_and_rest(int(value.pot), value.shares)
    divided = reader.divided or among > 1
    return Total(each, value.shares, left_over, divided, shared_out, frozenset(reader.coins))


def plain_coins(text: str) -> dict[Coin, int] | None:
    """How many there are of each, if the text is only whole coins side by side, as in `2 bits and 3 pence`."""
    counts: dict[Coin, int] = {}
    try:
        for token in _tokens(text):
            if token["sign"] in _JOINTS:
                continue
            if token["coin"] is None:
                return None
            count = _number(token["number"])
            if count.denominator != 1:
                return None
            coin = coin_named(token["coin"])
            counts[coin] = counts.get(coin, 0) + int(count)
    except Refusal:
        return None
    return counts


def parse_gold_rate(text: str) -> int:
    """What a Piece of Eight is worth: a sum in silver or copper, or a bare number of farthings."""
    if re.fullmatch(r"\s*[-+]?[0-9.,]+\s*", text):
        text += " farthings"
    total = add_up(text, DEFAULT_GOLD_RATE)
    if total.has_gold:
        raise Refusal("Give the worth of a Piece of Eight in silver or copper, as in “5 marks”.")
    if not 1 <= total.farthings <= MOST_GOLD_RATE:
        raise Refusal(
            f"A Piece of Eight must be worth from 1 to {MOST_GOLD_RATE:,} farthings. The usual is 1 shilling."
        )
    if total.left_over:
        raise Refusal(f"That isn't a whole number of farthings. Try “{in_silver(total.farthings)}”.")
    return total.farthings


def _tokens(text: str) -> list[re.Match[str]]:
    if len(text) > _LONGEST:
        raise Refusal(f"That sum is too long. Keep it to {_LONGEST:,} characters.")
    text = re.sub('["“”]', " ", text.translate(_SIGNS))
    for character in text:
        if character.isnumeric() and not character.isdecimal():  # Or 10² would be 102.
            raise Refusal(f"“{character}” can't be read. Use plain figures, such as 100 or 1.5.")
    return list(_TOKEN.finditer(plain(text)))


def _number(digits: str) -> Fraction:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", digits):
        raise DecimalOrThousands(digits)
    if not re.fullmatch(r"([1-9][0-9]{0,2}(,[0-9]{3})+|[0-9]*)(\.[0-9]+)?|[0-9]+/0*[1-9][0-9]*", digits):
        guess = "1,000 or 1.5 or 1/2"
        if re.fullmatch(r"[0-9]+,[0-9]+", digits):
            guess = f"“{digits.replace(',', '.')}”"
        raise Refusal(f"“{digits}” isn't a number that can be read. Write it like {guess}.")
    return Fraction(digits.replace(",", ""))


def _checked(value: _Value, what: str = "That") -> _Value:
    if max(abs(value.pot), value.shares) >= 10**_MOST_DIGITS:
        raise Refusal(f"That is too large to count. Keep to {_MOST_DIGITS} digits, in farthings.")
    if value.is_money and value.pot.denominator != 1:
        below = floor(value.pot / value.shares)
        raise Refusal(
            f"{what} isn't a whole number of farthings, and there is no smaller coin."
            f" The nearest are {below:,} and {FARTHING.counted(below + 1).lower()}."
        )
    return value


def _negated(value: _Value) -> _Value:
    return value._replace(pot=-value.pot)


def _added(left: _Value, right: _Value) -> _Value:
    if left.is_money != right.is_money:
        raise Refusal("A bare number can't be added to money or taken from it. Name its coin, as in “2 marks”.")
    shares = lcm(left.shares, right.shares)
    pot = left.pot * (shares // left.shares) + right.pot * (shares // right.shares)
    return _checked(_Value(pot, shares, left.is_money))


def _multiplied(left: _Value, right: _Value) -> _Value:
    if left.is_money and right.is_money:
        raise Refusal("Money can't be multiplied by money. Multiply by a plain number, as in “2 marks * 3”.")
    is_money = left.is_money or right.is_money
    return _checked(_Value(left.pot * right.pot, left.shares * right.shares, is_money))


def _divided(left: _Value, right: _Value) -> _Value:
    if right.is_money:
        raise Refusal("Divide by a plain number, as in “1 shilling / 3”. To convert, say “1 shilling in marks”.")
    by = right.pot / right.shares
    if by <= 0:
        raise Refusal("Nothing can be shared among zero people, or fewer. Divide by 1 or more.")
    if by.denominator == 1:
        return _checked(_Value(left.pot, left.shares * by.numerator, left.is_money, shared_out=True))
    return _checked(_Value(left.pot / by, left.shares, left.is_money))


class _Reader:
    """Recursive descent. Amounts side by side bind tightest, then a minus sign, then * and /, then + and -."""

    def __init__(self, text: str, gold_rate: int) -> None:
        self.tokens = _tokens(text)
        self.gold_rate = gold_rate
        self.at = 0
        self.coins: set[Coin] = set()
        self.divided = False

    @property
    def _next(self) -> re.Match[str] | None:
        if self.at < len(self.tokens):
            return self.tokens[self.at]
        return None

    def read(self) -> _Value:
        if not self.tokens:
            raise Refusal("Give a sum of money, such as “3 dubloons 2 marks”.")
        value = self._sum(0)
        if self._next:
            raise _stuck_at(self._next)
        return value

    def _take(self, *signs: str) -> str | None:
        """The next token, if it is one of these."""
        token = self._next
        if not token or token["sign"] not in signs:
            return None
        self.at += 1
        return token["sign"]

    def _sum(self, depth: int) -> _Value:
        value = self._product(depth)
        while sign := self._take("+", "-"):
            term = self._product(depth)
            if sign == "-":
                term = _negated(term)
            value = _added(value, term)
        return value

    def _product(self, depth: int) -> _Value:
        value = self._factor(depth)
        while sign := self._take("*", "x", "/"):
            if sign == "/":
                self.divided = True
                value = _divided(value, self._factor(depth))
            else:
                value = _multiplied(value, self._factor(depth))
        return value

    def _factor(self, depth: int) -> _Value:
        if depth > _DEEPEST:
            raise Refusal(f"Too many brackets or signs inside one another. Keep to {_DEEPEST}.")
        if self._take("+"):
            return self._factor(depth + 1)
        if self._take("-"):
            return _negated(self._factor(depth + 1))
        if self._take("("):
            value = self._sum(depth + 1)
            if not self._next:
                raise Refusal("A bracket is left open. Add “)”.")
            if not self._take(")"):
                raise _stuck_at(self._next)
            return value
        value = self._amount()
        while value.is_money and self._another_amount():
            value = _added(value, self._amount())
        return value

    def _another_amount(self) -> bool:
        """Whether one follows. It takes any comma, and any `and`, that comes first."""
        joints = [self._take(joint) for joint in _JOINTS]
        if any(joints):
            return True
        return self._next is not None and self._next["number"] is not None

    def _amount(self) -> _Value:
        token = self._next
        if not token:
            raise Refusal(f"The sum stops at “{self.tokens[-1][0]}”. Add an amount or a number after it.")
        if token["number"] is None:
            raise _stuck_at(token)
        self.at += 1
        if token["coin"] is None:
            return _checked(_Value(_number(token["number"]), 1, is_money=False))
        coin = coin_named(token["coin"])
        self.coins.add(coin)
        farthings = _number(token["number"]) * coin.worth(self.gold_rate)
        return _checked(_Value(farthings, 1, is_money=True), f"“{token[0]}”")


def _stuck_at(token: re.Match[str]) -> Refusal:
    if token["name"]:
        coin = coin_named(re.sub("^(an?|one) ", "", token["name"]))
        return Refusal(f"Put a number just before the coin, as in “{coin.counted(1).lower()}”.")
    if token["number"] or token[0] == "(":
        return Refusal(f"Something is missing before “{token[0]}”: the name of a coin, or one of + - * /.")
    if token[0] == ")":
        return Refusal("A “)” is out of place. Brackets go in pairs round a sum, as in “(1 mark + 2 bits) * 3”.")
    return Refusal(f"“{token[0]}” doesn't belong there. A sum looks like “3 dubloons 2 marks - 1.5 shillings”.")
