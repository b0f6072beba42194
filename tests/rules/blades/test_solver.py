from collections import Counter
from functools import cache
from itertools import product

import pytest

from gm_companion.rules.blades import solver
from gm_companion.rules.blades.position import Odds, Position, Standing
from gm_companion.rules.blades.solver import solve

FRESH = (0, 0, 0, 0, 0)
SCRATCHED = (3, 0, 0, 0, 0)
SWINGS = {swing: ways / 3**8 for swing, ways in Counter(map(sum, product((-1, 0, 1), repeat=8))).items()}


def side(modifier=0, protection=0, boxes=FRESH, can_strike=True):
    return Standing(modifier, protection, boxes, can_strike)


def duel(first, second, **rest):
    return Position((first, second), **rest)


def by_iteration(position, best):
    """The first side's chance after keeping and after striking, by sweeping over the rules until nothing changes.

    It shares nothing with the solver, and unlike the solver it may choose a strike that does no damage.
    """
    first, second = position.sides
    bonuses = range(-14 - first.protection if second.can_strike else -70, 15 + second.protection)

    def penalty(boxes):
        penalties = [-1] * boxes[1] + [-2] * boxes[2]
        return sum(penalties) if position.penalties_add else min(penalties, default=0)

    def wounded(boxes, damage):
        level = min((damage - 1) // 2, 3)
        while level < 3 and boxes[level] >= position.capacity[level]:
            level += 1
        return tuple(ticked + (index == level) for index, ticked in enumerate(boxes))

    def strike(ours, theirs, bonus):
        """None if it would do nothing."""
        if bonus - 2 > second.protection:
            theirs = wounded(theirs, bonus - 2 - second.protection)
            return 1 if theirs[3] else stage(ours, theirs)[0]
        if second.can_strike and -bonus - 2 > first.protection:
            ours = wounded(ours, -bonus - 2 - first.protection)
            return 0 if ours[3] else stage(ours, theirs)[0]
        return None

    def keep(ours, theirs, bonus, chances):
        lead = bonus + first.modifier + penalty(ours) - second.modifier - penalty(theirs)
        tie = bonus if position.tie_keeps else 0
        return sum(share * chances.get(lead + swing or tie, lead + swing > 0) for swing, share in SWINGS.items())

    @cache
    def stage(ours, theirs):
        strikes = {bonus: strike(ours, theirs, bonus) for bonus in bonuses}
        chances, change = dict.fromkeys(bonuses, 0.5), 1
        while change > 1e-12:
            change = 0
            for bonus, struck in strikes.items():
                chance = keep(ours, theirs, bonus, chances)
                if best and (bonus >= 3 or (bonus <= -3 and second.can_strike)):
                    chance = (max if bonus > 0 else min)(chance, chances[0] if struck is None else struck)
                elif struck is not None:
                    chance = struck
                change, chances[bonus] = max(change, abs(chance - chances[bonus])), chance
        return chances

    now = first.boxes, second.boxes
    return stage(*now)[position.bonus], keep(*now, position.bonus, stage(*now)), strike(*now, position.bonus)


@pytest.mark.parametrize(
    ("first", "second", "win", "plain"), [(1, 1, 0.5, 0.5), (1, 0, 0.943127, 0.956104), (0, 2, 0.001126, 0.000456)]
)
def test_fresh_duels(first, second, win, plain):
    odds = solve(duel(side(first), side(second)))
    assert odds == pytest.approx(Odds(win, plain, 1 - win, None, None, None), abs=1e-6)


def test_agrees_with_the_exact_fraction_from_icepool():
    odds = solve(duel(side(1, boxes=SCRATCHED), side(0, boxes=SCRATCHED)))
    assert odds.plain == pytest.approx(0.894765239755, abs=1e-12)


@pytest.mark.parametrize(("bonus", "advice", "chance"), [(4, "keep", 0.800290), (5, "strike", 0.942654)])
def test_either_side_keeps_four_and_strikes_with_five(bonus, advice, chance):
    ours, theirs = (solve(duel(side(), side(), bonus=sign * bonus)) for sign in (1, -1))
    assert (ours.advice, ours.win) == (advice, pytest.approx(chance, abs=1e-6))
    assert (theirs.advice, theirs.lose) == (advice, pytest.approx(chance, abs=1e-6))


@pytest.mark.parametrize(
    "position",
    [
        duel(side(1, boxes=(2, 0, 0, 0, 0)), side(boxes=SCRATCHED), bonus=-3),
        duel(side(-1, 2, SCRATCHED), side(0, 1, (3, 1, 0, 0, 0)), bonus=6),
        duel(side(-2, 9, (3, 1, 0, 0, 0)), side(-1, 7, (3, 0, 1, 0, 0)), bonus=12),
        duel(side(1, boxes=SCRATCHED), side(boxes=SCRATCHED), bonus=-4, penalties_add=True),
        duel(side(1, boxes=SCRATCHED), side(0, 2, SCRATCHED), bonus=3, tie_keeps=True),
        duel(side(), side(1), bonus=5, capacity=(1, 1, 1, 1, 1)),
        duel(
            side(3, 0, (6, 4, 1, 0, 0)),
            side(2, 1, (6, 5, 0, 0, 0)),
            bonus=-5,
            capacity=(6, 6, 1, 6, 6),
            penalties_add=True,
            tie_keeps=True,
        ),
        duel(side(2, 0, (5, 3, 0, 0, 0)), side(boxes=SCRATCHED), bonus=4, penalties_add=True),
        duel(side(), side(3, 1, SCRATCHED, can_strike=False), bonus=7),
        duel(side(15), side(0, 0, SCRATCHED), bonus=-8),
    ],
    ids=[
        "plain rules",
        "armour",
        "heavy armour",
        "penalties add",
        "a tie keeps",
        "few boxes",
        "every house rule",
        "more ticks than boxes",
        "an acrobat",
        "lopsided",
    ],
)
def test_agrees_with_plain_iteration(position):
    odds = solve(position)
    win, if_keep, if_strike = by_iteration(position, best=True)
    assert (odds.win, odds.if_keep) == pytest.approx((win, if_keep), abs=1e-9)
    assert odds.plain == pytest.approx(by_iteration(position, best=False)[0], abs=1e-9)
    if if_strike is not None:
        assert odds.if_strike == pytest.approx(if_strike, abs=1e-9)
    assert odds.win == (odds.if_strike if odds.advice == "strike" else odds.if_keep)


@pytest.mark.parametrize("limit", ["_HASTY_PASSES", "_FEW_STAGES"])
def test_the_methods_kept_for_hard_duels_find_the_same_play(monkeypatch, limit):
    position = duel(side(1, 2), side(), bonus=5)
    expected = solve(position)
    solver.forget()
    monkeypatch.setattr(solver, limit, 0)
    assert solve(position) == pytest.approx(expected, abs=1e-10)


def test_earlier_positions_leave_no_trace_in_the_answer():
    positions = [duel(side(1, boxes=boxes), side(boxes=boxes)) for boxes in ((1, 1, 0, 0, 0), FRESH)]
    positions += [positions[-1]._replace(**rule) for rule in ({"tie_keeps": True}, {"penalties_add": True})]
    solver.forget()
    for position, odds in [(position, solve(position)) for position in positions]:
        solver.forget()
        assert solve(position) == pytest.approx(odds, abs=1e-12)


def test_a_strike_that_armour_would_stop_only_loses_the_bonus():
    odds = solve(duel(side(0, 4), side(0, 4), bonus=6))
    assert (odds.advice, odds.if_strike) == ("keep", pytest.approx(0.5))


def test_an_enormous_bonus_decides_it_against_any_skill():
    odds = solve(duel(side(15, 9), side(0, 9), bonus=-(10**6)))
    assert (odds.advice, odds.win, odds.lose) == ("strike", 0, 1)


def test_an_acrobat_who_is_no_better_is_caught_in_the_end():
    odds = solve(duel(side(can_strike=False), side(), bonus=500))
    assert (odds.win, odds.plain, odds.lose, odds.advice) == (0, 0, pytest.approx(1), "keep")


def test_a_better_acrobat_may_never_be_caught():
    acrobat, swordsman = side(1, can_strike=False), side()
    odds = solve(duel(acrobat, swordsman))
    assert odds.win == 0
    assert 0 < odds.lose < 0.5
    assert solve(duel(swordsman, acrobat))[:3:2] == (odds.lose, 0)
    assert solve(duel(acrobat, swordsman, bonus=500)).lose == pytest.approx(0)


def test_two_acrobats_never_finish():
    assert solve(duel(side(3, can_strike=False), side(can_strike=False))) == Odds(0, 0, 0, None, None, None)


@pytest.mark.parametrize("out", [(0, 0, 0, 1, 0), (0, 0, 0, 0, 1)])
def test_a_duel_that_is_over(out):
    assert solve(duel(side(), side(9, boxes=out), bonus=-9)) == Odds(1, 1, 0, None, None, None)
    assert solve(duel(side(9, boxes=out), side())) == Odds(0, 0, 1, None, None, None)
    assert solve(duel(side(boxes=out), side(boxes=out))) == Odds(0, 0, 0, None, None, None)


def test_the_longest_wound_track_is_fair_to_equals():
    odds = solve(duel(side(), side(), capacity=(6,) * 5, penalties_add=True, tie_keeps=True))
    assert odds[:3] == pytest.approx((0.5, 0.5, 0.5), abs=1e-9)


def test_answers_are_plain_floats_that_unpickle_without_numpy():
    assert {type(field) for field in solve(duel(side(), side(), bonus=4))} == {float, str}
