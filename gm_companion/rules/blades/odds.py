"""From a fight to its odds: solved for one against one, simulated for groups."""

import sys
from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple

from gm_companion.rules.blades.dice import DIFFERENCES
from gm_companion.rules.blades.duel import Fight, side_ahead
from gm_companion.rules.blades.position import Odds, Position, Standing
from gm_companion.rules.blades.rounds import deals_damage, modifier
from gm_companion.rules.blades.sheet import ARMOURS, LEVELS, WOUND_LEVELS, Armour, Level
from gm_companion.rules.blades.stages import Stage, bare
from gm_companion.rules.blades.wounds import penalty, protection
from gm_companion.rules.house import HouseRules

SIMULATED_DUELS = 2000
WHAT_IF_DUELS = 200  # For each point of the chart.
LONGEST_SIMULATED = 500  # Rounds. A fight that lasts longer is won by neither side.
_OUT = Standing(0, 0, boxes=(0, 0, 0, 1, 0))
_PACKED_SIDE = 3 + len(WOUND_LEVELS)  # How many numbers the log keeps for each.
_LEAST_CHANCE = sys.float_info.epsilon
_ROLLS = list(DIFFERENCES)
_CUMULATIVE = list(accumulate(DIFFERENCES.values()))[:-1]


class Estimate(NamedTuple):
    win: float
    lose: float
    error: float  # Half the width of the 95% interval on `win`.
    duels: int


def is_single(fight: Fight) -> bool:
    """It is one against one."""
    return all(len(fight.still_in(side)) <= 1 for side in (0, 1))


def position(fight: Fight) -> Position:
    level = bare(fight)
    sides = _standing(level, 0), _standing(level, 1)
    return _under(fight.rules, sides, fight.duel.bonus)._replace(acrobatic=fight.duel.acrobatic)


def _standing(fight: Fight, side: int) -> Standing:
    standing = fight.standing(side)
    if not standing:
        return _OUT
    sheet = fight.sheets[standing[0]]
    unhurt = modifier(fight, side).total - penalty(sheet, fight.rules).points
    return Standing(unhurt, protection(sheet, fight.rules), sheet.boxes, deals_damage(fight, side))


def _under(rules: HouseRules, sides: tuple[Standing, Standing], bonus: int) -> Position:
    return Position(sides, bonus, rules.boxes, rules.wound_penalty == "all", rules.tie == "keeps")


def packed(fight: Fight) -> tuple[int, ...]:
    """The position as the log keeps it; nothing for a group fight."""
    if not is_single(fight):
        return ()
    numbers = [fight.duel.bonus]
    for side in position(fight).sides:
        numbers += [side.modifier, side.protection, int(side.can_strike), *side.boxes]
    return tuple(numbers)


def _unpacked(numbers: Sequence[int], rules: HouseRules) -> Position:
    bonus, *sides = numbers
    first = _unpacked_side(*sides[:_PACKED_SIDE])
    second = _unpacked_side(*sides[_PACKED_SIDE:])
    return _under(rules, (first, second), bonus)


def _unpacked_side(unhurt: int, stops: int, can_strike: int, *boxes: int) -> Standing:
    return Standing(unhurt, stops, boxes, bool(can_strike))


def solved(at: Position) -> Odds:
    from gm_companion.rules.blades.solver import solve  # It brings in numpy, which nothing else needs.

    return solve(at)


def odds(fight: Fight) -> Odds | Estimate:
    if not is_single(fight):
        return simulated(fight, SIMULATED_DUELS)
    found = solved(position(fight))
    if fight.over:
        return found
    return _with_certainties(fight, found)


def _with_certainties(fight: Fight, found: Odds) -> Odds:
    """The same odds, at exactly 0 or 1 only where the rules make them so.

    The solver can't tell: its rounding error is greater than the chance of a long enough shot.
    """
    stage = Stage.of(fight)
    bonus = fight.duel.bonus

    def sure_if_kept(side: int) -> bool:
        return stage.is_sure_after_a_roll(side, bonus)

    def sure_if_struck(side: int) -> bool:
        return (stage.struck_with(bonus) or stage).is_sure_for(side, 0)

    def sure(side: int) -> bool:
        if fight.duel.acrobatic:
            return sure_if_kept(side)
        return stage.is_sure_for(side, bonus)

    def settled(chance: float, side: int, is_sure: Callable[[int], bool]) -> float:
        if is_sure(side):
            return 1.0
        if is_sure(1 - side) or not deals_damage(fight, side):
            return 0.0
        return min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)

    found = found._replace(win=settled(found.win, 0, sure), lose=settled(found.lose, 1, sure))
    if found.if_strike is None or found.if_keep is None:
        return found
    return found._replace(
        if_strike=settled(found.if_strike, 0, sure_if_struck), if_keep=settled(found.if_keep, 0, sure_if_kept)
    )


def course(fight: Fight) -> list[float]:
    """The first side's chance at each point of the log when it was one against one."""
    points = [beat.position for beat in fight.duel.log if len(beat.position) == 1 + 2 * _PACKED_SIDE]
    return [solved(_unpacked(point, fight.rules)).win for point in points]


def what_if(fight: Fight) -> dict[str, list[float]]:
    """The first side's chance from a level start, by the armour and then the skill of all on the second."""
    return {armour: [_chance_against(fight, armour, skill) for skill in LEVELS] for armour in ARMOURS}


def _chance_against(fight: Fight, armour: Armour, skill: Level) -> float:
    changed = bare(fight)
    for who in fight.standing(1):
        changed = changed.with_sheet(who, skill=skill, brawling=skill, armour=armour)
    if is_single(changed):
        return solved(position(changed)).win
    return simulated(changed, WHAT_IF_DUELS).win


def simulated(fight: Fight, duels: int) -> Estimate:
    """Both sides strike whenever damage gets through, at whoever it hurts most. Seeded, so the figure holds still."""
    chance = Random(0)
    start = Stage.of(fight)
    winners = [_played_out(start, fight.duel.bonus, fight.duel.acrobatic, chance) for _ in range(duels)]
    wins = winners.count(0)
    adjusted = (wins + 2) / (duels + 4)  # Agresti and Coull's, which stays honest near 0 and 1.
    error = 1.96 * sqrt(adjusted * (1 - adjusted) / (duels + 4))
    return Estimate(wins / duels, winners.count(1) / duels, error, duels)


def _played_out(stage: Stage, bonus: int, acrobatic: bool, chance: Random) -> int | None:
    """The side that wins one simulated duel. `acrobatic`: the bonus that it starts with deals no damage."""
    tie_keeps = stage.fight.rules.tie == "keeps"
    for _ in range(LONGEST_SIMULATED):
        after = stage.struck_with(bonus)
        if after and not acrobatic:
            if after.over:
                return side_ahead(bonus)
            stage = after
            bonus = 0
        margin = stage.lead + bonus + _ROLLS[bisect(_CUMULATIVE, chance.random())]
        if margin or not tie_keeps:
            bonus = margin
            acrobatic = False
    return None
