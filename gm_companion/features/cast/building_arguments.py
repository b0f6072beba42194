"""The arguments for building a character and awarding XP."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.features.cast.purchase_arguments import KINDS, Said, checked_purchase, purchase_meant
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import Name, Number, Text, shaped, tidy, whole_number
from gm_companion.language.kinds.free_text import check_text, in_quotes, swallowed
from gm_companion.language.kinds.names import matching
from gm_companion.language.kinds.pairs import Pair, Pairs
from gm_companion.language.words import Word, as_word
from gm_companion.rules.lace.advancement import Purchase
from gm_companion.rules.lace.building import Plan, built
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import (
    HIGHEST_LEVEL,
    RACES,
    STATS,
    Sheet,
    StatName,
    Tie,
    Trade,
    parse_stat,
    stat_called,
)
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain

_CHOICE_KEYS = ("trade", "skill", "buy", "tie", "antipathy")


class Stat(Argument):
    def __init__(self, name: str = "STAT") -> None:
        self.name = name

    def read(self, reading: Reading) -> StatName:
        if stat := stat_called(reading.words.run(2) or ""):  # Magical Aptitude.
            reading.words.take(2)
            return stat
        return parse_stat(reading.words.take()[0].text)

    def accept(self, reading: Reading, value: StatName) -> StatName:
        return parse_stat(value)

    def spell(self, reading: Reading, value: StatName) -> str:
        return value

    def suggest(self, reading: Reading) -> Iterable[str]:
        return STATS


class TradePoints(Number):
    """How far a trade-off moves its pair. More than the rules allow is read, since it may be overruled."""

    def __init__(self) -> None:
        super().__init__("2")

    def read(self, reading: Reading) -> int:
        return _trade_points(reading.words.take()[0].text)

    def accept(self, reading: Reading, value: int) -> int:
        return _trade_points(value)


class BuiltName(Name):
    """A new character's name, which must not have swallowed their race."""

    def checked(self, reading: Reading, words: list[Word]) -> str:
        last = words[-1]
        if len(words) > 1 and last.keyword in RACES:
            race = reading.words.offer(f"Use race={last.raw}", [last], f"race={last.raw}")
            raise swallowed(reading, words, last.raw, "their race", race, in_quotes(reading, words))
        return super().checked(reading, words)


class Choices(NamedTuple):
    """What a player has chosen at each step of a build."""

    trades: tuple[Trade, ...] = ()
    skills: tuple[tuple[str, int], ...] = ()  # With their free levels.
    purchases: tuple[Purchase, ...] = ()
    ties: tuple[Tie, ...] = ()


class BuildChoices(Pairs):
    name = "CHOICE..."
    only = _CHOICE_KEYS

    def resolve(self, reading: Reading, value: list[Pair]) -> Choices:
        trades = []
        skills = []
        to_buy = []
        ties = []
        for pair in value:
            key = pair.key.keyword
            if key == "trade":
                trades.append(_trade(*_parts(pair, "UP,DOWN[,2]")))
            elif key == "skill":
                skills.append(_skill(*_parts(pair, "NAME,LEVEL")))
            elif key == "buy":
                to_buy.append(pair)
            else:
                name, level = _parts(pair, "OBJECT,LEVEL")
                ties.append(_tie(name, level, antipathy=key == "antipathy"))
        so_far = Plan(Sheet(), tuple(trades), tuple(skills))  # What is bought may be a level of a free skill.
        purchases = _purchases(to_buy, so_far, catalogue_of(reading.call.campaign))
        return Choices(so_far.trades, so_far.skills, purchases, tuple(ties))

    def absent(self, reading: Reading) -> Choices:
        return Choices()

    def accept(self, reading: Reading, value: Choices) -> Choices:
        value = shaped(value, Choices, self.name)
        catalogue = catalogue_of(reading.call.campaign)
        return Choices(
            tuple(_trade(trade.up, trade.down, trade.points) for trade in value.trades),
            tuple(_skill(name, level) for name, level in value.skills),
            tuple(checked_purchase(Sheet(), catalogue, purchase) for purchase in value.purchases),
            tuple(_tie(tie.name, tie.level, tie.antipathy) for tie in value.ties),
        )

    def spell(self, reading: Reading, value: Choices) -> str:
        words = [f"trade={trade.up},{trade.down},{trade.points}" for trade in value.trades]
        words += [f"skill={as_word(name)},{level}" for name, level in value.skills]
        words += [f"buy={kind},{as_word(name)}" for kind, name in value.purchases]
        words += [f"{tie.kind.lower()}={as_word(tie.name)},{tie.level}" for tie in value.ties]
        return " ".join(words)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{key}=" for key in _CHOICE_KEYS]


def _parts(pair: Pair, form: str) -> list[str]:
    """As many as `form` shows, where those in brackets may be left out."""
    most = form.count(",") + 1
    fewest = most - form.count("[")
    if not fewest <= len(pair.parts) <= most:
        raise Refusal(f"“{pair.key.raw}={pair.value.raw}” should be written {pair.key.keyword}={form}.")
    return pair.parts


def _trade_points(points: int | str) -> int:
    return whole_number(str(points), "A trade-off", 1, 9)


def _trade(up: str, down: str, points: int | str = 1) -> Trade:
    return Trade(parse_stat(up), parse_stat(down), _trade_points(points))


def _skill(name: str, level: int | str) -> tuple[str, int]:
    return tidy(name), whole_number(str(level), f"{name}'s level", 0, HIGHEST_LEVEL)


def _tie(name: str, level: int | str, antipathy: bool) -> Tie:
    return Tie(tidy(name), whole_number(str(level), f"{name}'s level", 1, 3), antipathy)


def _purchases(pairs: list[Pair], plan: Plan, catalogue: Catalogue) -> tuple[Purchase, ...]:
    for pair in pairs:
        *kind, text = _parts(pair, "[KIND,]THING")
        if not kind:
            purchase = purchase_meant(built(plan, catalogue).sheet, catalogue, Said(None, text))
        elif plain(kind[0]) in KINDS:
            purchase = purchase_meant(plan.start, catalogue, Said(KINDS[plain(kind[0])], text))
        else:
            raise Refusal(f"buy takes one thing, after stat, skill or ability if need be: not “{kind[0]}”.")
        plan = plan._replace(purchases=(*plan.purchases, purchase))
    return plan.purchases


class Deed(Text):
    """What XP is for. In `xp 17 18 3` and `xp Guy 3 Odile 2` that would be someone else's award."""

    def read(self, reading: Reading) -> str:
        words = reading.words.left
        check_text(reading, words)
        starts_with_someone = len(words) > 1 and matching(words[0].text, reading.call.campaign.everyone)
        suspects = words[:2] if starts_with_someone else words[:1]
        for word in suspects:
            if re.fullmatch("[+]?[0-9]+,?", word.keyword):
                raise swallowed(reading, words, word.raw, "a second number", *_for_both(reading, words[0]))
        return super().read(reading)


def _for_both(reading: Reading, first: Word) -> list[Offer]:
    """`xp 17 18 3` as `xp 17,18 3`."""
    number = reading.words.before(first)
    if not number or not first.raw.isdecimal():
        return []
    named = reading.words.before(number)
    if not named:
        return []
    return [reading.words.offer("Both of them", [named, number], f"{named.raw},{number.raw}")]
