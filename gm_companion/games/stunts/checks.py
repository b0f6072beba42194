"""Checks in Tarafore: a Trait, wounds and one roll. Gear and stunts belong to conflicts."""

from collections import Counter
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from gm_companion.campaign.state import Campaign
from gm_companion.games.checks import Checks
from gm_companion.rules.dice import Throw
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier, Term
from gm_companion.rules.stunts import dice
from gm_companion.rules.stunts.sheet import Sheet, rank_name, scale_of
from gm_companion.rules.stunts.tables import RANKS
from gm_companion.rules.text import plain


class StuntsChecks(Checks[Sheet]):
    takes_numbers = True
    has_social_wounds = True

    def traits(self, campaign: Campaign, sheet: Sheet) -> list[str]:
        return self.removable(sheet)

    def removable(self, sheet: Sheet) -> list[str]:
        return [trait.name for trait in sheet.traits]

    def without(self, sheet: Sheet, name: str) -> Sheet:
        return replace(sheet, traits=tuple(trait for trait in sheet.traits if plain(trait.name) != plain(name)))

    def levels(self, rules: HouseRules) -> dict[str, int]:
        return {name: scale_of(rules).value(ranks) for name, ranks in RANKS.items()}

    def level_words(self, points: int, rules: HouseRules) -> str:
        if rank := rank_name(points, scale_of(rules)):
            return f"{rank} ({points})"
        return str(points)

    def level_data(self, points: int) -> int:
        return points

    def modifier(self, campaign: Campaign, sheet: Sheet, trait: str, social: bool) -> Modifier:
        scale = scale_of(campaign.rules)
        level = Term("unlisted, Average", scale.average, signed=False)
        if held := sheet.trait(trait):
            level = Term(rank_name(held.level, scale) or "level", held.level, signed=False)
        return Modifier.of(level, Term("wounds", sheet.penalty(scale, social=social)))

    def is_out(self, sheet: Sheet, social: bool) -> bool:
        return sheet.out_of(social=social)

    def ways(self, rules: HouseRules, opposed: bool) -> Counter[int]:
        return dice.ways(scale_of(rules))

    def thrown(
        self, rules: HouseRules, opposed: bool, typed: dice.Roll | None, chance: Callable[[], Random]
    ) -> list[Throw]:
        scale = scale_of(rules)
        roll = typed or dice.rolled(scale, chance())
        dice.require_possible(scale, roll)
        return [Throw(roll.total, str(roll))]
