"""When each cue falls due."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.moment import to_milliseconds
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.schedule import current_event
from gm_companion.campaign.records import order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.cues import EVENT_DAY, WEEKDAYS, Cue, Firing, Watch
from gm_companion.rules.clock import GAME, WATCH, Clock


class DueTime(NamedTuple):
    ends: int
    clock: Clock  # The watch, or the game's: no scene's halt holds up the plot.

    def until(self, present: Present) -> int:
        """Milliseconds, which are negative once it has come."""
        return present.until(self.ends, self.clock)


def cues_of(campaign: Campaign) -> Mapping[str, Cue]:
    return campaign.tables["cues"]


@derived("firings")
def firings(campaign: Campaign) -> Mapping[str, Firing]:
    """By cue, the one that counts: the earliest, and never a skipping if it was also fired."""
    found: dict[str, Firing] = {}
    for firing in sorted(campaign.tables["firings"].values(), key=lambda each: (each.skipped, order(each))):
        found.setdefault(firing.cue, firing)
    return found


def to_come(campaign: Campaign) -> list[Cue]:
    """Those that have been neither fired nor skipped."""
    done = firings(campaign)
    return [cue for cue in cues_of(campaign).values() if cue.id not in done]


def first_day(present: Present) -> date | None:
    """Of the event under way."""
    event = current_event(present.campaign)
    if not event:
        return None
    return present.moment.local(event.at).date()


def date_of(day: str, first: date) -> date:
    """What a `Watch.day` comes to, at an event that began on `first`."""
    if day in WEEKDAYS:
        return first + timedelta((WEEKDAYS.index(day) - first.weekday()) % 7)
    if numbered := EVENT_DAY.fullmatch(day):
        return first + timedelta(int(numbered[1]) - 1)
    return date.fromisoformat(day)


def watch_instant(present: Present, watch: Watch, first: date | None) -> int | None:
    """On the timeline. None if it counts from an event's first day, and there is none."""
    if first:
        day = date_of(watch.day, first)
    elif watch.is_dated:
        day = date.fromisoformat(watch.day)
    else:
        return None
    utc = to_milliseconds(datetime.combine(day, watch.reading))
    return utc - present.moment.utc + present.moment.at


def due_time(present: Present, cue: Cue) -> DueTime | None:
    """None while it waits: for the referee, for another cue, or for an event to start."""
    return _due_time(present, cue, first_day(present))


def due_times(present: Present) -> Iterator[tuple[Cue, DueTime]]:
    """Of the cues that are still to be fired, and have a time."""
    first = first_day(present)
    for cue in to_come(present.campaign):
        if due := _due_time(present, cue, first):
            yield cue, due


def _due_time(present: Present, cue: Cue, first: date | None) -> DueTime | None:
    campaign = present.campaign
    if cue.watch:
        instant = watch_instant(present, cue.watch, first)
        if instant is None:
            return None
        return DueTime(instant + cue.delay * 1000, WATCH)
    leader = firings(campaign).get(cue.follows or "")
    if not leader or leader.skipped:
        return None
    return DueTime(campaign.timer_start(leader) + (cue.seconds + cue.delay) * 1000, GAME)
