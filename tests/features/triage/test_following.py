"""Battles in which reports come late, medics dawdle and the referee changes their mind, with a plan at every turn."""

from random import Random

import pytest

from gm_companion.rules.lace.passing import passed
from gm_companion.rules.triage.planner import planned
from tests.features.triage.battles import battle, begun, carried_out
from tests.features.triage.test_large import KINDS


def merit(situation, plan):
    """Players' characters, NPCs, Drive, and the least that any step has to spare."""
    saved = set(plan.saved)
    spare = min((step.latest - step.start for step in plan.steps), default=0)
    return len(saved - situation.npcs), len(saved & situation.npcs), -plan.drive, spare


def followed(seed, kind):
    """Each situation in turn, with the plan that follows on from the one before."""
    dice = Random(seed)
    situation = battle(seed, dice.randint(3, 7), dice.randint(2, 3), **kind)
    cast = {who.id: who for who in situation.people}
    casualties = [who for who in cast if who.startswith("p")]
    situation = situation._replace(npcs=frozenset(dice.sample(casualties, 2)))
    unreported = casualties[2:]
    plan = None
    for _ in range(7):
        known = [who for who in cast.values() if who.id not in unreported and not who.due]
        first = dice.choice(casualties) if dice.random() < 0.15 else None
        situation = situation._replace(people=tuple(known), first=first)
        plan = planned(situation, plan)
        yield situation, plan
        for step in plan.steps:
            if step.start == situation.now and dice.random() < 0.5:
                cast = begun(cast, step)
        unreported = unreported[dice.randint(0, 2) :]
        situation = situation._replace(now=situation.now + dice.choice((0, 5, 20, 45)) * 1000)
        cast = {who: passed(each, situation.now, last_instant_open=True) for who, each in cast.items()}


@pytest.mark.parametrize("kind", KINDS)
def test_the_followed_plan_is_never_less_safe_than_a_fresh_one(kind):
    steadied = 0
    for seed in range(25):
        for situation, plan in followed(seed, kind):
            assert carried_out(situation, plan) == set(plan.saved), seed
            if not plan.first:
                fresh = planned(situation)
                assert merit(situation, plan) >= merit(situation, fresh), seed
                steadied += plan.steps != fresh.steps
    assert steadied >= 5  # It isn't simply the fresh plan.
