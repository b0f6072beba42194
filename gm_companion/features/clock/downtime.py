"""Long work: what is under way, when it finishes, and what each advance saw completed."""

from typing import Any, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.schedule import between_events
from gm_companion.campaign.records import order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.events import Completed, Done
from gm_companion.rules.clock import Clock
from gm_companion.rules.time_grades import DAY, countdown, spoken


class Pending(NamedTuple):
    """A piece of work or a timer that hasn't finished."""

    ends: int
    clock: Clock
    name: str
    who: str = ""  # Nobody, for a timer.

    def left(self, present: Present) -> int:
        return present.left(self.ends, self.clock)


class Report(NamedTuple):
    """Something completed, `since` seconds of advances after an event last ended."""

    entry: str
    done: Done
    since: int


def under_way(present: Present) -> list[Pending]:
    """Work, and the timers that follow play, soonest first. First aid is the Field's business."""
    campaign = present.campaign
    pending = []
    for who in campaign.cast:
        condition = present.condition(who.id)
        task = condition.task
        if task and not task.patient:
            pending.append(Pending(task.ends, condition.clock, task.name, who.id))
    for timer in campaign.timers.values():
        if not timer.real:
            pending.append(Pending(present.timer_ends(timer), present.timer_clock(timer), timer.name))
    unfinished = [each for each in pending if each.left(present)]
    return sorted(unfinished, key=lambda each: present.until(each.ends, each.clock))


def _advances(campaign: Campaign) -> list[Completed]:
    return sorted(campaign.tables["completed"].values(), key=order)


def advanced(campaign: Campaign) -> int:
    """Seconds of downtime so far; 0 except between events."""
    if not between_events(campaign):
        return 0
    return sum(each.seconds for each in _advances(campaign))


def reports(campaign: Campaign) -> list[Report]:
    """Oldest first."""
    found = []
    since = 0
    for advance in _advances(campaign):
        found += [Report(advance.id, done, since + done.after) for done in advance.done]
        since += advance.seconds
    return found


def named(campaign: Campaign, thing: Pending | Done) -> str:
    if thing.who:
        return f"{campaign.name_of(thing.who)}'s {thing.name}"
    return f"the timer {thing.name}"


def day_of_downtime(seconds: int) -> str:
    """A week's work that is begun at once is done on day 7."""
    days_begun = (seconds + DAY - 1) // DAY
    return f"day {max(1, days_begun):,}"


def _data(campaign: Campaign, thing: Pending | Done) -> dict[str, Any]:
    if thing.who:
        return {"kind": "work", "name": thing.name, "who": campaign.name_of(thing.who)}
    return {"kind": "timer", "name": thing.name, "who": None}


def done_data(campaign: Campaign, done: Done) -> dict[str, Any]:
    return _data(campaign, done) | {"after": done.after}


def pending_data(present: Present, pending: Pending) -> dict[str, Any]:
    return _data(present.campaign, pending) | {"left": pending.left(present)}


def _cell(campaign: Campaign, thing: Pending | Done) -> Cell:
    whose = campaign.name_of(thing.who) if thing.who else "a timer"
    return Cell(thing.name, below=whose)


def pending_cells(present: Present, pending: Pending) -> list[Cell]:
    campaign = present.campaign
    left = pending.left(present)
    day = ""
    if between_events(campaign):
        day = f"on {day_of_downtime(advanced(campaign) + left)}"
    return [_cell(campaign, pending), Cell(countdown(left), bold=True, below=day)]


def report_cells(campaign: Campaign, report: Report) -> list[Cell]:
    when = f"on {day_of_downtime(report.since)}" if between_events(campaign) else "done"
    return [_cell(campaign, report.done), Cell(f"✔ {when}", "good")]


def downtime_words(present: Present) -> str:
    if not between_events(present.campaign):
        return "Work counts down while play runs. Once an event has ended, only Advance moves it on."
    seconds = advanced(present.campaign)
    so_far = spoken(seconds) if seconds else "none"
    if present.halted:
        return f"Downtime so far: {so_far}. Only Advance moves time on."
    return f"Downtime so far: {so_far}. Play is running, so real time counts too."
