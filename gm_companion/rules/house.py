"""House rules: what a campaign may change, with the defaults. Each is declared once, for the command and the page."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.rules.blades.tables import LADDER, WOUND_TRACK
from gm_companion.rules.lace.wounds import BLEED_SECONDS, WINDOW_SECONDS
from gm_companion.rules.money import DEFAULT_GOLD_RATE, in_silver
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.tables import OUTCOMES
from gm_companion.rules.sums import parse_gold_rate
from gm_companion.rules.text import did_you_mean, listed, squash
from gm_companion.rules.time_grades import parse_duration, typed

LAST_RECORDED_YEAR = 2371
_ON_OR_OFF = {"yes": "on", "true": "on", "no": "off", "false": "off"}


class HouseRules(Struct, frozen=True):
    """The value of every rule, at one time."""

    window: int = WINDOW_SECONDS
    bleed: int = BLEED_SECONDS
    treatment: Literal["finish", "start"] = "finish"
    death: Literal["permanent", "ten-minutes", "last-window"] = "permanent"
    pushes: int = 1
    dodge_technique: Literal["off", "on"] = "off"
    extras: Literal["quiet", "ring"] = "quiet"
    gold_rate: int = DEFAULT_GOLD_RATE
    year: int = LAST_RECORDED_YEAR
    boxes: tuple[int, ...] = tuple(level.boxes for level in WOUND_TRACK)
    wound_penalty: Literal["worst", "all"] = "worst"
    tie: Literal["clears", "keeps"] = "clears"
    reach: Literal["off", "on"] = "off"
    offhand_expert: str = "great"
    scale: Literal["compressed", "classic"] = "compressed"
    margins: tuple[int, ...] = tuple(row.most_ranks for row in OUTCOMES if row.most_ranks)
    margin_penalties: tuple[int, ...] = tuple(-row.penalty_ranks for row in OUTCOMES if row.penalty_ranks)


class HouseRule(NamedTuple):
    """One rule: how it is named, explained, read and written."""

    name: str
    title: str
    explanation: str
    choices: dict[str, str]  # As typed, and as shown. They are all there is, unless `parse` reads others.
    parse: Callable[[str], int | tuple[int, ...]] | None = None
    write: Callable[[Any], str] = str

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    def read(self, text: str) -> int | str | tuple[int, ...]:
        if self.parse:
            return self.parse(text)
        word = _ON_OR_OFF.get(squash(text), squash(text))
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


def _several(count: int, least: int, most: int, *, rising: bool = False) -> Callable[[str], tuple[int, ...]]:
    def parse(text: str) -> tuple[int, ...]:
        numbers = tuple(map(_whole(least, most), text.replace(",", " ").split()))
        if len(numbers) != count or (rising and list(numbers) != sorted(numbers)):
            order = ", the smaller first" if rising else ""
            raise Refusal(f"“{text}” should be {count} numbers with commas between{order}.")
        return numbers

    return parse


def _with_commas(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def _plainly(*values: str) -> dict[str, str]:
    return {value: value for value in values}


_LACE = (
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
        "extras",
        "Nameless extras who fall",
        "These are the NPCs of a wave or a batch. One who matters can be marked on the Crew page.",
        {"quiet": "ring no alarm and need no ruling", "ring": "ring, and need a ruling"},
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
_BLADES = (
    HouseRule(
        "boxes",
        "Wound boxes",
        "Scratch, Hurt, Very Hurt, Incapacitated and Near Death.",
        _plainly("3,1,1,1,1", "3,2,1,1,1", "4,2,2,1,1"),
        _several(len(WOUND_TRACK), 1, 6),
        _with_commas,
    ),
    HouseRule(
        "wound-penalty",
        "Wound penalties",
        "They count on every roll.",
        {"worst": "only the worst counts", "all": "they all add up"},
    ),
    HouseRule("tie", "A tied round", "", {"clears": "clears the stored bonus", "keeps": "keeps the stored bonus"}),
    HouseRule(
        "reach",
        "Reach",
        "The game's optional rule: -1 a step for the shorter weapon, except at close quarters.",
        _plainly("off", "on"),
    ),
    HouseRule(
        "offhand-expert",
        "An off-hand stops 2 from",
        "Below this skill it stops 1.",
        {level.lower(): level for level in LADDER},
    ),
)
_STUNTS = (
    HouseRule(
        "scale",
        "Scale",
        "Changing it converts every Trait by rank.",
        {"compressed": "compressed: Average 3, 3d2-3d2", "classic": "classic: Average 10, d10-d10"},
    ),
    HouseRule(
        "margins",
        "Basic and Special reach up to",
        "In ranks; more is Exceptional, and the loser is out. This table is ours: the game's text has none.",
        _plainly("1,2", "1,3", "2,4"),
        _several(2, 1, 20, rising=True),
        _with_commas,
    ),
    HouseRule(
        "margin-penalties",
        "Basic and Special wounds cost",
        "In ranks, on all contests until healed. Also ours.",
        _plainly("1,2", "1,1", "1,3"),
        _several(2, 0, 20, rising=True),
        _with_commas,
    ),
)
BY_GAME = {"Lace & Steel": _LACE, "Fudging Blades": _BLADES, "Tarafore stunting": _STUNTS}
HOUSE_RULES = (*_LACE, *_BLADES, *_STUNTS)


def house_rule(name: str) -> HouseRule:
    for rule in HOUSE_RULES:
        if squash(rule.name) == squash(name):
            return rule
    names = [rule.name for rule in HOUSE_RULES]
    hint = did_you_mean(name, names) or f" There are {listed(names)}."
    raise Refusal(f"There is no house rule “{name}”.{hint}")
