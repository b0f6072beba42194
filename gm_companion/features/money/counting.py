"""Counting coins into a typed sum with buttons. They edit its last handful: the plain coins that it ends in."""

from gm_companion.rules.money import COINS, Coin
from gm_companion.rules.sums import plain_coins, split_target


def handful(text: str) -> dict[Coin, int]:
    """The coins that `with_coins` would add to or take from."""
    amounts, _ = split_target(text)
    _, counts = _last_handful(amounts)
    return counts


def with_coins(text: str, coin: Coin, more: int) -> str:
    """The sum with `more` of a coin in its last handful, or fewer, down to none."""
    amounts, target = split_target(text)
    before, counts = _last_handful(amounts)
    counts[coin] = max(0, counts.get(coin, 0) + more)
    piles = [each.counted(counts[each]).lower() for each in reversed(COINS) if counts.get(each)]
    if not piles:
        before = before.rstrip("+- ")
    return _joined([before, *piles], target)


def with_sign(text: str, sign: str) -> str:
    """The sum, ready for another handful to be added or taken away."""
    amounts, target = split_target(text)
    return _joined([amounts.rstrip("+- "), sign], target)


def _last_handful(amounts: str) -> tuple[str, dict[Coin, int]]:
    """What comes first, and the coins: `1 mark -` and `2 bits 3 pence`. If it ends in none, a new handful is begun."""
    start = max(amounts.rfind("+"), amounts.rfind("-")) + 1
    counts = plain_coins(amounts[start:])
    if counts is None:
        return f"{amounts} +", {}
    return amounts[:start], counts


def _joined(parts: list[str], target: str | None) -> str:
    if target:
        parts = [*parts, "in", target]
    return " ".join(filter(None, parts))
