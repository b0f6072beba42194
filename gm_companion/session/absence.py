"""Noticing that the laptop slept, the app crashed or it was closed while play went on."""

from contextlib import suppress
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.features.clock.meanwhile import Fell, fell_due
from gm_companion.rules.clock import GAME
from gm_companion.session.session import Session
from gm_companion.session.timeline import ASLEEP

NOTE_EVERY = 10_000


class Gap(NamedTuple):
    start: int
    end: int
    fell: list[Fell]
    halted: bool


class Absence:
    """Finds the gaps between one look at the campaign and the next, even across a restart.

    The history folder's `seen` has when it was last looked at. That is never synced: losing it costs only that a gap
    is reckoned from the last command.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._file = session.folder / "seen"
        self._seen = session.timeline.last_change  # On the timeline: the last look.
        self._noted = self._seen  # The last that was written to the file.
        self._seen_really: int | None = None  # The last look of this run, in real time.
        with suppress(OSError, ValueError), self._file.open("rb") as file:
            noted = int(file.read(20))
            if self._seen is not None and noted <= session.present().moment.at:
                self._seen = max(self._seen, noted)

    @property
    def overdue(self) -> bool:
        """There has been no look yet, or none for so long that the laptop must have slept."""
        return self._seen_really is None or self._session.timeline.real() - self._seen_really >= ASLEEP

    def look(self, present: Present, at_stake: bool) -> Gap | None:
        """The gap since the last look, if there was one and it mattered. `at_stake`: something is counting down."""
        now = present.moment.at
        since = self._seen
        was_away = self._was_away(now)
        self._seen = now
        self._seen_really = self._session.timeline.real()
        is_note_due = now - (self._noted or 0) >= NOTE_EVERY * self._session.timeline.speed
        if was_away or (at_stake and is_note_due):
            self.note()
        if not was_away or since is None or self._session.read_only:
            return None
        halted = present.campaign.clocks.game.play_at(since) == present.play_on(GAME)
        gap = Gap(since, now, fell_due(present, since), halted)
        return gap if gap.fell or (at_stake and not halted) else None

    def _was_away(self, now: int) -> bool:
        if self._seen is None:
            return False
        if self._seen_really is None:
            return now - self._seen >= ASLEEP
        return self.overdue

    def note(self) -> None:
        self._noted = self._seen
        if not self._session.read_only:
            with suppress(OSError):
                self._file.write_text(str(self._seen), "ascii")
