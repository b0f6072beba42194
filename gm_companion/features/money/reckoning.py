"""A sum of money, worked out every way that a referee might want it."""

from typing import NamedTuple

from gm_companion.rules.money import (
    COINS,
    FARTHING,
    Change,
    Coin,
    coin_named,
    count_and_rest,
    fewest_coins,
    gold_change,
    in_silver,
    in_words,
    silver_change,
)
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.sums import Total, add_up, split_target

LONGEST_BRIEF = 54  # Characters.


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
        if len(self.rest_in_words) > LONGEST_BRIEF:
            return FARTHING.counted(self.rest)
        return self.rest_in_words

    def __str__(self) -> str:
        coins = self.coin.counted(self.coins)
        if self.rest:
            return f"{coins} and {self.rest_in_words}"
        return coins


class Reckoning(NamedTuple):
    """A sum, in every coin and as change. After a division, everything but `total` is about one share."""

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
        answered_in = [self.wanted.coin] if self.wanted else [coin for coin, _ in self.change]
        are_gold = [coin.is_gold for coin in (*self.total.coins, *answered_in)]
        if not all(are_gold):
            return any(are_gold)
        return self.total.farthings % self.gold_rate != 0 or self.total.left_over != 0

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
        if total.left_over > 0:
            rest = f"{in_silver(total.left_over)} over"
        elif total.left_over < 0:
            rest = f"{in_silver(-total.left_over)} owing"
        else:
            rest = "nothing over"
        return f"Dividing by {total.shares:,} leaves {rest}."

    @property
    def message(self) -> str:
        answer = str(self.wanted) if self.wanted else self.in_words
        if answer.lower() != self.in_farthings:
            answer += f" ({self.in_farthings})"
        if self.total.shared_out:
            answer += " each"
        sentences = [f"{answer}.", self.sharing]
        if not self.wanted and in_words(self.change) != self.in_words:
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
    equivalents = {coin: _equivalent(total, coin, gold_rate) for coin in COINS}
    wanted = equivalents[coin_named(target)] if target else None
    silver = silver_change(total.farthings)
    fewest = fewest_coins(total.farthings, gold_rate, prefer_gold=total.has_gold)
    if all(coin.is_gold for coin in total.coins):
        as_given = gold_change(total.farthings, gold_rate)
    elif total.has_gold:
        as_given = fewest
    else:
        as_given = silver
    return Reckoning(total, gold_rate, in_words(as_given), tuple(equivalents.values()), wanted, fewest, silver)


def _equivalent(total: Total, coin: Coin, gold_rate: int) -> Equivalent:
    count, rest = count_and_rest(total.farthings, coin.worth(gold_rate))
    if not rest:
        return Equivalent(coin, count, 0, "")
    change = gold_change(rest, gold_rate) if total.has_gold and coin.is_gold else silver_change(rest)
    return Equivalent(coin, count, rest, in_words(change))
