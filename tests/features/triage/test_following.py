"""Battles in which reports come late, medics dawdle and the referee changes their mind, with a plan at every turn."""

from random import Random

import pytest

from gm_companion.rules.lace.passing import passed
from gm_companion.rules.triage.planner import planned
from tests.features.triage.battles import battle, begun, carried_out
from tests.features.triage.test_large import KINDS


def merit(scene, plan):
    """Players' characters, NPCs, Drive, and the least that any step has to spare."""
    saved = set(plan.saved)
    spare = min((step.latest - step.start for step in plan.steps), default=0)
    return len(saved - scene.npcs), len(saved & scene.npcs), -plan.drive, spare


def followed(seed, kind):
    """Each scene in turn, with the plan that follows on from the one before."""
    dice = Random(seed)
    scene = battle(seed, dice.randint(3, 7), dice.randint(2, 3), **kind)
    cast = {who.id: who for who in scene.people}
    casualties = [who for who in cast if who.startswith("p")]
    scene = scene._replace(npcs=frozenset(dice.sample(casualties, 2)))
    unreported = casualties[2:]
    plan = None
    for _ in range(7):
        known = [who for who in cast.values() if who.id not in unreported and not who.due]
        first = dice.choice(casualties) if dice.random() < 0.15 else None
        scene = scene._replace(people=tuple(known), first=first)
        plan = planned(scene, plan)
        yield scene, plan
        for step in plan.steps:
            if step.start == scene.now and dice.random() < 0.5:
                cast = begun(cast, step)
        unreported = unreported[dice.randint(0, 2) :]
        scene = scene._replace(now=scene.now + dice.choice((0, 5, 20, 45)) * 1000)
        cast = {who: passed(each, scene.now, last_instant_open=True) for who, each in cast.items()}


@pytest.mark.parametrize("kind", KINDS)
def test_the_followed_plan_is_never_less_safe_than_a_fresh_one(kind):
    steadied = 0
    for seed in range(25):
        for scene, plan in followed(seed, kind):
            assert carried_out(scene, plan) == set(plan.saved), seed
            if not plan.first:
                fresh = planned(scene)
                assert merit(scene, plan) >= merit(scene, fresh), seed
                steadied += plan.steps != fresh.steps
    assert steadied >= 5  # It isn't simply the fresh plan.
