"""Play time: the campaign's timeline, less the halts, plus the advances. Each scene has its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from gm_companion.campaign.records import (
    Advance,
    ClockFact,
    Dawn,
    Go,
    Halt,
    MoveTimer,
    Order,
    after_all_at,
    order,
)
from gm_companion.rules.clock import GAME, Clock

FOREVER = 10**18


class Stoppage(NamedTuple):
    """A stretch for which a scene, or the game, was halted."""

    at: int
    until: int  # FOREVER, if it hasn't been resumed.
    halts: tuple[Halt, ...]  # The records that say so, in order.

    @property
    def scene(self) -> str | None:
        return self.halts[0].scene

    @property
    def id(self) -> str:
        return self.halts[-1].id

    @property
    def reason(self) -> str:
        return "; ".join(dict.fromkeys(halt.reason for halt in self.halts if halt.reason))


class PlayClock:
    """The play time of the game, or of one scene."""

    def __init__(self, stoppages: Iterable[Stoppage], advances: Sequence[Advance], shift: int) -> None:
        self.halts = _merged(stoppages)
        self._starts = [start for start, _ in self.halts]
        self._lost = [0, *accumulate(end - start for start, end in self.halts)]
        self._advances = [order(fact) for fact in advances]
        self._gained = list(accumulate((fact.seconds * 1000 for fact in advances), initial=shift))

    def play(self, position: Order) -> int:
        instant = position[0]
        lost = 0
        if count := bisect_right(self._starts, instant):
            start, end = self.halts[count - 1]
            lost = self._lost[count - 1] + min(instant, end) - start
        return instant - lost + self._gained[bisect_right(self._advances, position)]

    def play_at(self, instant: int) -> int:
        return self.play(after_all_at(instant))

    def halted_since(self, instant: int) -> int | None:
        """When the halt that covers this instant began; None if play was running."""
        count = bisect_right(self._starts, instant)
        if not count:
            return None
        start, end = self.halts[count - 1]
        return start if instant < end else None


class Clocks:
    """All of a campaign's clocks. A scene is given by its id, and None stands for the game itself."""

    def __init__(self, facts: Iterable[ClockFact], scenes: Container[str] = (), shift: int = 0) -> None:
        """`shift` is what the game's halts and advances that are sealed came to."""
        in_order = sorted(facts, key=order)
        self._scenes = scenes
        self._shift = shift
        self._advances = [fact for fact in in_order if isinstance(fact, Advance)]
        self.dawns = [fact for fact in in_order if isinstance(fact, Dawn)]
        self.timer_moves = [fact for fact in in_order if isinstance(fact, MoveTimer)]
        self._stoppages = _stoppages(in_order)
        self.game = PlayClock(self.stoppages(None), self._advances, shift)
        self._known: dict[str | None, PlayClock] = {None: self.game}

    def of(self, scene: str | None) -> PlayClock:
        """It stops for the game's halts as well as the scene's own."""
        if scene not in self._known:
            both = [*self.stoppages(None), *self.stoppages(scene)]
            self._known[scene] = PlayClock(both, self._advances, self._shift)
        return self._known[scene]

    def play(self, clock: Clock, position: Order) -> int:
        """What a clock shows there."""
        if clock.real:
            return position[0]
        return self.of(clock.scene).play(position) - clock.behind

    def reaches(self, clock: Clock, time: int, latest: int) -> int:
        """The first instant at which it shows this time or more; `latest`, if it hasn't before then."""
        instants = range(-FOREVER // 2, latest)
        return instants.start + bisect_left(instants, time, key=lambda at: self.play(clock, after_all_at(at)))

    def set_to(self, time: int, scene: str | None, position: Order) -> Clock:
        """A clock that shows this time there, and runs with the scene. One that was deleted by hand counts as none."""
        if scene is None or scene not in self._scenes:
            scene = None
        return Clock(scene, self.of(scene).play(position) - time)

    def lag(self, clock: Clock, position: Order) -> int:
        """How far it is behind the game's there."""
        return self.play(GAME, position) - self.play(clock, position)

    def stoppages(self, scene: str | None) -> Sequence[Stoppage]:
        """Its own, without the game's. They may overlap."""
        return self._stoppages.get(scene, ())

    def own_halts(self, scene: str | None) -> list[tuple[int, int]]:
        """The starts and ends of the same, with overlaps merged."""
        if scene is None:
            return self.game.halts
        return _merged(self.stoppages(scene))

    def halt_at(self, scene: str | None, instant: int) -> Stoppage | None:
        """Its own halt that covers this instant, from when it last ran."""
        covering = [each for each in self.stoppages(scene) if each.at <= instant < each.until]
        if not covering:
            return None
        start, end = next(span for span in reversed(self.own_halts(scene)) if span[0] <= instant)
        return Stoppage(start, end, tuple(halt for each in covering for halt in each.halts))


def _stoppages(facts: Iterable[ClockFact]) -> dict[str | None, list[Stoppage]]:
    """By scene. A halt with no end of its own lasts until that scene's next Go."""
    found: dict[str | None, list[Stoppage]] = {}
    waiting: dict[str | None, list[Halt]] = {}
    for fact in facts:
        if isinstance(fact, Halt) and fact.until is not None:
            found.setdefault(fact.scene, []).append(Stoppage(fact.at, max(fact.at, fact.until), (fact,)))
        elif isinstance(fact, Halt):
            waiting.setdefault(fact.scene, []).append(fact)
        elif isinstance(fact, Go) and (halts := waiting.pop(fact.scene, None)):
            found.setdefault(fact.scene, []).append(Stoppage(halts[0].at, fact.at, tuple(halts)))
    for scene, halts in waiting.items():
        found.setdefault(scene, []).append(Stoppage(halts[0].at, FOREVER, tuple(halts)))
    return found


def _merged(stoppages: Iterable[Stoppage]) -> list[tuple[int, int]]:
    """Overlapping halts count once."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted((each.at, each.until) for each in stoppages):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
