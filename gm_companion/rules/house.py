"""House rules: what a campaign may change, with the defaults. Each is declared once, for the command and the page."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.rules.lace.wounds import BLEED_SECONDS, WINDOW_SECONDS
from gm_companion.rules.money import DEFAULT_GOLD_RATE, in_silver
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.sums import parse_gold_rate
from gm_companion.rules.text import did_you_mean, listed, squash
from gm_companion.rules.time_grades import parse_duration, typed

LAST_RECORDED_YEAR = 2371


class HouseRules(Struct, frozen=True):
    window: int = WINDOW_SECONDS
    bleed: int = BLEED_SECONDS
    treatment: Literal["finish", "start"] = "finish"
    death: Literal["permanent", "ten-minutes", "last-window"] = "permanent"
    pushes: int = 1
    dodge_technique: Literal["off", "on"] = "off"
    gold_rate: int = DEFAULT_GOLD_RATE
    year: int = LAST_RECORDED_YEAR


class HouseRule(NamedTuple):
    name: str
    title: str
    explanation: str
    choices: dict[str, str]  # As typed, and as shown. They are all there is, unless `parse` reads others.
    parse: Callable[[str], int] | None = None
    write: Callable[[Any], str] = str

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    def read(self, text: str) -> int | str:
        if self.parse:
            return self.parse(text)
        word = {"yes": "on", "true": "on", "no": "off", "false": "off"}.get(squash(text), squash(text))
        for choice in self.choices:
            if squash(choice) == word:
                return choice
        raise Refusal(f"The {self.name} rule can be {listed(list(self.choices), 'or')}, not “{text}”.")

    def value(self, rules: HouseRules) -> str:
        return self.write(getattr(rules, self.field))

    def changed(self, rules: HouseRules, text: str) -> HouseRules:
        return replace(rules, **{self.field: self.read(text)})


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
            raise Refusal(f"“{text}” should be a whole number from {least} to {most}.")
        return int(text)

    return parse


def _plainly(*values: str) -> dict[str, str]:
    return {value: value for value in values}


HOUSE_RULES = (
    HouseRule(
        "window",
        "First-aid window",
        "How long a wound can still be bound.",
        _plainly("3m", "5m", "10m", "15m", "30m"),
        parse_duration,
        typed,
    ),
    HouseRule(
        "bleed",
        "Critical bleed",
        "How long someone with a severed limb lasts until it is cauterised.",
        _plainly("1m", "3m", "5m", "10m"),
        parse_duration,
        typed,
    ),
    HouseRule(
        "treatment",
        "A treatment counts if it",
        "Where starting is enough, the window stays open until the medic is done.",
        {"finish": "finishes inside the window", "start": "starts inside the window"},
    ),
    HouseRule(
        "death",
        "Death falls due",
        "For someone at 0 HP or less. A bleed that runs out is always fatal.",
        {
            "permanent": "when permanent damage is fatal",
            "ten-minutes": "ten minutes after reaching 0",
            "last-window": "when the last window shuts",
        },
    ),
    HouseRule(
        "pushes",
        "Drive on one piece of work",
        "Each point makes it one Time Grade quicker.",
        _plainly("1", "2", "3"),
        _whole(1, 23),
    ),
    HouseRule(
        "dodge-technique",
        "A Dodge during a cooldown costs",
        "In a duel.",
        {"off": "1 Fatigue", "on": "1 Fatigue or 1 Technique"},
    ),
    HouseRule(
        "gold-rate",
        "A Piece of Eight is worth",
        "Gold meets silver only roughly.",
        _plainly(*map(in_silver, (2400, DEFAULT_GOLD_RATE, 4000))),
        parse_gold_rate,
        in_silver,
    ),
    HouseRule(
        "year",
        "The present year",
        "In the Mithraic calendar. The game's history stops at 2371 and gives no date for play.",
        _plainly(str(LAST_RECORDED_YEAR)),
        _whole(LAST_RECORDED_YEAR, 99_999),
    ),
)


def house_rule(name: str) -> HouseRule:
    for rule in HOUSE_RULES:
        if squash(rule.name) == squash(name):
            return rule
    names = [rule.name for rule in HOUSE_RULES]
    raise Refusal(f"There is no house rule “{name}”.{did_you_mean(name, names) or f' There are {listed(names)}.'}")
