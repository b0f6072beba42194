"""Solving a duel from nothing, and the same duel in icepool."""

import time
from collections.abc import Iterator
from statistics import median

from gm_companion.campaign.records import Person
from gm_companion.features.encounters.odds import MOST_FIGHTERS, Match, odds_of
from gm_companion.rules.blades import solver
from gm_companion.rules.blades.position import Position, Standing
from gm_companion.rules.blades.sheet import Sheet
from gm_companion.rules.house import HouseRules
from tests.benchmarks.figure import Figure

REPEATS = 15
FRESH, SCRATCHED = (0, 0, 0, 0, 0), (3, 0, 0, 0, 0)


def figures() -> Iterator[Figure]:
    yield Figure("Odds of a fresh duel, Good against Fair", _solving(_good_against_fair(FRESH)), "ms", 50)
    yield Figure("Odds of a fresh duel, both in the heaviest armour", _solving(_good_against_fair(FRESH, 9)), "ms")
    longest = _good_against_fair(FRESH)._replace(capacity=(6,) * 5, penalties_add=True)
    yield Figure("Odds of a fresh duel, six boxes at every level", _solving(longest, repeats=1), "ms")
    yield Figure("Odds of an encounter, 3 against 5, in the worker", _encounter(3, 5), "ms")
    half = MOST_FIGHTERS // 2
    yield Figure(f"Odds of an encounter, {half} against {half}, in the worker", _encounter(half, half), "ms")
    position = _good_against_fair(SCRATCHED)
    chance, took = _icepool()
    if abs(chance - solver.solve(position).plain) > 1e-12:
        raise RuntimeError(f"icepool gives {chance}, and the solver {solver.solve(position).plain}")
    yield Figure("Odds with the Scratch boxes full (baseline: icepool)", _solving(position), "ms", took / 100, took)


def _encounter(heroes: int, foes: int) -> float:
    party = [Person(f"hero-{n}", f"Hero {n}", n, Sheet(skill="good")) for n in range(heroes)]
    thugs = [Person(f"thug-{n}", f"Thug {n}", n, Sheet()) for n in range(foes)]
    start = time.perf_counter()
    odds_of([Match("blades", party, thugs, HouseRules())])
    return (time.perf_counter() - start) * 1000


def _good_against_fair(boxes: tuple[int, ...], protection: int = 0) -> Position:
    return Position((Standing(1, protection, boxes), Standing(0, protection, boxes)))


def _solving(position: Position, repeats: int = REPEATS) -> float:
    samples = []
    for _ in range(repeats):
        solver.forget()
        start = time.perf_counter()
        solver.solve(position)
        samples.append((time.perf_counter() - start) * 1000)
    return median(samples)


def _icepool() -> tuple[float, float]:
    """The chance that Good wins, and the time taken. It finds only the plain play, where the solver finds both."""
    import icepool

    def penalty(wounds: int) -> int:
        return -2 if wounds & 2 else -(wounds & 1)

    def wounded(wounds: int, damage: int) -> int:
        """Bit 1 is Hurt, 2 is Very Hurt and 4 is out."""
        return wounds | next(box for box, most in ((1, 4), (2, 6), (4, damage)) if damage <= most and not wounds & box)

    def exchange(ours: int, theirs: int, bonus: int, swing: int) -> tuple[int, int, int]:
        if 4 in (ours, theirs):
            return ours, theirs, bonus
        bonus += 1 + penalty(ours) - penalty(theirs) + swing
        if bonus >= 3:
            theirs, bonus = wounded(theirs, bonus - 2), 0
        elif bonus <= -3:
            ours, bonus = wounded(ours, -bonus - 2), 0
        return (0, 4, 0) if theirs & 4 else (4, 0, 0) if ours & 4 else (ours, theirs, bonus)

    start = time.perf_counter()
    swings = 8 @ icepool.Die([-1, 0, 1])
    ends = icepool.Die([(0, 0, 0)]).map(lambda state, swing: exchange(*state, swing), swings, star=False, repeat="inf")
    return float(ends.probability((0, 4, 0))), (time.perf_counter() - start) * 1000
