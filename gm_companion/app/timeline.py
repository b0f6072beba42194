"""The campaign's own timeline, and how it stands to this computer's clock."""

from gm_companion.app.clocks import Clock, DrivenClock
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.records import Anchor
from gm_companion.commands.effects import Effect, Wait
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import YEAR, spoken

JUMP = 2000  # Less than this is the ordinary trimming of a clock.
LONGEST_WAIT = 100 * YEAR
LAST_INSTANT = 200_000_000_000_000  # In the year 8307: dates soon run out after that.


class Timeline:
    """Follows real time, whatever is done to the wall clock, and never runs backwards."""

    def __init__(self, clock: Clock, anchor: Anchor | None, not_before: int | None) -> None:
        offset = anchor.at - anchor.utc if anchor else 0
        self._clock, self.offset = clock, offset
        self._wall, self._steady = clock.wall(), clock.steady()
        self._at = self._wall + offset
        self.jumped = 0  # By how much the wall clock has moved, until somebody has told the user.
        if not_before is not None and self._at < not_before:
            self._at = not_before
            if not_before - self._wall - offset > JUMP:
                self.jumped, self.offset = self._wall + offset - not_before, not_before - self._wall

    def now(self) -> Moment:
        wall, steady = self._clock.wall(), self._clock.steady()
        jump = (wall - self._wall) - (steady - self._steady)
        if abs(jump) > JUMP:
            self.offset -= jump
            self.jumped += jump
        self._wall, self._steady, self._at = wall, steady, max(self._at, wall + self.offset)
        return Moment(self._at, self._at - self.offset)

    def new_anchor(self, old: Anchor | None, name: str, at: int) -> Anchor | None:
        """One to store, if the old one no longer holds."""
        return Anchor(name, at, at - self.offset) if self.offset != (old.at - old.utc if old else 0) else None

    def notices(self) -> list[str]:
        jumped, self.jumped = self.jumped, 0
        if not jumped:
            return []
        way = "forward" if jumped > 0 else "back"
        return [f"This computer's clock went {way} by {spoken(abs(jumped) // 1000)}. No countdown has moved."]

    def allow(self, effect: Effect | None, live: bool) -> None:
        """Refuses what a command asks of time, if this clock can't do it."""
        if isinstance(effect, Wait):
            if not isinstance(self._clock, DrivenClock) or live:
                raise Refusal("Real time can't be hurried: wait is for run --rehearse. To move play time on, advance.")
            if effect.seconds > LONGEST_WAIT or self.now().at > LAST_INSTANT:
                raise Refusal("The calendar doesn't reach that far. To move play time on, advance.")

    def follow(self, effect: Effect | None) -> None:
        if isinstance(effect, Wait) and isinstance(self._clock, DrivenClock):
            self._clock.wait(effect.seconds)
