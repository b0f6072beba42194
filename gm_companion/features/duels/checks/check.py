"""One check, before the dice and after them."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.features.duels.checks.arguments import Rival
from gm_companion.games.chances import percent
from gm_companion.games.registry import tabletop_game_of
from gm_companion.rules.dice import chance_of_at_least
from gm_companion.rules.modifiers import Modifier, Term
from gm_companion.rules.refusal import Refusal


class Side(NamedTuple):
    who: Anyone
    trait: str
    modifier: Modifier

    def __str__(self) -> str:
        return f"{self.who.name}'s {self.trait} ({self.modifier})"


class Result(NamedTuple):
    margin: int
    level: str  # What an unopposed check came to.
    dice: str
    text: str
    data: dict[str, Any]


def verdict(margin: int) -> str:
    """For reaching a difficulty, or not."""
    return "success" if margin >= 0 else "failure"


def winner_words(names: list[str], margin: int) -> str:
    if not margin:
        return "A tie"
    winner = names[0] if margin > 0 else names[1]
    return f"{winner} wins by {abs(margin)}"


class Check:
    def __init__(
        self, campaign: Campaign, who: Anyone, trait: str, against: int | Rival, bonus: int | None, social: bool
    ) -> None:
        self._rules = campaign.rules
        self.game = tabletop_game_of(who).checks
        if social and not self.game.has_social_wounds:
            raise Refusal("Only in Tarafore is a check social or not.")
        modifier = self.game.modifier(campaign, who.sheet, trait, social)
        self.sides = [Side(who, trait, Modifier.of(*modifier, Term("bonus", bonus or 0)))]
        if isinstance(against, Rival):
            theirs = self.game.modifier(campaign, against.who.sheet, against.trait, social)
            self.sides.append(Side(against.who, against.trait, theirs))
            self._to_reach = theirs.total
        else:
            self._to_reach = against
        self._opposed = isinstance(against, Rival)
        self._names = [side.who.name for side in self.sides]

    def __str__(self) -> str:
        if self._opposed:
            return f"{self.sides[0]} against {self.sides[1]}"
        return f"{self.sides[0]} against {self.game.level_words(self._to_reach, self._rules)}"

    def odds(self) -> dict[str, Any]:
        """As JSON fields. An opposed check has to be won, where a difficulty has only to be reached."""
        ways = self.game.ways(self._rules, self._opposed)
        needed = self._to_reach - self.sides[0].modifier.total
        modifiers = [side.modifier.total for side in self.sides]
        if not self._opposed:
            return {"chance": chance_of_at_least(ways, needed), "modifiers": modifiers}
        losses = sum(count for total, count in ways.items() if total < needed)
        return {
            "chance": chance_of_at_least(ways, needed + 1),
            "tie": ways[needed] / ways.total(),
            "lose": losses / ways.total(),
            "modifiers": modifiers,
        }

    def odds_words(self) -> str:
        odds = self.odds()
        chance = percent(odds["chance"])
        if not self._opposed:
            return f"{chance} to succeed: {self}."
        first, second = self._names
        return f"{first} {chance}, tie {percent(odds['tie'])}, {second} {percent(odds['lose'])}: {self}."

    def rolled(self, typed: Any, chance: Callable[[], Random]) -> Result:
        throws = self.game.thrown(self._rules, self._opposed, typed, chance)
        totals = [self.sides[0].modifier.total, self._to_reach]
        for index, throw in enumerate(throws):
            totals[index] += throw.total
        margin = totals[0] - totals[1]
        dice = " against ".join(throw.faces for throw in throws)
        reached, needed = (self.game.level_words(total, self._rules) for total in totals)
        data = {
            "result": self.game.level_data(totals[0]),
            "against": self.game.level_data(totals[1]),
            "margin": margin,
            "dice": [throw.total for throw in throws],
            **self.odds(),
        }
        if self._opposed:
            score = f"{reached} to {needed}" if margin >= 0 else f"{needed} to {reached}"
            text = f"{winner_words(self._names, margin)}, {score}: {self}, rolling {dice}."
            return Result(margin, "", dice, text, {**data, "success": margin > 0})
        by = f" by {abs(margin)}" if margin else ""
        text = f"{reached}, a {verdict(margin)}{by}: {self}, rolling {dice}."
        return Result(margin, reached, dice, text, {**data, "success": margin >= 0})
