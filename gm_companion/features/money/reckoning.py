"""A sum of money, worked out every way that a referee might want it."""

import re
from typing import NamedTuple

from gm_companion.rules.money import (
    COINS,
    FARTHING,
    Change,
    Coin,
    coin_named,
    fewest_coins,
    gold_change,
    in_silver,
    in_words,
    silver_change,
    whole,
)
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.sums import Total, add_up, split_target


class Equivalent(NamedTuple):
    """The sum in one kind of coin: so many `coins`, and `rest` farthings that don't make another."""

    coin: Coin
    coins: int
    rest: int
    rest_in_words: str

    @property
    def briefly_over(self) -> str:
        """The rest, in few enough words for a table."""
        if not self.rest:
            return "exact"
        if not self.coins:
            return "all of it"
        return self.rest_in_words if len(self.rest_in_words) <= 54 else FARTHING.counted(self.rest)


class Reckoning(NamedTuple):
    """After a division, everything but `total` is about one share."""

    total: Total
    gold_rate: int
    in_words: str  # In the metal that the sum was given in.
    equivalents: tuple[Equivalent, ...]
    wanted: Equivalent | None
    change: Change
    silver_change: Change

    @property
    def crosses_metals(self) -> bool:
        """Whether the answer in `message` leans on the gold rate."""
        total, wanted = self.total, self.wanted
        coins = [*total.coins, *([wanted.coin] if wanted else [coin for coin, _ in self.change])]
        odd_gold = total.farthings % self.gold_rate or total.left_over
        return any(coin.is_gold for coin in coins) and (bool(odd_gold) or not all(coin.is_gold for coin in coins))

    @property
    def in_farthings(self) -> str:
        return FARTHING.counted(self.total.farthings).lower()

    @property
    def rate_note(self) -> str:
        return f"Gold meets silver only roughly: here at {in_silver(self.gold_rate)} to the Piece of Eight."

    @property
    def sharing(self) -> str:
        """What became of a division, or nothing."""
        total = self.total
        if total.shares == 1:
            return ""
        rest = in_silver(abs(total.left_over)) if total.left_over else "nothing"
        return f"Dividing by {total.shares:,} leaves {rest} {'owing' if total.left_over < 0 else 'over'}."

    @property
    def message(self) -> str:
        answer, wanted = self.in_words, self.wanted
        if wanted:
            answer = wanted.coin.counted(wanted.coins) + (f" and {wanted.rest_in_words}" if wanted.rest else "")
        if answer.lower() != self.in_farthings:
            answer += f" ({self.in_farthings})"
        sentences = [f"{answer} each." if self.total.shared_out else f"{answer}.", self.sharing]
        if not wanted and in_words(self.change) != self.in_words:
            sentences.append(f"Fewest coins: {in_words(self.change)}.")
        if self.crosses_metals:
            sentences.append(self.rate_note)
        return " ".join(filter(None, sentences))

    @property
    def data(self) -> dict[str, object]:
        data: dict[str, object] = {"farthings": self.total.farthings}
        if self.total.divided:
            data |= {"shares": self.total.shares, "rest": self.total.left_over, "left_over": self.total.left_over}
        if self.wanted:
            data |= {"coin": self.wanted.coin.name, "count": self.wanted.coins, "rest": self.wanted.rest}
        return data | {
            "change": [{"coin": coin.name, "count": count} for coin, count in self.change],
            "silver_change": [{"coin": coin.name, "count": count} for coin, count in self.silver_change],
            "coins": [{"coin": each.coin.name, "count": each.coins, "rest": each.rest} for each in self.equivalents],
            "gold_rate": self.gold_rate,
            "crosses_metals": self.crosses_metals,
        }


def reckon(text: str, gold_rate: int, times: int = 1, among: int = 1) -> Reckoning:
    """`SUM [in COIN]`, taken `times` over and shared `among` so many."""
    amounts, target = split_target(text)
    total = add_up(amounts, gold_rate, times, among)
    if target == "":
        raise Refusal("In which coin? End with its name, as in “in shillings”.")
    wanted = coin_named(target) if target else None
    all_gold = all(coin.is_gold for coin in total.coins)
    any_gold = any(coin.is_gold for coin in total.coins)

    def equivalent(coin: Coin) -> Equivalent:
        count, rest = whole(total.farthings, coin.worth(gold_rate))
        change = gold_change(rest, gold_rate) if any_gold and coin.is_gold else silver_change(rest)
        return Equivalent(coin, count, rest, in_words(change) if rest else "")

    silver = silver_change(total.farthings)
    change = fewest_coins(total.farthings, gold_rate, prefer_gold=any_gold)
    words = in_words(gold_change(total.farthings, gold_rate) if all_gold else change if any_gold else silver)
    equivalents = tuple(map(equivalent, COINS))
    return Reckoning(total, gold_rate, words, equivalents, equivalent(wanted) if wanted else None, change, silver)


def _last_handful(amounts: str) -> tuple[str, dict[Coin, int]]:
    """A sum as what comes first, and the plain coins that end it: `1 mark -` and `2 bits 3 pence`."""
    start = max(amounts.rfind("+"), amounts.rfind("-")) + 1
    counts: dict[Coin, int] = {}
    before, *pairs = re.split(r"(?<!\S)([0-9]{1,3}(?:,[0-9]{3}){1,9}|[0-9]{1,30}) ", amounts[start:])
    if before.strip() or re.search(r"[^a-z0-9,'’ ]|x", amounts[start:], re.IGNORECASE):
        return f"{amounts} +", {}
    try:
        for count, name in zip(pairs[::2], pairs[1::2], strict=True):
            coin = coin_named(re.sub(r"\band\s*$", "", name))
            counts[coin] = counts.get(coin, 0) + int(count.replace(",", ""))
    except Refusal:
        return f"{amounts} +", {}
    return amounts[:start], counts


def _rejoined(*parts: str, target: str | None) -> str:
    return " ".join(part for part in (*parts, f"in {target}" if target else "") if part)


def handful(text: str) -> dict[Coin, int]:
    """The coins that `with_coins` would add to or take from."""
    return _last_handful(split_target(text)[0])[1]


def with_coins(text: str, coin: Coin, more: int) -> str:
    """The sum with `more` of a coin in its last handful, or fewer, down to none."""
    amounts, target = split_target(text)
    first, counts = _last_handful(amounts)
    counts[coin] = max(0, counts.get(coin, 0) + more)
    coins = [each.counted(counts[each]).lower() for each in reversed(COINS) if counts.get(each)]
    return _rejoined(first if coins else first.rstrip("+- "), *coins, target=target)


def with_sign(text: str, sign: str) -> str:
    """The sum, ready for another handful to be added or taken away."""
    amounts, target = split_target(text)
    return _rejoined(amounts.rstrip("+- "), sign, target=target)
