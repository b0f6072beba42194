"""The triage plan, advice and all, on seeded random battles."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from gm_companion.features.triage.brief import brief_of
from gm_companion.rules.triage.planner import planned
from gm_companion.rules.triage.situation import Situation
from tests.benchmarks.figure import Figure, percentile
from tests.features.triage.battles import battle, carried_out, nearest_deadline_first, spread_out
from tests.play import Play

# Twelve casualties as they were called in, of whom six are dying and one is past help.
CALLS = """
5ra -120s; 2b -390s; 2b 2la -390s 1rl -330s; 3b 3ll 1ra -330s; 4b -270s; 1la -270s; 3b 3b -270s; 4la 3b -210s;
5b -210s; 2rl -210s; 1b 1b -210s; 3b 2ra -150s
"""


def figures() -> Iterator[Figure]:
    called_in = _called_in()
    yield Figure(
        "Plan, 12 casualties as called in, 2 medics", median(_timed(called_in)[0] for _ in range(9)), "ms", 100
    )
    yield from _small("12 dying, 2 medics", [battle(seed, 12, 2) for seed in range(200)], 100)
    yield from _small("the same, 20 s walks", [battle(seed, 12, 2, walk=20) for seed in range(50)])
    yield from _small("the same, one medic dying", [battle(seed, 12, 2, fallen=1) for seed in range(50)])
    yield from _small("6 dying, 2 medics, 3 scenes", [spread_out(battle(seed, 6, 2), seed, 3) for seed in range(50)])
    situations = [battle(seed, 60, 8, walk=20 * (seed % 2), fallen=seed % 3) for seed in range(12)]
    took, plans = zip(*map(_timed, situations), strict=True)
    lost = [len(plan.losses) for plan in plans]
    plainly = [60 - nearest_deadline_first(situation) for situation in situations]
    yield Figure("Plan, 60 dying, 8 medics, slowest of 12", max(took), "ms", 1000)
    yield Figure("Lost in all 12 (baseline: nearest deadline first)", sum(lost), "", sum(plainly), sum(plainly))
    yield Figure("Battles where the baseline saves more", sum(a > b for a, b in zip(lost, plainly, strict=True)), "", 0)


def _small(name: str, situations: list[Situation], target: float | None = None) -> Iterator[Figure]:
    took, plans = zip(*map(_timed, situations), strict=True)
    yield Figure(f"Plan, {name}, median of {len(situations)}", median(took), "ms", target)
    yield Figure(f"Plan, {name}, 95th percentile", percentile(took, 95), "ms", target)
    yield Figure(f"Plan, {name}, slowest", max(took), "ms", target)
    yield Figure(f"Plan, {name}, not proved the best", sum(not plan.exact for plan in plans), "", target and 0)


def _timed(situation):
    start = time.process_time()
    plan = planned(situation)
    took = (time.process_time() - start) * 1000
    if carried_out(situation, plan) != set(plan.saved):
        raise RuntimeError("A plan didn't save whom it promised.")
    return took, plan


def _called_in() -> Situation:
    with tempfile.TemporaryDirectory() as folder, Play(Path(folder)) as play:
        play.do("add Casualty x12", "add Anna drive=3", "add Bruno drive=2", 'learn Anna,Bruno "Bind Wounds" 3m')
        play.do("learn Anna Cauterise 30s", *(f"hit {n} {call.strip()}" for n, call in enumerate(CALLS.split(";"), 1)))
        return brief_of(play.session.present()).situation
