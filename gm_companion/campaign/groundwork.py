"""The two things that can make one command take seconds, done beforehand and a little at a time.

They are reading a very long line of the journal, and playing most of a long record through again.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gm_companion.campaign.fold import REPLAYING
from gm_companion.campaign.history import Line
from gm_companion.campaign.merge import differences
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Change, ClockFact, Rule, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.work import Progress, Work

# Each takes about a twentieth of a second.
LONG_LINE = 300_000  # Bytes.
MANY_FACTS = 2000


class Lengthy(Sealed):
    """Like sealed history, it is not for a preview. The command can be tried again once `prepare` has been done."""

    reason = "That plays much of the record through again, which is done when you press Enter."

    def __init__(self, prepare: Callable[[Moment], Work[None]]) -> None:
        super().__init__()
        self.prepare = prepare


class Groundwork:
    """None is laid: everything is done when it is asked for, however long it takes."""

    def changes_of(self, line: Line) -> list[Change]:
        return line.changes()

    def applied(self, campaign: Campaign, changes: Sequence[Change]) -> Campaign:
        return campaign.applied(changes)


class _Foreseen(NamedTuple):
    """What some changes came to, with everyone's condition worked out."""

    before: Campaign
    changes: Sequence[Change]
    after: Campaign


class GradualGroundwork(Groundwork):
    """For one request in the window. It raises `Lengthy` for what has to be prepared."""

    def __init__(self) -> None:
        self._read: dict[int, list[Change]] = {}  # By serial.
        self._foreseen: _Foreseen | None = None

    def changes_of(self, line: Line) -> list[Change]:
        if len(line.records) < LONG_LINE:
            return line.changes()
        if line.serial not in self._read:
            raise Lengthy(lambda _: self._reading(line))
        return self._read[line.serial]

    def applied(self, campaign: Campaign, changes: Sequence[Change]) -> Campaign:
        """Changes are prepared for only once, or a stream of other calls could put the request off for ever."""
        foreseen = self._foreseen
        is_of_a_long_line = bool(self._read)
        if not foreseen and (is_of_a_long_line or _replays_much(campaign, changes)):
            raise Lengthy(partial(self._foreseeing, campaign, changes))
        if not foreseen or foreseen.changes != changes:
            return campaign.applied(changes)
        if foreseen.before is campaign:
            return foreseen.after
        taken_meanwhile = differences(foreseen.before, campaign)
        return foreseen.after.applied(taken_meanwhile)

    def _reading(self, line: Line) -> Work[None]:
        self._read[line.serial] = yield from line.reading_changes(f"Reading e{line.entry}")

    def _foreseeing(self, campaign: Campaign, changes: Sequence[Change], moment: Moment) -> Work[None]:
        yield Progress(REPLAYING)
        bare = Campaign(campaign.tables)  # With nothing worked out, or `applied` would play it all through in one go.
        after = bare.applied(changes)
        yield Progress(REPLAYING)
        yield from Present(after, moment).working_out()
        self._foreseen = _Foreseen(campaign, changes, after)


def _replays_much(campaign: Campaign, changes: Sequence[Change]) -> bool:
    """A halt or a house rule moves everything after it, for everyone."""
    if len(campaign.facts) < MANY_FACTS:
        return False
    records = [record for change in changes for record in (change.before, change.after)]
    instants = [order(record)[0] for record in records if isinstance(record, ClockFact | Rule)]
    if not instants:
        return False
    earliest = min(instants)
    return sum(fact.at > earliest for fact in campaign.facts.values()) >= MANY_FACTS
