"""Long work: what is under way, when it finishes, and what each advance saw completed."""

from typing import Any, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.schedule import between_events
from gm_companion.campaign.records import order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.events import Completed, Done
from gm_companion.rules.time_grades import DAY, countdown, spoken


class Pending(NamedTuple):
    ends: int  # In play time.
    name: str
    who: str = ""  # Nobody, for a timer.


class Report(NamedTuple):
    """Something completed, `since` seconds of advances after an event last ended."""

    entry: str
    done: Done
    since: int


def under_way(present: Present) -> list[Pending]:
    """Work, and the timers that follow play, soonest first. First aid is the Field's business."""
    campaign = present.campaign
    tasks = ((who.id, present.condition(who.id).task) for who in campaign.cast)
    work = [Pending(task.ends, task.name, who) for who, task in tasks if task and not task.patient]
    timers = [Pending(present.timer_ends(timer), timer.name) for timer in campaign.timers.values() if not timer.real]
    return sorted((each for each in (*work, *timers) if each.ends > present.play), key=lambda each: each.ends)


def _advances(campaign: Campaign) -> list[Completed]:
    return sorted(campaign.tables["completed"].values(), key=order)


def advanced(campaign: Campaign) -> int:
    """Seconds of downtime so far; 0 except between events."""
    return sum(each.seconds for each in _advances(campaign)) if between_events(campaign) else 0


def reports(campaign: Campaign) -> list[Report]:
    """Oldest first."""
    found, since = [], 0
    for advance in _advances(campaign):
        found += [Report(advance.id, done, since + done.after) for done in advance.done]
        since += advance.seconds
    return found


def named(campaign: Campaign, thing: Pending | Done) -> str:
    return f"{campaign.name_of(thing.who)}'s {thing.name}" if thing.who else f"the timer {thing.name}"


def day_of_downtime(seconds: int) -> str:
    """A week's work that is begun at once is done on day 7."""
    return f"day {max(1, -(-seconds // DAY)):,}"


def _data(campaign: Campaign, thing: Pending | Done) -> dict[str, Any]:
    who = campaign.name_of(thing.who) if thing.who else None
    return {"kind": "work" if thing.who else "timer", "name": thing.name, "who": who}


def done_data(campaign: Campaign, done: Done) -> dict[str, Any]:
    return _data(campaign, done) | {"after": done.after}


def pending_data(present: Present, pending: Pending) -> dict[str, Any]:
    return _data(present.campaign, pending) | {"left": present.left(pending.ends)}


def _cell(campaign: Campaign, thing: Pending | Done) -> Cell:
    return Cell(thing.name, below=campaign.name_of(thing.who) if thing.who else "a timer")


def pending_cells(present: Present, pending: Pending) -> list[Cell]:
    campaign, left = present.campaign, present.left(pending.ends)
    day = f"on {day_of_downtime(advanced(campaign) + left)}" if between_events(campaign) else ""
    return [_cell(campaign, pending), Cell(countdown(left), bold=True, below=day)]


def report_cells(campaign: Campaign, report: Report) -> list[Cell]:
    when = f"on {day_of_downtime(report.since)}" if between_events(campaign) else "done"
    return [_cell(campaign, report.done), Cell(f"✔ {when}", "good")]


def downtime_words(present: Present) -> str:
    if not between_events(present.campaign):
        return "Work counts down while play runs. Once an event has ended, only Advance moves it on."
    so_far = advanced(present.campaign)
    rule = "Only Advance moves time on." if present.halted else "Play is running, so real time counts too."
    return f"Downtime so far: {spoken(so_far) if so_far else 'none'}. {rule}"
