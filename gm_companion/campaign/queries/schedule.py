"""Where a campaign stands among its events, and who was at each."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.records import order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.events import Event
from gm_companion.rules.text import plain


class Visit(NamedTuple):
    arrived: int  # The first time, if they came and went.
    left: int | None = None


@derived("events")
def events(campaign: Campaign) -> list[Event]:
    """Oldest first."""
    return sorted(campaign.tables["events"].values(), key=order)


def current_event(campaign: Campaign) -> Event | None:
    """The one under way."""
    return next((event for event in events(campaign)[-1:] if event.until is None), None)


def last_ended(campaign: Campaign) -> Event | None:
    """The latest that is over, even while another is under way. It ended at its `until`."""
    return next((event for event in reversed(events(campaign)) if event.until is not None), None)


def between_events(campaign: Campaign) -> bool:
    """One has ended and the next has not begun. Never so in a campaign that has had none."""
    return bool(events(campaign)) and not current_event(campaign)


def next_name(campaign: Campaign) -> str:
    """For an event that nobody troubles to name."""
    taken = {plain(event.name) for event in events(campaign)}
    return next(f"Event {n}" for n in count(len(events(campaign)) + 1) if f"event {n}" not in taken)


@derived("attendance")
def _visits(campaign: Campaign) -> Mapping[str, Mapping[str, Visit]]:
    found: dict[str, dict[str, Visit]] = {}
    for record in sorted(campaign.tables["attendance"].values(), key=order):
        theirs = found.setdefault(record.event, {})
        for who in record.who:
            if who in theirs:
                theirs[who] = theirs[who]._replace(left=record.at if record.leaving else None)
            elif not record.leaving:
                theirs[who] = Visit(record.at)
    return found


def visits(campaign: Campaign, event: Event) -> Mapping[str, Visit]:
    """Everyone who came, by character, with those who left early."""
    return _visits(campaign).get(event.id, {})


def has_attended(campaign: Campaign, who: str) -> bool:
    return any(who in theirs for theirs in _visits(campaign).values())
