"""What falls due: the rail, the alarms, and the passing notices, as time goes by."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.subjects import Subject, subjects_changed
from gm_companion.features.clock.deadlines import Alarm, Deadline, Deadlines, next_due, ringing
from gm_companion.features.clock.rail import Urgent, rail
from gm_companion.features.public.masking import as_shown

_MOVE_NO_DEADLINE = {Subject.TITLE, Subject.MONEY, Subject.WORLD, Subject.CHRONICLE, Subject.ROSTERS}


class Ring(NamedTuple):
    at: int  # On the timeline.
    sound: str


class Sighting(NamedTuple):
    """What one look found."""

    changed: bool = False  # The rail and the alarms have been worked out afresh.
    sound: str = ""  # Alarms that coincide share one sound: the worst's.
    notices: tuple[str, ...] = ()


class Watch:
    """The rail and the alarms, as of the last look. Between changes a look costs nothing, however large the cast."""

    def __init__(self) -> None:
        self.rail: list[Urgent] = []
        self.alarms: list[Alarm] = []
        self.next_at: int | None = None  # On the timeline: the next warning or deadline.
        self.next_ring: Ring | None = None  # The next of those that makes a sound.
        self._campaign: Campaign | None = None
        self._secrets_hidden = False
        self._lister = Deadlines()
        self._deadlines: list[Deadline] = []

    def look(self, present: Present) -> Sighting:
        if not self._is_stale(present):
            self._campaign = present.campaign
            return Sighting()
        passed = [each for each in self._deadlines if not each.key and _has_come(present, each)]
        heard = {alarm.key for alarm in self.alarms}
        self._work_out(present)
        sound = next((alarm.sound for alarm in self.alarms if alarm.key not in heard), "")
        notices = tuple(as_shown(present, each).come for each in passed if each.come)
        return Sighting(True, sound, notices)

    def _is_stale(self, present: Present) -> bool:
        if self.next_at is not None and present.moment.at >= self.next_at:
            return True
        if present.secrets_hidden != self._secrets_hidden:
            return True
        changed = subjects_changed(self._campaign, present.campaign)
        if present.secrets_hidden and Subject.WORLD in changed:  # Some name may have become a secret.
            return True
        return not changed <= _MOVE_NO_DEADLINE

    def _work_out(self, present: Present) -> None:
        self._deadlines = self._lister.at(present)
        self._campaign = present.campaign
        self._secrets_hidden = present.secrets_hidden
        shown = self._deadlines
        if present.secrets_hidden:
            shown = [as_shown(present, each) for each in shown]
        loud = [each for each in shown if each.key]
        self.rail = rail(present, shown)
        self.alarms = ringing(present, loud)
        wait = next_due(present, self._deadlines)
        self.next_at = None if wait is None else present.moment.at + wait
        self.next_ring = min(_rings(present, loud), key=_soonest_and_worst, default=None)


def _has_come(present: Present, deadline: Deadline) -> bool:
    """For one from an earlier look, since when its character may have been given another clock."""
    campaign = present.campaign
    if deadline.subject in campaign.characters:
        return deadline.ends <= present.play_on(campaign.conditions.clock(deadline.subject))
    return deadline.until(present) <= 0


def _rings(present: Present, deadlines: Iterable[Deadline]) -> Iterator[Ring]:
    for deadline in deadlines:
        if present.is_stopped(deadline.clock):
            continue
        left = deadline.until(present)
        if left > deadline.warning > 0 and deadline.warns:
            yield Ring(present.moment.at + left - deadline.warning, "warning")
        elif left > 0:
            sound = "death" if deadline.kind == "death" else "alarm"
            yield Ring(present.moment.at + left, sound)


def _soonest_and_worst(ring: Ring) -> tuple[int, bool]:
    return ring.at, ring.sound != "death"
