"""The exact odds of a one-on-one duel.

Wounds only ever grow, so the duel is a stack of stages, one for each pair of wound tracks, solved from the most wounded
back. Within a stage the stored bonus is a random walk that either holder may stop by striking. For fixed choices that
is a small linear system, and improving the choices until neither side would change one gives the best play.

Every chance in this module is the first side's.
"""

from functools import lru_cache, reduce
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gm_companion.rules.blades.position import Odds, Position, Standing
from gm_companion.rules.blades.tables import STRIKE_COST, WOUND_TRACK

Chances = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

_PENALTIES = tuple(level.penalty for level in WOUND_TRACK if level.penalty is not None)
_LEVELS = len(_PENALTIES)  # Those at which a fighter is still in.
_FELLING_DAMAGE = WOUND_TRACK[_LEVELS].least_damage
_OUT = -1

# One side's 4dF less the other's is 8dF.
_SWINGS = np.arange(-8, 9)
_SWING_CHANCES = reduce(np.convolve, [np.ones(3)] * 8) / 3**8

# A bonus that can't be cashed in may grow for ever. Against a drift of 1, it comes back from here one time in 10**13.
_NO_RETURN = 80
# Choices closer than this are equal. It is well above rounding error, which could otherwise flip one for ever.
_NEGLIGIBLE = 1e-12
_HASTY_PASSES = 6
_FEW_STAGES = 64  # Up to here, looking for repeated systems costs more than it saves.


def solve(position: Position) -> Odds:
    """`win` and `lose` add up to 1, unless a side that can't strike may hold off the other for ever."""
    first, second = position.sides
    first_out = any(first.boxes[_LEVELS:])
    second_out = any(second.boxes[_LEVELS:])
    if first_out or second_out:
        return Odds(float(not first_out), float(not first_out), float(not second_out), None, None, None)
    if first.can_strike:
        return _solve_for_striker(position)
    hopeless = Odds(0.0, 0.0, 0.0, None, None, None)
    if _has_a_choice(position):
        hopeless = hopeless._replace(advice="keep", if_strike=0.0, if_keep=0.0)
    if not second.can_strike:
        return hopeless
    mirrored = _solve_for_striker(position._replace(sides=(second, first), bonus=-position.bonus))
    return hopeless._replace(lose=mirrored.win, advice=mirrored.advice)


def _has_a_choice(position: Position) -> bool:
    """The holder could strike with the bonus now."""
    return abs(position.bonus) > STRIKE_COST and not position.acrobatic


def forget() -> None:
    """Drop the work kept from earlier positions."""
    _duel.cache_clear()
    _track.cache_clear()


def _solve_for_striker(position: Position) -> Odds:
    """The first side can strike."""
    first, second = position.sides
    bonus = position.bonus
    own_protection = first.protection if second.can_strike else None
    duel = _duel(
        _lasting_modifier(first, position) - _lasting_modifier(second, position),
        own_protection,
        second.protection,
        _track(position.capacity[:_LEVELS], position.penalties_add),
        position.tie_keeps,
    )
    stage = duel.track.index(first.boxes), duel.track.index(second.boxes)
    if_strike, if_keep = duel.choices(stage, bonus, best=True)
    plain_strike, plain_keep = duel.choices(stage, bonus, best=False)
    holder, target = position.sides if bonus > 0 else (second, first)
    gets_through = abs(bonus) - STRIKE_COST > target.protection
    wounds = holder.can_strike and gets_through and not position.acrobatic
    gain = if_strike - if_keep if bonus > 0 else if_keep - if_strike
    strikes = wounds and gain >= -_NEGLIGIBLE  # With nothing to choose between them, get on with it.
    win = if_strike if strikes else if_keep
    plain = plain_strike if wounds else plain_keep
    lose = 1 - win if second.can_strike else 0.0
    if not _has_a_choice(position):
        return Odds(win, plain, lose, None, None, None)
    if strikes:
        return Odds(win, plain, lose, "strike", if_strike, if_keep)
    return Odds(win, plain, lose, "keep", if_strike, if_keep)


def _lasting_modifier(side: Standing, position: Position) -> int:
    """A house rule may have taken away boxes that were already ticked. Their penalties stay."""
    if not position.penalties_add:
        return side.modifier
    levels = zip(side.boxes, position.capacity, _PENALTIES, strict=False)
    return side.modifier + sum(max(0, ticked - room) * penalty for ticked, room, penalty in levels)


class _Track:
    """Every way that the boxes of a fighter who is still in can be ticked, numbered."""

    def __init__(self, capacity: tuple[int, ...], penalties_add: bool) -> None:
        self._capacity = capacity
        states = list(product(*(range(room + 1) for room in capacity)))
        self._numbers = {boxes: number for number, boxes in enumerate(states)}
        self.boxes = np.array(states)
        self.ticks = self.boxes.sum(axis=1)
        if penalties_add:
            self.penalty = self.boxes @ _PENALTIES
        else:
            self.penalty = np.where(self.boxes > 0, _PENALTIES, 0).min(axis=1)
        # For each state and each damage, the state that it leads to.
        damages = range(_FELLING_DAMAGE + 1)
        self.after = np.array([[self._after(boxes, damage) for damage in damages] for boxes in states])

    def index(self, boxes: tuple[int, ...]) -> int:
        return self._numbers[tuple(map(min, boxes, self._capacity))]

    def onward(self, index: int) -> Integers:
        """This state, and all that more wounds could make of it."""
        return np.flatnonzero((self.boxes >= self.boxes[index]).all(axis=1))

    def _after(self, boxes: tuple[int, ...], damage: int) -> int:
        if damage == 0:
            return self._numbers[boxes]
        for level, room in enumerate(self._capacity):
            if damage < WOUND_TRACK[level + 1].least_damage and boxes[level] < room:
                return self._numbers[(*boxes[:level], boxes[level] + 1, *boxes[level + 1 :])]
        return _OUT


class _Duel:
    """The stages of a duel, each solved when first needed. The first side can strike.

    `edge` is the difference of the modifiers before wounds. `own_protection` is None if the second side can't strike.
    """

    def __init__(self, edge: int, own_protection: int | None, protection: int, track: _Track, tie_keeps: bool) -> None:
        self.track = track
        self._edge = edge
        self._tie_keeps = tie_keeps
        self._mutual = own_protection is not None  # Both sides can strike.
        # A bonus that fells at a stroke ends the duel, so the walk stops at each end of this range.
        top = STRIKE_COST + protection + _FELLING_DAMAGE
        bottom = _NO_RETURN if own_protection is None else STRIKE_COST + own_protection + _FELLING_DAMAGE
        self._bonuses = np.arange(-bottom, top + 1)
        self._zero = bottom
        self._dealt = np.maximum(0, self._bonuses - (top - _FELLING_DAMAGE))
        self._taken = np.maximum(0, _FELLING_DAMAGE - bottom - self._bonuses) * self._mutual
        self._least_drift = edge + int(track.penalty.min())
        drifts = np.arange(self._least_drift, edge - track.penalty.min() + 1)
        self._steps = self._step(self._bonuses, drifts)
        # The chance in each stage with no bonus stored, by best and by plain play. The last row and column are _OUT.
        unsolved = np.full((len(track.boxes) + 1,) * 2, np.nan)
        unsolved[_OUT, :] = 0
        unsolved[:, _OUT] = 1
        self._even = {True: unsolved, False: unsolved.copy()}

    def choices(self, stage: tuple[int, int], bonus: int, best: bool) -> tuple[float, float]:
        """The chance if the holder strikes now, and if they keep the bonus for one more roll."""
        first = np.array(stage[:1])
        second = np.array(stage[1:])
        if np.isnan(self._even[best][stage]):
            self._solve_later(stage, best)
        chances = self._solve_stages(first, second, best)[0]
        self._even[best][stage] = chances[self._zero]
        column = self._zero + max(int(self._bonuses[0]), min(bonus, int(self._bonuses[-1])))
        if_strike = self._after_strikes(first, second, best)[0, column]
        if_keep = self._step(np.array([bonus]), self._drift(first, second))[0, 0] @ chances
        return min(1.0, max(0.0, float(if_strike))), min(1.0, max(0.0, float(if_keep)))

    def _drift(self, first: Integers, second: Integers) -> Integers:
        """For each stage, what a roll adds to the bonus on average."""
        drift: Integers = self._edge + self.track.penalty[first] - self.track.penalty[second]
        return drift

    def _step(self, bonuses: Integers, drifts: Integers) -> Chances:
        """For each drift and each of these bonuses, the chance that one roll leads to each bonus in the range."""
        margins = drifts[:, None, None] + bonuses[:, None] + _SWINGS
        if self._tie_keeps:
            margins = np.where(margins == 0, bonuses[:, None], margins)
        columns = self._zero + margins.clip(self._bonuses[0], self._bonuses[-1])
        steps = np.zeros((len(drifts), len(bonuses), len(self._bonuses)))
        layers, rows, swings = np.indices(margins.shape)
        np.add.at(steps, (layers, rows, columns), _SWING_CHANCES[swings])
        return steps

    def _solve_later(self, stage: tuple[int, int], best: bool) -> None:
        """Solve every stage that more wounds could lead to from this one."""
        even = self._even[best]
        own = self.track.onward(stage[0]) if self._mutual else np.array(stage[:1])
        first, second = np.meshgrid(own, self.track.onward(stage[1]))
        unsolved = np.isnan(even[first, second])
        first = first[unsolved]
        second = second[unsolved]
        # Each wound ticks one box, so stages with equally many ticks don't depend on each other.
        ticks = self.track.ticks[first] + self.track.ticks[second]
        for count in sorted(set(ticks.tolist()), reverse=True)[:-1]:  # The last is `stage` itself.
            batch = first[ticks == count], second[ticks == count]
            even[batch] = self._solve_stages(*batch, best)[:, self._zero]

    def _after_strikes(self, first: Integers, second: Integers, best: bool) -> Chances:
        """For each stage and bonus, the chance once the holder has struck."""
        after = self.track.after
        chances: Chances = self._even[best][after[first][:, self._taken], after[second][:, self._dealt]]
        return chances

    def _solve_stages(self, first: Integers, second: Integers, best: bool) -> Chances:
        """For each stage and bonus, the chance before the holder chooses. All later stages must be solved."""
        drift = self._drift(first, second)
        walks = drift - self._least_drift
        # A strike that does no damage only throws the bonus away, so it is never among the choices.
        holder = np.sign(self._dealt) - np.sign(self._taken)
        stopped = np.where(holder != 0, self._after_strikes(first, second, best), 0)
        # Best play seldom strikes for a mere Scratch, so starting from that guess saves a pass or two.
        least = WOUND_TRACK[1].least_damage if best else 1
        stops = np.tile(self._dealt + self._taken >= least, (len(first), 1))
        if not self._mutual:
            # A walk that doesn't drift away is sure to come back, again and again until the second side is out.
            stops[:, 0] = True
            stopped[:, 0] = drift >= 0
        chances, if_keep = self._evaluate(walks, stops, stopped)
        holder[[0, -1]] = 0  # There is no choice at the ends.
        unsettled = np.arange(len(first))
        passes = 0
        while best:
            passes += 1
            gain = (stopped[unsettled] - if_keep) * holder
            changes = np.where(stops[unsettled], -gain, gain) > _NEGLIGIBLE
            if passes > _HASTY_PASSES:
                # Both sides changing at once is quick, but could go round in a circle. Having the second side wait
                # until the first is content always ends (Hoffman and Karp).
                changes[np.ix_(changes[:, holder > 0].any(axis=1), holder < 0)] = False
            changed = changes.any(axis=1)
            if not changed.any():
                break
            unsettled = unsettled[changed]
            stops[unsettled] ^= changes[changed]
            chances[unsettled], if_keep = self._evaluate(walks[unsettled], stops[unsettled], stopped[unsettled])
        return chances

    def _evaluate(self, walks: Integers, stops: Flags, stopped: Chances) -> tuple[Chances, Chances]:
        """The chances if the walk stops just where `stops` says, and the chances if it first takes one more step."""
        payoffs = stopped * stops
        if len(walks) <= _FEW_STAGES:
            steps = self._steps[walks]
            columns = np.linalg.solve(_systems(steps, stops), payoffs[:, :, None]).astype(np.float64, copy=False)
            return columns[:, :, 0], (steps @ columns)[:, :, 0]
        # A long wound track has 100,000 stages, but few different systems among them: invert each once.
        keys = np.hstack([walks[:, None].astype(np.uint8), np.packbits(stops, axis=1)])
        as_bytes = keys.view(f"V{keys.shape[1]}").ravel()
        _, examples, systems = np.unique(as_bytes, return_index=True, return_inverse=True)
        steps = self._steps[walks[examples]]
        inverses = np.linalg.inv(_systems(steps, stops[examples]))
        chances = np.empty_like(payoffs)
        if_keep = np.empty_like(payoffs)
        groups = np.split(np.argsort(systems), np.bincount(systems).cumsum()[:-1])
        for group, inverse, step in zip(groups, inverses, steps, strict=True):
            solved = payoffs[group] @ inverse.T
            chances[group] = solved
            if_keep[group] = solved @ step.T
        return chances, if_keep


def _systems(steps: Chances, stops: Flags) -> Chances:
    """Where the walk stops, the chance is the payoff. Elsewhere it is the average of the chances one step on."""
    systems: Chances = np.eye(stops.shape[1]) - steps * ~stops[:, :, None]
    return systems


_track = lru_cache(maxsize=4)(_Track)
_duel = lru_cache(maxsize=48)(_Duel)  # Room for a what-if grid beside the duels in progress.
