"""From a fight to its odds: solved for one against one, simulated for groups."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple

from gm_companion.rules.blades import attacks, tables
from gm_companion.rules.blades.dice import DIFFERENCES
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.position import Odds, Position, Standing
from gm_companion.rules.blades.rounds import deals_damage, modifier
from gm_companion.rules.blades.sheet import ARMOURS, LEVELS, WOUND_LEVELS
from gm_companion.rules.blades.wounds import penalty, protection, wounded
from gm_companion.rules.house import HouseRules

SIMULATED_DUELS = 2000
LONGEST_SIMULATED = 500  # Rounds. A fight that lasts longer is won by neither side.
_OUT = (0, 0, 0, 1, 0)


class Estimate(NamedTuple):
    win: float
    lose: float
    error: float  # Half the width of the 95% interval on `win`.
    duels: int


def _plain(fight: Fight) -> Fight:
    """The odds leave out stances, and count the bonus apart."""
    return fight.with_side(0, stance="normal").with_side(1, stance="normal").with_duel(bonus=0, acrobatic=False)


def is_single(fight: Fight) -> bool:
    return all(len(fight.still_in(side)) <= 1 for side in (0, 1))


def position(fight: Fight) -> Position:
    plain = _plain(fight)

    def standing(side: int) -> Standing:
        if not (members := fight.still_in(side)):
            return Standing(0, 0, _OUT)
        sheet = fight.sheets[members[0].who]
        unhurt = modifier(plain, side).total - penalty(sheet, fight.rules).points
        return Standing(unhurt, protection(sheet, fight.rules), sheet.boxes, deals_damage(fight, side))

    return _under(fight.rules, (standing(0), standing(1)), fight.duel.bonus)


def _under(rules: HouseRules, sides: tuple[Standing, Standing], bonus: int) -> Position:
    return Position(sides, bonus, rules.boxes, rules.wound_penalty == "all", rules.tie == "keeps")


def packed(fight: Fight) -> tuple[int, ...]:
    """The position as the log keeps it; nothing for a group fight."""
    if not is_single(fight):
        return ()
    at = position(fight)
    return (at.bonus, *(n for s in at.sides for n in (s.modifier, s.protection, int(s.can_strike), *s.boxes)))


def _unpacked(numbers: Sequence[int], rules: HouseRules) -> Position:
    first, second = (Standing(part[0], part[1], tuple(part[3:]), bool(part[2])) for part in (numbers[1:9], numbers[9:]))
    return _under(rules, (first, second), numbers[0])


def solved(at: Position) -> Odds:
    from gm_companion.rules.blades.solver import solve  # It brings in numpy.

    return solve(at)


def odds(fight: Fight) -> Odds | Estimate:
    if not is_single(fight):
        return simulated(fight, SIMULATED_DUELS)
    exact = solved(position(fight))
    return exact._replace(advice=None, if_strike=None, if_keep=None) if fight.duel.acrobatic else exact


def course(fight: Fight) -> list[float]:
    """The first side's chance at each point of the log when it was one against one."""
    return [solved(_unpacked(beat.position, fight.rules)).win for beat in fight.duel.log if len(beat.position) == 17]


def what_if(fight: Fight) -> dict[str, list[float]]:
    """The first side's chance from a level start, by the armour and then the skill of all on the second."""

    def chances(armour: str) -> Iterator[float]:
        for skill in LEVELS:
            changed = _plain(fight)
            for member in fight.still_in(1):
                changed = changed.with_sheet(member.who, skill=skill, brawling=skill, armour=armour)
            yield solved(position(changed)).win if is_single(changed) else simulated(changed, SIMULATED_DUELS // 10).win

    return {armour: list(chances(armour)) for armour in ARMOURS}


def simulated(fight: Fight, duels: int) -> Estimate:
    """Both sides strike whenever damage gets through, at whoever it hurts most. Seeded, so the figure holds still."""
    chance, start = Random(0), _Stage(_plain(fight), {})
    winners = [_played_out(start, fight.duel.bonus, chance) for _ in range(duels)]
    wins = winners.count(0)
    adjusted = (wins + 2) / (duels + 4)  # Agresti and Coull's, which stays honest near 0 and 1.
    return Estimate(wins / duels, winners.count(1) / duels, 1.96 * sqrt(adjusted * (1 - adjusted) / (duels + 4)), duels)


_ROLLS, _CUMULATIVE = list(DIFFERENCES), list(accumulate(DIFFERENCES.values()))[:-1]
_WORSE = {level: rank for rank, level in enumerate([None, *WOUND_LEVELS])}


class _Stage:
    """A fight between two strikes. Its modifiers and strikes are worked out once, however many duels pass through."""

    def __init__(self, fight: Fight, known: dict[object, "_Stage"]) -> None:
        self.fight, self._known, self.over = fight, known, fight.over
        self.lead = modifier(fight, 0).total - modifier(fight, 1).total
        self._after: dict[int, _Stage | None] = {}

    def struck_with(self, bonus: int) -> "_Stage | None":
        """None if that bonus can do no harm."""
        if bonus not in self._after:
            self._after[bonus] = self._strike(bonus)
        return self._after[bonus]

    def _strike(self, bonus: int) -> "_Stage | None":
        fight, side, damage = self.fight, int(bonus < 0), abs(bonus) - tables.STRIKE_COST
        if damage < 1 or not deals_damage(fight, side):
            return None
        boxes = {member.who: attacks.blow(fight, member.who, damage)[1] for member in fight.still_in(1 - side)}
        target = max(boxes, key=lambda who: _WORSE[boxes[who]])
        if not boxes[target]:
            return None
        fight = fight.with_sheet(target, wounded(fight.sheets[target], boxes[target]))
        key = tuple(sheet.out or sheet.boxes for sheet in fight.sheets.values())
        return self._known.get(key) or self._known.setdefault(key, _Stage(fight, self._known))


def _played_out(stage: _Stage, bonus: int, chance: Random) -> int | None:
    tie_keeps = stage.fight.rules.tie == "keeps"
    for _ in range(LONGEST_SIMULATED):
        if after := stage.struck_with(bonus):
            if after.over:
                return int(bonus < 0)
            stage, bonus = after, 0
        bonus = stage.lead + bonus + _ROLLS[bisect(_CUMULATIVE, chance.random())] or bonus * tie_keeps
    return None
