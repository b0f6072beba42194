"""The GM's journal: dated pages, each an entry of the world. It has nothing to do with storage's `journal.log`."""

from datetime import date, datetime, timedelta

from gm_companion.campaign.queries.schedule import events
from gm_companion.campaign.state import Campaign
from gm_companion.world.days import day_title
from gm_companion.world.entry import JOURNAL_PAGE, Entry
from gm_companion.world.gazetteer import Gazetteer
from gm_companion.world.names import linkable

_END_OF_THE_NIGHT = 5  # O'clock.
_LONGEST_EVENT_NAME = 60


def todays_page(world: Gazetteer, now: datetime) -> Entry | None:
    """The latest one for today. An evening that has run past midnight keeps its page."""
    days = [now.date()]
    if now.hour < _END_OF_THE_NIGHT:
        days.append(now.date() - timedelta(days=1))
    return next((page for page in world.of_kind(JOURNAL_PAGE) if page.date in days), None)


def new_title(campaign: Campaign, world: Gazetteer, day: date) -> str:
    """The day, with the name of any event that is under way, and a number if that is taken."""
    title = day_title(day)
    for event in events(campaign):
        if event.until is None:
            title = f"{title}, {linkable(event.name)[:_LONGEST_EVENT_NAME].strip()}"
    unused = title
    number = 1
    while world.named(unused):
        number += 1
        unused = f"{title} ({number})"
    return unused
