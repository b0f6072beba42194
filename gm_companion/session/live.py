"""A session that stays open while time passes. It tells its listeners what has changed, and says when to wake it.

It has no timer and no thread of its own: whoever hosts it calls `wake` after `until_wake()` milliseconds.
"""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.subjects import Subject, subjects_changed
from gm_companion.campaign.work import Work, completed
from gm_companion.language.request import Request
from gm_companion.session.absence import Absence, Gap
from gm_companion.session.outcome import Outcome
from gm_companion.session.session import Check, Session
from gm_companion.session.watch import Watch

# All in milliseconds.
TICK = 1000
FASTEST_TICK = 200  # In a practice that is sped up.
UNSEEN_TICK = 10_000
LULL = 60_000  # With no request for this long, old history may be sealed,
CLEAR_AHEAD = 15_000  # if nothing falls due within this.
SLOW_WORK = 600


class News(NamedTuple):
    """What listeners are told, at each tick and after each request."""

    present: Present
    subjects: frozenset[Subject]  # What has changed since the last news. Empty: only the countdowns' digits.
    sound: str  # Of an alarm that has just begun.
    notices: tuple[str, ...]  # To be told in passing.
    warnings: tuple[str, ...]  # To stay until they have been read.
    gap: Gap | None  # Nobody was looking, and play went on.


Listener = Callable[[News], None]


class LiveSession:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.watch = Watch()
        self.listeners: list[Listener] = []
        self.unseen = False  # No countdown is showing anywhere, so only what falls due needs waking for.
        self.do_chore: Callable[[Work[None]], None] = completed  # A window does it in slices.
        self._absence = Absence(session)
        self._last_told: Present | None = None
        self._lines_told = 0
        self._ring_at: int | None = None  # On the timeline.
        self._tick_at = self._real()
        self._quiet_since = self._real()

    def submit(self, request: Request) -> Outcome:
        """As `Session.submit`, and then the listeners are told, even if it was refused."""
        try:
            return self.carry_out(request)
        finally:
            self.tell()

    def carry_out(self, request: Request) -> Outcome:
        """The first half of `submit`, for a caller that has something to do before it calls `tell`."""
        return completed(self.carrying_out(request))

    def carrying_out(self, request: Request, check: Check | None = None) -> Work[Outcome]:
        self.session.stand_aside()
        if self._absence.overdue:  # It came before the first tick after sleep: the gap is told first.
            self.tell()
        self._quiet_since = self._real()
        return (yield from self.session.submitting(request, check))

    def until_wake(self) -> int:
        """Real milliseconds until the next tick, or the next alarm if that is sooner. Any news may change it."""
        until_tick = max(0, self._tick_at - self._real())
        until_ring = self._until_ring()
        return until_tick if until_ring is None else min(until_tick, until_ring)

    def wake(self) -> None:
        if self._until_ring() == 0:
            self.tell()  # An alarm doesn't wait for the disk.
        else:
            self.tick()

    def tick(self) -> None:
        """Do the housekeeping, and tell the listeners."""
        self._tick_at = self._real() + self._until_next_tick()  # First, so that no fault can stop the ticks.
        try:
            self.session.tend()
        finally:
            self.tell()
        self._seal_in_a_lull()

    def ring_first(self, takes: int = SLOW_WORK) -> None:
        """Call it before work that may take so many milliseconds: an alarm that near is waited for, and rung."""
        wait = self._until_ring()
        if wait is not None and wait <= takes:
            time.sleep((wait + 1) / 1000)
            self.tell()

    def tell(self) -> None:
        """Look at the campaign and the time, and give each listener the news."""
        self.session.stand_aside()
        news = self._look()
        for listener in list(self.listeners):
            listener(news)

    def leave(self) -> None:
        """Stop looking. The session stays open."""
        self._absence.note()
        self.listeners.clear()

    def _look(self) -> News:
        present = self.session.present()
        self._ring_at = None  # Or a fault in the watch would have us woken again at once, for ever.
        sighting = self.watch.look(present)
        if self.watch.next_ring:
            self._ring_at = self.watch.next_ring.at
        subjects = self._changed_since_told(present)
        if sighting.changed:
            subjects.add(Subject.DEADLINES)
        at_stake = bool(self.watch.rail) and self.watch.next_at is not None
        gap = self._absence.look(present, at_stake)
        warnings = tuple(self.session.notices())
        return News(present, frozenset(subjects), sighting.sound, sighting.notices, warnings, gap)

    def _changed_since_told(self, present: Present) -> set[Subject]:
        before = self._last_told.campaign if self._last_told else None
        subjects = subjects_changed(before, present.campaign)
        if self._last_told and present.safety is not self._last_told.safety:
            subjects.add(Subject.SAFETY)
        lines = len(self.session.history.shown)
        if lines != self._lines_told:
            subjects.add(Subject.CHRONICLE)
        self._last_told = present
        self._lines_told = lines
        return subjects

    def _until_next_tick(self) -> int:
        speed = self.session.timeline.speed
        if self.unseen:
            return UNSEEN_TICK
        if speed > 1:
            return max(FASTEST_TICK, TICK // speed)
        return TICK - self.session.timeline.now().utc % TICK  # On the second, as the watch on screen turns over.

    def _until_ring(self) -> int | None:
        """In real milliseconds. What makes no sound can wait for a tick."""
        if self._ring_at is None:
            return None
        timeline = self.session.timeline
        return max(0, math.ceil((self._ring_at - timeline.now().at) / timeline.speed))

    def _seal_in_a_lull(self) -> None:
        next_at = self.watch.next_at
        is_clear = next_at is None or next_at - self.session.timeline.now().at >= CLEAR_AHEAD
        if is_clear and self._real() - self._quiet_since >= LULL:
            self._quiet_since = self._real()
            self.do_chore(self.session.sealing())

    def _real(self) -> int:
        return self.session.timeline.real()
