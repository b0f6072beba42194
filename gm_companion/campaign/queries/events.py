"""Events and who came to them, as rows, words and JSON."""

from functools import cache
from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.schedule import Visit, events, visits
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.events import Event
from gm_companion.rules.text import listed


def attendees(campaign: Campaign, event: Event) -> list[tuple[Anyone, Visit]]:
    """By number, with any who have left the cast since."""
    came = [(campaign.people[who], visit) for who, visit in visits(campaign, event).items() if who in campaign.people]
    return sorted(came, key=lambda each: each[0].number)


def is_dead(present: Present, who: str) -> bool:
    return who in present.campaign.characters and present.condition(who).dead


def checked_in(present: Present) -> list[Anyone]:
    """The living who are at the event now, or were when the last one ended."""
    campaign = present.campaign
    if not events(campaign):
        return []
    came = visits(campaign, events(campaign)[-1])
    there = (who for who in campaign.everyone if who.id in came and came[who.id].left is None)
    return [who for who in there if not is_dead(present, who.id)]


def date_words(present: Present, instant: int) -> str:
    local = present.moment.local(instant)
    return f"{local.day} {local:%b %Y}"


def time_in(present: Present, event: Event, instant: int) -> str:
    """`14:03`, with the day once the event has run past its first midnight."""
    local = present.moment.local(instant)
    same_day = local.date() == present.moment.local(event.at).date()
    return f"{local:%H:%M}" if same_day else f"{local.day} {local:%b %H:%M}"


def span_words(present: Present, event: Event) -> str:
    """`1 May 2027, 14:00 to 18:30`."""
    start = f"{date_words(present, event.at)}, {time_in(present, event, event.at)}"
    if event.until is None:
        return f"under way since {start}"
    return f"{start} to {time_in(present, event, event.until)}"


def visit_words(present: Present, event: Event, visit: Visit) -> str:
    """Nothing for someone who was there throughout."""
    parts = []
    if visit.arrived > event.at:
        parts.append(f"arrived {time_in(present, event, visit.arrived)}")
    if visit.left is not None:
        parts.append(f"left {time_in(present, event, visit.left)}")
    return ", ".join(parts)


def event_text(present: Present, event: Event) -> str:
    came = []
    for who, visit in attendees(present.campaign, event):
        note = visit_words(present, event, visit)
        came.append(f"{who.name} ({note})" if note else who.name)
    names = listed(came, most=len(came)) or "nobody was checked in"
    return f"{event.name}, {span_words(present, event)}. Present: {names}."


def event_data(present: Present, event: Event) -> dict[str, Any]:
    @cache  # Most arrive at the same instant.
    def time(instant: int | None) -> str | None:
        return None if instant is None else present.moment.local(instant).isoformat(timespec="seconds")

    came = [
        {"name": who.name, "number": who.number, "arrived": time(visit.arrived), "left": time(visit.left)}
        for who, visit in attendees(present.campaign, event)
    ]
    return {"name": event.name, "started": time(event.at), "ended": time(event.until), "present": came}
