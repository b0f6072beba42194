"""The campaign's own timeline, and how it stands to this computer's clock."""

from gm_companion.campaign.moment import Moment
from gm_companion.campaign.records import Anchor, Change
from gm_companion.language.effects import Effect, Pace, Wait
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import YEAR, spoken
from gm_companion.session.clocks import Clock, DrivenClock

JUMP = 2000  # Less than this is the ordinary trimming of a clock.
ASLEEP = 30_000  # Nobody has asked the time for this long.
LONGEST_WAIT = 100 * YEAR
LAST_INSTANT = 200_000_000_000_000  # In the year 8307: dates soon run out after that.


def _offset_of(anchor: Anchor | None) -> int:
    return anchor.at - anchor.utc if anchor else 0


class Timeline:
    """Follows real time, whatever is done to the wall clock, and never runs backwards."""

    def __init__(self, clock: Clock, anchor: Anchor | None, not_before: int | None, laptop: str = "") -> None:
        """`laptop` is this one's name, if it was on another that the campaign had got as far as `not_before`."""
        self._clock = clock
        self._offset = _offset_of(anchor)
        self._only_on = anchor.only_on if anchor else ""  # The laptop whose slow clock the offset makes up for.
        self._wall = clock.wall()
        self._steady = clock.steady()
        self._at = self._wall + self._offset
        self._jumped = 0  # By how much the wall clock has moved, until somebody has told the user.
        self._gained = 0  # By a practice that was sped up. The watch on screen gains it too, until the app is closed.
        self.speed = 1
        self.last_change = not_before
        if not_before is not None and self._at < not_before:
            behind = not_before - self._at
            self._at = not_before
            if behind > JUMP:
                self._jumped = -behind
                self._offset += behind
                self._only_on = laptop or self._only_on

    def now(self) -> Moment:
        wall = self._clock.wall()
        steady = self._clock.steady()
        passed = steady - self._steady
        jump = wall - self._wall - passed
        if abs(jump) > JUMP:
            self._offset -= jump
            self._jumped += jump
        if passed < ASLEEP or isinstance(self._clock, DrivenClock):
            self._gained += passed * (self.speed - 1)
        self._wall = wall
        self._steady = steady
        self._at = max(self._at, wall + self._offset + self._gained)
        return Moment(self._at, self._at - self._offset)

    @property
    def gained(self) -> int:
        """Milliseconds by which practice has put the watch on screen ahead of this computer's clock."""
        return self._gained

    def real(self) -> int:
        """Milliseconds from some start or other, at their true speed."""
        return self._clock.steady()

    def anchoring(self, old: Anchor | None, name: str, at: int) -> list[Change]:
        """The changes that record how the timeline now stands to the wall clock, if the old anchor no longer does."""
        offset = self._offset + self._gained
        if offset == _offset_of(old):
            return []
        new = Change("anchors", name, None, Anchor(name, at, at - offset, self._only_on))
        if old and self._gained:
            return [Change("anchors", old.id, old, None), new]
        return [new]

    def notices(self) -> list[str]:
        jumped = self._jumped
        self._jumped = 0
        if not jumped:
            return []
        way = "forward" if jumped > 0 else "back"
        return [f"This computer's clock went {way} by {spoken(abs(jumped) // 1000)}. No countdown has moved."]

    def allow(self, effect: Effect | None, live: bool) -> None:
        """Refuses what a command asks of time, if this clock can't do it."""
        if isinstance(effect, Wait):
            if not isinstance(self._clock, DrivenClock) or live:
                raise Refusal("Real time can't be hurried: wait is for run --rehearse. To move play time on, advance.")
            if effect.seconds * self.speed > LONGEST_WAIT or self.now().at > LAST_INSTANT:
                raise Refusal("The calendar doesn't reach that far. To move play time on, advance.")

    def follow(self, effect: Effect | None) -> None:
        if isinstance(effect, Wait) and isinstance(self._clock, DrivenClock):
            self._clock.wait(effect.seconds)
        elif isinstance(effect, Pace):
            self.now()
            self.speed = effect.speed
