"""What falls due: the rail, the alarms, and the passing notices, as time goes by."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.state import Campaign
from gm_companion.features.clock.deadlines import WARNING, Alarm, Deadline, Deadlines, next_due, ringing
from gm_companion.features.clock.rail import Urgent, rail


class News(NamedTuple):
    changed: bool = False  # More than the countdowns' digits.
    sound: str = ""  # Alarms that coincide share one sound: the worst's.
    notices: tuple[str, ...] = ()


def _rings(present: Present, deadlines: Iterable[Deadline]) -> Iterator[tuple[int, str]]:
    for deadline in deadlines:
        if deadline.real or not present.halted:
            left = present.until(deadline.ends, deadline.real)
            if left > WARNING and deadline.warns:
                yield present.moment.at + left - WARNING, "warning"
            elif left > 0:
                yield present.moment.at + left, "death" if deadline.kind == "death" else "alarm"


class Watch:
    """Between changes a look costs nothing, however large the cast."""

    def __init__(self) -> None:
        self.rail: list[Urgent] = []
        self.alarms: list[Alarm] = []
        self.next_at: int | None = None  # On the timeline: the next warning or deadline.
        self.next_ring: tuple[int, str] | None = None  # The next of those that makes a sound, and which.
        self._campaign: Campaign | None = None
        self._lister = Deadlines()
        self._deadlines: list[Deadline] = []

    def look(self, present: Present) -> News:
        if present.campaign is self._campaign and (self.next_at is None or present.moment.at < self.next_at):
            return News()
        passed = [each for each in self._deadlines if each.ends <= present.play and not each.key]
        heard = {alarm.key for alarm in self.alarms}
        self._campaign, self._deadlines = present.campaign, self._lister.at(present)
        loud = [each for each in self._deadlines if each.key]
        self.rail, self.alarms = rail(present, self._deadlines), ringing(present, loud)
        wait = next_due(present, self._deadlines)
        self.next_at = None if wait is None else present.moment.at + wait
        self.next_ring = min(_rings(present, loud), key=lambda each: (each[0], each[1] != "death"), default=None)
        sound = next((alarm.sound for alarm in self.alarms if alarm.key not in heard), "")
        return News(True, sound, tuple(each.come for each in passed if each.come))
