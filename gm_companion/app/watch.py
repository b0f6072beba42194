"""What falls due: the rail, the alarms, and the passing notices, as time goes by."""

from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.state import Campaign
from gm_companion.views.deadlines import Alarm, Deadline, Deadlines, next_due, ringing
from gm_companion.views.rail import Urgent, rail


class News(NamedTuple):
    changed: bool = False  # More than the countdowns' digits.
    sound: str = ""  # Alarms that coincide share one sound: the worst's.
    notices: tuple[str, ...] = ()


class Watch:
    """Between changes a look costs nothing, however large the cast."""

    def __init__(self) -> None:
        self.rail: list[Urgent] = []
        self.alarms: list[Alarm] = []
        self.next_at: int | None = None  # On the timeline: the next warning or deadline.
        self._campaign: Campaign | None = None
        self._lister = Deadlines()
        self._deadlines: list[Deadline] = []

    def look(self, present: Present) -> News:
        if present.campaign is self._campaign and (self.next_at is None or present.moment.at < self.next_at):
            return News()
        passed = [each for each in self._deadlines if not each.key and present.until(each.ends) <= 0]
        heard = {alarm.key for alarm in self.alarms}
        self._campaign, self._deadlines = present.campaign, self._lister.at(present)
        self.rail, self.alarms = rail(present, self._deadlines), ringing(present, self._deadlines)
        wait = next_due(present, self._deadlines)
        self.next_at = None if wait is None else present.moment.at + wait
        sound = next((alarm.sound for alarm in self.alarms if alarm.key not in heard), "")
        return News(True, sound, tuple(each.come for each in passed if each.come))
