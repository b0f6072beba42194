"""The eleven coins of Lace & Steel, counted in whole farthings."""

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import did_you_mean, listed, squash

# Farthings to the Piece of Eight. Gold meets silver only roughly, so the rate is a house rule.
DEFAULT_GOLD_RATE = 3200
MOST_GOLD_RATE = 1_000_000


class Coin(NamedTuple):
    name: str
    plural: str
    farthings: int  # At the default gold rate.
    metal: str

    @property
    def is_gold(self) -> bool:
        return self.metal == "gold"

    def worth(self, gold_rate: int) -> int:
        """In farthings."""
        if self.is_gold:
            return self.farthings // DEFAULT_GOLD_RATE * gold_rate
        return self.farthings

    def counted(self, count: int) -> str:
        name = self.name if abs(count) == 1 else self.plural
        return f"{count:,} {name}"


COINS: tuple[Coin, ...] = (
    Coin("Farthing", "Farthings", 1, "copper"),
    Coin("Ha'penny", "Ha'pennies", 4, "copper"),
    Coin("Penny", "Pennies", 8, "copper"),
    Coin("Bit", "Bits", 200, "silver"),
    Coin("Mark", "Marks", 800, "silver"),
    Coin("Shilling", "Shillings", 3_200, "silver"),
    Coin("Piece of Eight", "Pieces of Eight", 3_200, "gold"),
    Coin("Piece of Four", "Pieces of Four", 6_400, "gold"),
    Coin("Dubloon", "Dubloons", 25_600, "gold"),
    Coin("Ingot", "Ingots", 320_000, "silver"),
    Coin("Gold Bar", "Gold Bars", 1_280_000, "gold"),
)
FARTHING = COINS[0]
COIN_WORDS: tuple[str, ...] = tuple(coin.plural.lower() for coin in COINS)

# Largest first. Within either list each coin divides the one before, so taking the largest first is best.
_GOLD = tuple(coin for coin in reversed(COINS) if coin.is_gold)
_SILVER = tuple(coin for coin in reversed(COINS) if not coin.is_gold)

_OTHER_SPELLINGS = {
    "Ha'penny": ("ha'pence", "halfpenny", "halfpennies", "halfpence"),
    "Penny": ("pence", "pennys"),
    "Piece of Eight": ("piece of 8", "pieces of 8"),
    "Piece of Four": ("piece of 4", "pieces of 4"),
    "Dubloon": ("doubloon", "doubloons"),
    "Gold Bar": ("bar", "bars"),
}


def _spellings_of(coin: Coin) -> tuple[str, ...]:
    return coin.name, coin.plural, *_OTHER_SPELLINGS.get(coin.name, ())


_SPELLINGS = {word: coin for coin in COINS for word in _spellings_of(coin)}
_NAMED = {squash(metal + word): coin for word, coin in _SPELLINGS.items() for metal in ("", coin.metal)}

Change = tuple[tuple[Coin, int], ...]  # Piles of coins: each a kind, and how many.


def coin_named(words: str) -> Coin:
    """Any usual spelling, with or without its metal: `doubloons`, `Silver Bit`."""
    key = squash(words)
    if key in _NAMED:
        return _NAMED[key]
    if of_metal := [coin.plural for coin in COINS if coin.metal == key]:
        raise Refusal(f"Which {key} coin? Say {listed(of_metal, 'or')}.")
    begun = [coin.plural for coin in COINS if key and squash(coin.plural).startswith(key)]
    if begun:
        hint = f" Did you mean {listed(begun, 'or')}?"
    else:
        hint = did_you_mean(words, _SPELLINGS) or f" The coins are {listed(COIN_WORDS)}."
    raise Refusal(f"There is no coin called “{words[:40]}”.{hint}")


def count_and_rest(farthings: int, each: int) -> tuple[int, int]:
    """How many times `each` goes, and the rest. A debt splits as the same sum in hand would, with both parts owed."""
    count, rest = divmod(abs(farthings), each)
    if farthings < 0:
        return -count, -rest
    return count, rest


def _largest_first(farthings: int, coins: Sequence[Coin], gold_rate: int = DEFAULT_GOLD_RATE) -> Change:
    change = []
    for coin in coins:
        count, farthings = count_and_rest(farthings, coin.worth(gold_rate))
        if count:
            change.append((coin, count))
    return tuple(change)


def coin_count(change: Change) -> int:
    return sum(abs(count) for _, count in change)


def silver_change(farthings: int) -> Change:
    """The fewest coins without gold."""
    return _largest_first(farthings, _SILVER)


def gold_change(farthings: int, gold_rate: int) -> Change:
    """As much as possible in gold, and the rest in silver and copper."""
    return _largest_first(farthings, _GOLD + _SILVER, gold_rate)


def fewest_coins(farthings: int, gold_rate: int, prefer_gold: bool = False) -> Change:
    """The fewest coins of any metal, dearest first. Among equals it takes the least gold, or the most."""
    gold = _best_gold(abs(farthings), gold_rate, prefer_gold)
    if farthings < 0:
        gold = -gold
    change = _largest_first(gold, _GOLD, gold_rate) + silver_change(farthings - gold)
    return tuple(sorted(change, key=lambda pile: -pile[0].worth(gold_rate)))


def _silver_count(farthings: int) -> int:
    count = 0
    for coin in _SILVER:
        count += farthings // coin.farthings
        farthings %= coin.farthings
    return count


def _best_gold(farthings: int, gold_rate: int, prefer_gold: bool) -> int:
    """How many farthings to pay in gold.

    Across metals the largest coin first is not always best, so this tries every amount of gold below a Gold Bar,
    and with each, every number of Bars that could win. Some number of Bars is worth exactly some number of Ingots;
    the cheaper of the two never appears that many times, which bounds the search however large the sum.
    """
    bar = coin_named("Gold Bar").worth(gold_rate)
    ingot = coin_named("Ingot").farthings
    shilling = coin_named("Shilling").farthings
    bit = coin_named("Bit").farthings
    cycle = ingot // gcd(bar, ingot)
    lean = -1 if prefer_gold else 1
    best = (_silver_count(farthings), 0)  # The count of coins, and then the gold in them, signed by `lean`.
    for small_gold in range(0, min(bar, farthings + 1), gold_rate):
        rest = farthings - small_gold
        small_coins = coin_count(_largest_first(small_gold, _GOLD, gold_rate))
        copper = _silver_count(rest % bit)  # Bars are whole Bits at any rate, so they never change the copper.
        choices = range(rest // bar + 1)
        if bar > ingot or (bar == ingot and prefer_gold):
            choices = choices[::-1]
        for bars in choices[:cycle]:
            silver = rest - bars * bar
            at_least = small_coins + copper + bars + silver // ingot
            if at_least > best[0]:
                break  # It only rises from here on.
            if at_least + silver % ingot // shilling <= best[0]:
                coins = small_coins + bars + _silver_count(silver)
                best = min(best, (coins, lean * (farthings - silver)))
    return abs(best[1])


def in_words(change: Change) -> str:
    """`3 Dubloons 2 Marks`. A debt has one minus sign, which covers all its coins."""
    if not change:
        return FARTHING.counted(0)
    sign = "-" if any(count < 0 for _, count in change) else ""
    return sign + " ".join(coin.counted(abs(count)) for coin, count in change)


def in_silver(farthings: int) -> str:
    """Words for an amount that mean the same at any gold rate."""
    return in_words(silver_change(farthings))
