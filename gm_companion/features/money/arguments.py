"""The sum of a payment, and its reason."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gm_companion.campaign.tables.purses import LARGEST_PAYMENT
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import Text, tidy
from gm_companion.language.kinds.free_text import check_text
from gm_companion.language.kinds.names import matching
from gm_companion.language.words import Word, quote
from gm_companion.rules.money import COIN_WORDS, COINS, gold_change, in_silver, in_words
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.sums import DecimalOrThousands, Total, add_up, plain_coins


class Amount(NamedTuple):
    farthings: int
    in_gold: bool = False  # Some of it was given in gold, so it depends on the rate.
    coins: str = ""  # Then, in words, if it was a plain handful.


class Sum(Argument):
    """The rest of the line, as whole farthings, more than none."""

    name = "SUM"
    takes_any_text = True

    def read(self, reading: Reading) -> Amount:
        words = list(reading.words.left)
        text = Text().read(reading)
        if len(words) > 1 and re.fullmatch("-[0-9]+[hms]", words[-1].keyword):
            raise Refusal(f"Is “{words[-1].raw}” a time? A payment takes none: enter it, and then use retime.")
        total = _added_up(reading, text, words[0].start)
        if total.left_over and total.farthings >= 0:
            raise Refusal(f"“{text}” isn't a whole number of farthings. To divide loot, use: share SUM among WHO")
        coins = _handful_words(text) if total.has_gold else ""
        return _payable(Amount(total.farthings, total.has_gold, coins), text)

    def accept(self, reading: Reading, value: Amount) -> Amount:
        return _payable(value, self.spell(reading, value))

    def spell(self, reading: Reading, value: Amount) -> str:
        if value.coins:
            return value.coins
        if value.in_gold:
            return in_words(gold_change(value.farthings, reading.call.campaign.rules.gold_rate))
        return in_silver(value.farthings)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return COIN_WORDS


def _handful_words(text: str) -> str:
    counts = plain_coins(text) or {}
    return " ".join(coin.counted(counts[coin]) for coin in reversed(COINS) if counts.get(coin))


def _added_up(reading: Reading, text: str, start: int) -> Total:
    """`start` is where the text stands in the line, so that a doubtful number can be offered each way."""
    try:
        return add_up(text, reading.call.campaign.rules.gold_rate)
    except DecimalOrThousands as doubt:
        number = Word(doubt.digits, reading.words.line.find(doubt.digits, start))
        if number.start < 0:
            raise
        offers = [reading.words.offer(each, [number], each) for each in doubt.readings]
        raise Refusal(doubt.message, *offers) from None


def _payable(amount: Amount, text: str) -> Amount:
    if amount.farthings <= 0:
        raise Refusal(f"“{text}” comes to {in_silver(amount.farthings)}. A sum has to be more than nothing.")
    if amount.farthings > LARGEST_PAYMENT:
        raise Refusal(f"One payment can be at most {LARGEST_PAYMENT:,} farthings.")
    return amount


class Reason(Text):
    """The rest of the line. `for ale to Innkeeper` would leave the innkeeper unpaid, so it is queried."""

    def __init__(self, *clauses: str) -> None:
        super().__init__("REASON")
        self.clauses = clauses

    def read(self, reading: Reading) -> str:
        words = list(reading.words.left)
        text = self.accept(reading, super().read(reading))
        check_text(reading, words)
        self._require_no_clause(reading, words, text)
        return text

    def accept(self, reading: Reading, value: str) -> str:
        return tidy(value, "A reason", empty=True)

    def _require_no_clause(self, reading: Reading, words: list[Word], text: str) -> None:
        line = reading.words.line
        head = line[: words[0].start]  # It ends in `for`.
        for last, keyword, name in zip(words, words[1:], words[2:], strict=False):
            is_unused_clause = keyword.keyword in self.clauses and f" {keyword.keyword} " not in head.lower()
            if is_unused_clause and _is_someone(reading, name.text):
                clause = line[keyword.start :]
                reason = line[words[0].start : last.end]
                before_for = head.rstrip()[: -len("for")]
                raise Refusal(
                    f"Is “{clause}” part of the reason? The reason comes last, or goes in quotes.",
                    Offer(clause[0].upper() + clause[1:], f"{before_for}{clause} for {reason}", "reading"),
                    Offer("It is part of the reason", head + quote(text), "reading"),
                )


def _is_someone(reading: Reading, name: str) -> bool:
    cast = reading.call.campaign.everyone
    return bool(matching(name, cast)) or any(name == str(who.number) for who in cast)
