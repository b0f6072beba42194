"""Rapier duels, as the facts leave them."""

from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.rapier import duel_facts
from gm_companion.campaign.records import order
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.wounds import Blow


class DuelView(NamedTuple):
    id: str
    fighters: tuple[str, str]
    first_blood: bool
    over: bool
    winner: str | None


def duel_of(present: Present, fighter: str | None) -> DuelView | None:
    """The duel that they are in, or fought last."""
    if not fighter or fighter not in present.campaign.characters:
        return None
    bout = present.condition(fighter).bout
    if not bout:
        return None
    second = bout.foe if bout.first == fighter else fighter
    return DuelView(bout.id, (bout.first, second), bout.first_blood, bout.over, bout.winner)


def running_duels(present: Present) -> list[DuelView]:
    found = (duel_of(present, character.id) for character in present.campaign.cast)
    return list({duel.id: duel for duel in found if duel and not duel.over}.values())


def duel_log(present: Present, duel: DuelView) -> list[str]:
    campaign = present.campaign
    start = order(campaign.facts[duel.id]) if duel.id in campaign.facts else campaign.horizon
    lines = []
    for fact in duel_facts(campaign, duel.fighters, start):
        name = campaign.name_of(fact.who)
        time = present.moment.watch(fact.at, seconds=True)
        if isinstance(fact, facts.Touch):
            deed = {"parried": "parries", "dodged": "dodges", "landed": "takes"}[fact.result]
            lines.append(f"{time}  {name} {deed} a {Blow(fact.grade)}")
        elif isinstance(fact, facts.Desperate):
            lines.append(f"{time}  {name} tries Desperate Measures")
    return lines
