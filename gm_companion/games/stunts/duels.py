"""Tarafore conflicts."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Stunter
from gm_companion.games.duels import Challenge, Standing, TabletopDuels
from gm_companion.games.stunts.words import next_roll_data, next_roll_words, wound_summary
from gm_companion.rules.house import HouseRules
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.stunts import dice as real_dice
from gm_companion.rules.stunts.conflict import Conflict, Duel, closed, modifier, rolled
from gm_companion.rules.stunts.sheet import Trait
from gm_companion.rules.text import plain


class StuntsDuels(TabletopDuels[Conflict]):
    kind = Conflict
    record = Duel
    dice = "total"
    terms_taken = ("on", "social")
    instead_of_groups = "A band of mooks is one combatant: add Guards stunts mooks=6"

    def terms(self, duel: Conflict) -> str:
        contest = _contest(duel.duel)
        return f"socially, {contest}" if duel.duel.social else contest

    def brief_terms(self, duel: Conflict) -> str:
        return "social" if duel.duel.social else ""

    def data(self, present: Present, duel: Conflict) -> dict[str, Any]:
        record = duel.duel
        modifiers = [modifier(duel, side) for side in (0, 1)]
        return {
            "round": record.rounds,
            "modifiers": [each.total for each in modifiers],
            "itemised": [str(each) for each in modifiers],
            "margin": record.margin,
            "trait": record.contested,
            "traits": [record.trait_of(who) for who in record.sides],
            "social": record.social,
            "terrain": {trait.name: trait.level for trait in record.terrain},
            "spent": [[each.trait for each in record.stunts if each.who == who] for who in record.sides],
            "log": self.log(record),
        }

    def public_standing(self, present: Present, duel: Conflict, who: str) -> Standing:
        return Standing(present.status(who), wound_summary(duel, who))

    def public_terms(self, duel: Conflict, is_secret: Callable[[str], bool]) -> str:
        if any(is_secret(duel.duel.trait_of(who)) for who in duel.duel.sides):
            return ""
        return _contest(duel.duel)

    def lead(self, duel: Conflict) -> int:
        return duel.duel.margin

    def modifier_words(self, table: Conflict, side: int) -> str:
        return str(modifier(table, side))

    def begun(self, duel_id: str, challenge: Challenge) -> tuple[Duel, list[str]]:
        first = challenge.first[0]
        second = challenge.second[0]
        if challenge.social:
            _require_unrouted(first)
            _require_unrouted(second)
        record = partial(Duel, duel_id, (first.id, second.id), social=challenge.social)
        if not challenge.against:
            return record(challenge.choose_trait(challenge.trait, _own_traits(first, second))), []
        contested = challenge.choose_trait(challenge.trait, _own_traits(first))
        against = challenge.choose_trait(challenge.against, _own_traits(second))
        if plain(against) == plain(contested):
            return record(contested), []
        return record(contested, against=against), []

    def rolled(
        self, table: Conflict, typed: real_dice.Roll | None, chance: Callable[[], Random]
    ) -> tuple[Conflict, str]:
        table = table.with_duel(round_lines=(*table.duel.round_lines, len(table.duel.log)))
        return rolled(table, typed or real_dice.rolled(table.scale, chance()))

    def logged(self, table: Conflict, text: str) -> Duel:
        return replace(table.duel, log=(*table.duel.log, text))

    def log(self, record: Duel) -> list[str]:
        return list(record.log)

    def closed(self, table: Conflict, winner: str | None) -> Conflict:
        return closed(table, winner)

    def winner_without(self, table: Conflict, who: str) -> str:
        return table.foe(who)

    def odds(self, table: Conflict) -> tuple[str, dict[str, Any]]:
        return next_roll_words(table), next_roll_data(table)

    def rule_of_round(self, record: Duel, rules: HouseRules) -> str:
        rule = "The higher total wins the round, and the margin says how badly the loser is hurt."
        if record.against:
            return f"The first side has {record.contested}, and the second {record.against}. {rule}"
        return rule


def _contest(record: Duel) -> str:
    if record.against:
        return f"on {record.contested} against {record.against}"
    return f"on {record.contested}"


def _own_traits(*people: Stunter) -> list[Trait]:
    """Not their items'. A name that both have comes once."""
    by_name = {plain(trait.name): trait for person in people for trait in person.sheet.traits if not trait.item}
    return list(by_name.values())


def _require_unrouted(person: Stunter) -> None:
    for number, wound in enumerate(person.sheet.wounds, 1):
        if wound.out and wound.social:
            rally = Offer(f"Heal {person.name} of the rout", f"mend {person.number} wound={number}")
            raise Refusal(f"{person.name} is routed, and can't start a social conflict until healed.", rally)
