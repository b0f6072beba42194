"""Battles too large for brute force."""

import pytest

from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.condition import unhurt
from gm_companion.rules.lace.facts import Hit
from gm_companion.rules.lace.injury import wounded
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.triage import search
from gm_companion.rules.triage.planner import planned
from tests.features.triage.battles import NOW, battle, carried_out, nearest_deadline_first, spread_out

KINDS = ({}, {"walk": 20}, {"fallen": 1}, {"treatment": "start", "pushes": 2}, {"death": "ten-minutes", "walk": 45})


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("casualties", "medics"), [(12, 2), (60, 8)])
def test_it_saves_whom_it_says_and_no_fewer_than_the_nearest_deadline_first(kind, casualties, medics, monkeypatch):
    monkeypatch.setattr(search, "LONG_LOOK", 20_000)
    situation = battle(4, casualties, medics, **kind)
    plan = planned(situation)
    assert carried_out(situation, plan) == set(plan.saved)
    assert len(plan.saved) >= nearest_deadline_first(situation)
    assert plan.exact or casualties > 12


def test_a_proof_that_runs_out_leaves_a_plan_that_says_so_and_is_always_the_same(monkeypatch):
    monkeypatch.setattr(search, "PROOF", 400_000)
    monkeypatch.setattr(search, "LONG_LOOK", 20_000)
    situation = battle(0, 20, 3)
    plan = planned(situation)
    assert not plan.exact
    assert carried_out(situation, plan) == set(plan.saved)
    assert planned(situation) == plan


def test_someone_with_hundreds_of_wounds_holds_nothing_up_and_is_not_given_up_for_lost():
    situation = battle(1, 3, 2)
    giant = unhurt("giant", "Giant", Sheet(hp=100), HouseRules(), NOW)
    for number in range(300):
        giant = wounded(giant, Hit(id=f"e{number + 100}", at=0, who="giant", grade=1))
    plan = planned(situation._replace(people=(*situation.people, giant)))
    assert plan.saved == planned(situation).saved
    assert (plan.losses[-1][:2], plan.exact) == (("giant", "unsure"), False)


def test_planning_again_a_moment_later_seldom_changes_anything():
    changed = 0
    for kind in KINDS:
        for seed in range(6):
            situation = battle(seed, 10, 2, **kind)
            plan = planned(situation)
            later = planned(
                situation._replace(now=min(situation.now + 5000, *(step.latest for step in plan.steps))), plan
            )
            assert later.saved == plan.saved
            changed += errands(later) != errands(plan)
    assert changed <= 3


def errands(plan):
    return [step[:5] for step in sorted(plan.steps, key=lambda step: step.medic)]


@pytest.mark.parametrize(("casualties", "medics", "scenes"), [(6, 2, 3), (10, 3, 4), (40, 6, 5)])
def test_over_several_scenes_it_saves_whom_it_says_leaves_time_for_every_walk_and_holds_steady(
    casualties, medics, scenes, monkeypatch
):
    monkeypatch.setattr(search, "LONG_LOOK", 20_000)
    monkeypatch.setattr(search, "ROUTING", 200_000)
    for seed in range(120 // casualties):
        situation = spread_out(
            battle(seed, casualties, medics, walk=20 * (seed % 2), fallen=seed % 3 // 2), seed, scenes
        )
        plan = planned(situation)
        assert carried_out(situation, plan) == set(plan.saved), seed
        last = {}
        for step in plan.steps:
            if before := last.get(step.medic):
                walk = situation.walk_between(situation.scenes[before.patient], situation.scenes[step.patient])
                assert step.start >= before.ends + walk * (before.patient != step.patient), seed
            else:
                assert step.start >= NOW + situation.journey(step.medic, step.patient), seed
            assert step.start <= step.latest, seed
            last[step.medic] = step
        if plan.exact:
            assert planned(situation, plan).steps == plan.steps, seed


def test_a_crowd_of_npcs_costs_no_players_character():
    situation = spread_out(battle(5, 24, 4, walk=20), 5, 3)
    npcs = frozenset(f"p{number}" for number in range(12, 24))
    alone = planned(situation._replace(people=tuple(who for who in situation.people if who.id not in npcs)))
    plan = planned(situation._replace(npcs=npcs))
    assert alone.exact
    assert len(set(plan.saved) - npcs) == len(alone.saved)
    assert carried_out(situation, plan) == set(plan.saved)
