"""Checks in Fudging Blades, which are standard Fudge."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from gm_companion.campaign.derived import derived
from gm_companion.campaign.state import Campaign
from gm_companion.games.checks import Checks
from gm_companion.rules.blades import tables, traits
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.blades.sheet import Sheet
from gm_companion.rules.dice import Throw, parse_dice
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier
from gm_companion.rules.text import plain


@derived("characters")
def attributes(campaign: Campaign) -> dict[str, str]:
    """By their `plain` names: the usual ones, and any that is marked so on somebody's sheet."""
    marked = [trait.name for fighter in campaign.playing(Sheet) for trait in fighter.sheet.traits if trait.attribute]
    return {plain(name): name for name in (*traits.USUAL_ATTRIBUTES, *marked)}


class BladesChecks(Checks[Sheet]):
    takes_numbers = False

    def traits(self, campaign: Campaign, sheet: Sheet) -> list[str]:
        own = [trait.name for trait in sheet.traits]
        names: dict[str, str] = {}
        for name in (*own, *traits.ON_EVERY_SHEET, *attributes(campaign).values()):
            names.setdefault(plain(name), name)
        return list(names.values())

    def alias(self, sheet: Sheet, name: str) -> str | None:
        field = traits.field_of(sheet, name)
        return next((title for title, each in traits.ON_EVERY_SHEET.items() if each == field), None)

    def removable(self, sheet: Sheet) -> list[str]:
        return [*(trait.name for trait in sheet.traits), *sheet.gifts, *sheet.faults]

    def without(self, sheet: Sheet, name: str) -> Sheet:
        return traits.without(sheet, name)

    def levels(self, rules: HouseRules) -> dict[str, int]:
        return tables.LADDER

    def level_words(self, points: int, rules: HouseRules) -> str:
        return traits.ladder_word(points).capitalize()

    def level_data(self, points: int) -> str:
        return traits.ladder_word(points)

    def modifier(self, campaign: Campaign, sheet: Sheet, trait: str, social: bool) -> Modifier:
        return traits.check_modifier(sheet, trait, attributes(campaign), campaign.rules)

    def is_out(self, sheet: Sheet, social: bool) -> bool:
        return sheet.out

    def ways(self, rules: HouseRules, opposed: bool) -> Counter[int]:
        return parse_dice("4dF-4dF" if opposed else "4dF").ways()

    def thrown(
        self, rules: HouseRules, opposed: bool, typed: Sequence[Dice | None] | None, chance: Callable[[], Random]
    ) -> list[Throw]:
        sides = 2 if opposed else 1
        rolls = [dice or Dice.rolled(chance()) for dice in typed or [None] * sides]
        return [Throw(dice.total, str(dice)) for dice in rolls]
