"""Noticing that the laptop slept, the app crashed or it was closed while play went on."""

from contextlib import suppress
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.features.clock.meanwhile import Fell, fell_due
from gm_companion.session.session import Session
from gm_companion.session.timeline import ASLEEP

NOTE_EVERY = 10_000


class Gap(NamedTuple):
    start: int
    end: int
    fell: list[Fell]
    halted: bool


class Absence:
    """The history folder's `seen` has when the window last looked. It is never synced: losing it costs only that a
    gap is reckoned from the last command."""

    def __init__(self, session: Session) -> None:
        self._session, self._note = session, session.folder / "seen"
        self._seen = self._noted = session.timeline.last_change
        self._real: int | None = None
        with suppress(OSError, ValueError), self._note.open("rb") as file:
            if self._seen is not None and (noted := int(file.read(20))) <= session.present().moment.at:
                self._seen = max(self._seen, noted)

    @property
    def overdue(self) -> bool:
        return self._real is None or self._session.timeline.real() - self._real >= ASLEEP

    def look(self, present: Present, at_stake: bool) -> Gap | None:
        """The gap since the last look, if there was one and it mattered. `at_stake`: something is counting down."""
        now, real = present.moment.at, self._session.timeline.real()
        since, self._seen = self._seen, now
        away = since is not None and (now - since if self._real is None else real - self._real) >= ASLEEP
        self._real = real
        if away or (at_stake and now - (self._noted or 0) >= NOTE_EVERY * self._session.timeline.speed):
            self.note()
        if not away or since is None or self._session.read_only:
            return None
        clock = present.campaign.clock
        gap = Gap(since, now, fell_due(present, since), clock.play_at(since) == present.play)
        return gap if gap.fell or (at_stake and not gap.halted) else None

    def note(self) -> None:
        self._noted = self._seen
        if not self._session.read_only:
            with suppress(OSError):
                self._note.write_text(str(self._seen), "ascii")
