"""The cues in the order in which they are expected, with the words for each."""

from collections.abc import Container
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.cues import (
    DueTime,
    cues_of,
    date_of,
    due_time,
    firings,
    first_day,
    watch_instant,
)
from gm_companion.campaign.records import entered
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.cues import WEEKDAYS, Cue, Firing, Watch
from gm_companion.features.clock.wristwatch import instant_of
from gm_companion.features.cues.links import link_names
from gm_companion.language.kinds.watch_times import in_figures
from gm_companion.rules.time_grades import DAY, HOUR, MINUTE, countdown, spoken, typed, whole_seconds

NO_WARNING = "none"

State = Literal["fired", "skipped", "due", "coming", "waiting"]
_AS_EVENTS_RUN = (*WEEKDAYS[2:], *WEEKDAYS[:2])  # A long weekend ends on Monday.
_HALF_A_YEAR = timedelta(183)


class Slot(NamedTuple):
    """A cue's place in the running order."""

    cue: Cue
    firing: Firing | None
    due: DueTime | None
    expected: int | None  # On the timeline: when it was fired, or will be if all goes to plan.
    day: str  # `Sat 1 May`, or `Day 2` until the event starts. Empty if nobody can tell.

    def state(self, present: Present) -> State:
        if self.firing:
            return "skipped" if self.firing.skipped else "fired"
        if not self.due:
            return "waiting"
        if self.due.until(present) <= 0:
            return "due"
        return "coming"

    def time(self, present: Present) -> str:
        """On the watch, to the minute. A `~` marks one that depends on what happens before it."""
        if self.expected is None:
            return ""
        reading = f"{present.moment.local(self.expected):%H:%M}"
        if self.cue.watch or self.state(present) in ("fired", "due"):
            return reading
        return f"~{reading}"


def running_order(present: Present) -> list[Slot]:
    """By time, and then those that have none. A cue never comes before the one that it follows."""
    cues = cues_of(present.campaign)
    first = first_day(present) or _likely_first_day(present)
    slots: dict[str, Slot] = {}
    for cue in sorted(cues.values(), key=lambda each: entered(each.id)):
        for each in reversed([cue, *leaders(present.campaign, cue, until=slots)]):
            if each.id not in slots:
                slots[each.id] = _slot(present, each, slots.get(each.follows or ""), first)
    return sorted(slots.values(), key=lambda slot: (slot.expected is None, slot.expected or 0))


def slot_of(present: Present, cue: Cue) -> Slot:
    return next(slot for slot in running_order(present) if slot.cue.id == cue.id)


def leaders(campaign: Campaign, cue: Cue, until: Container[str] = ()) -> list[Cue]:
    """The cue that this follows, the one that that follows, and so on. A hand edit may have made a circle."""
    found: dict[str, Cue] = {}
    leader = cues_of(campaign).get(cue.follows or "")
    while leader and leader.id not in found and leader.id not in until:
        found[leader.id] = leader
        leader = cues_of(campaign).get(leader.follows or "")
    return list(found.values())


def _likely_first_day(present: Present) -> date:
    """Until the event starts, its cues still need an order and room on a chart."""
    tomorrow = present.moment.local(present.moment.at).date() + timedelta(1)
    days = {cue.watch.day for cue in cues_of(present.campaign).values() if cue.watch}
    for weekday in _AS_EVENTS_RUN:
        if weekday in days:
            return date_of(weekday, tomorrow)
    return tomorrow


def _slot(present: Present, cue: Cue, leader: Slot | None, first: date) -> Slot:
    firing = firings(present.campaign).get(cue.id)
    due = due_time(present, cue)
    now = present.moment.at
    if firing and not (firing.skipped and cue.watch):
        return Slot(cue, firing, due, firing.at, _date_words(present, firing.at))
    if due:
        expected = _when_due(present, due)
        return Slot(cue, firing, due, expected, _date_words(present, expected))
    if cue.watch:
        expected = (watch_instant(present, cue.watch, first) or now) + cue.delay * 1000
        return Slot(cue, firing, None, expected, _day_of_the_event(present, expected, cue.watch.day, first))
    if not leader or leader.expected is None or leader.firing:
        return Slot(cue, None, None, None, "")
    expected = max(now, leader.expected) + (cue.seconds + cue.delay) * 1000
    if _awaits_the_event(leader):
        return Slot(cue, None, None, expected, _day_of_the_event(present, expected, leader.day.lower(), first))
    return Slot(cue, None, None, expected, _date_words(present, expected))


def _when_due(present: Present, due: DueTime) -> int:
    """While play is halted, as if it resumed now."""
    return instant_of(present, due.ends, due.clock) or present.moment.at + due.until(present)


def _awaits_the_event(slot: Slot) -> bool:
    return slot.day.startswith("Day ") or slot.day.lower() in WEEKDAYS


def _day_of_the_event(present: Present, instant: int, like: str, first: date) -> str:
    day = present.moment.local(instant).date()
    if like in WEEKDAYS:
        return WEEKDAYS[day.weekday()].title()
    return f"Day {(day - first).days + 1}"


def _date_words(present: Present, instant: int) -> str:
    return date_words(present, present.moment.local(instant).date())


def date_words(present: Present, day: date) -> str:
    words = f"{day:%a} {day.day} {day:%b}"
    if abs(day - present.moment.local(present.moment.at).date()) > _HALF_A_YEAR:
        words += f" {day.year}"
    return words


def watch_words(present: Present, watch: Watch) -> str:
    day = watch.day.capitalize()
    if watch.is_dated:
        day = date_words(present, date.fromisoformat(watch.day))
    return f"{day}, {in_figures(watch.reading)}"


def timing_words(present: Present, cue: Cue) -> str:
    """How it was planned: `Day 2, 14:00`, or `20 minutes after Toast`."""
    leader = cues_of(present.campaign).get(cue.follows or "")
    if cue.watch:
        words = watch_words(present, cue.watch)
    elif leader and cue.seconds:
        words = f"{spoken(cue.seconds)} after {leader.name}"
    elif leader:
        words = f"straight after {leader.name}"
    else:
        return "when you say"
    if cue.delay:
        words += f", put off by {spoken(cue.delay)}"
    return words


def state_words(present: Present, slot: Slot) -> str:
    """A few words, for a list."""
    if slot.firing:
        return "– skipped" if slot.firing.skipped else "✓ fired"
    if not slot.due:
        return "waiting"
    until = slot.due.until(present)
    if until <= 0:
        return "● DUE"
    return f"in {_left_words(until)}"


def _left_words(milliseconds: int) -> str:
    """`4:05`, but `2h 54m`, which can't be taken for a time of day."""
    seconds = whole_seconds(milliseconds)
    if HOUR <= seconds < DAY:
        return f"{seconds // HOUR}h {seconds % HOUR // MINUTE}m"
    return countdown(seconds)


def standing(present: Present, slot: Slot) -> str:
    """How it stands, to follow its name in a sentence."""
    if slot.firing and slot.firing.skipped:
        return "was skipped"
    if slot.firing:
        return f"was fired at {present.moment.watch(slot.firing.at)}"
    if not slot.due:
        return _wait_words(present, slot.cue)
    until = slot.due.until(present)
    if until <= 0:
        return f"has been due for {_left_words(-until)}, and waits to be fired"
    left = _left_words(until)
    if slot.due.clock.real:
        return f"is due in {left}, on {slot.day} at {slot.time(present)}"
    return f"is due in {left} of play"


def _wait_words(present: Present, cue: Cue) -> str:
    leader = cues_of(present.campaign).get(cue.follows or "")
    if cue.watch:
        return f"is set for {timing_words(present, cue)}, and waits for the event to start"
    if not leader:
        return "waits for you to fire it"
    if leader.id in firings(present.campaign):
        return f"waits for you to fire it, since {leader.name} was skipped"
    return f"comes {timing_words(present, cue)}"


def cue_words(present: Present, slot: Slot) -> str:
    return f"{slot.cue.name} {standing(present, slot)}"


def typed_warning(cue: Cue) -> str:
    """Nothing if it is the usual."""
    if cue.warning is None:
        return ""
    return typed(cue.warning) or NO_WARNING


def cue_data(present: Present, slot: Slot) -> dict[str, Any]:
    cue = slot.cue
    state = slot.state(present)
    leader = cues_of(present.campaign).get(cue.follows or "")
    left = None
    time = None
    if state == "fired":
        left = 0
    elif slot.due and state != "skipped":
        left = whole_seconds(slot.due.until(present))
    if left is not None and slot.expected is not None:
        time = present.moment.local(slot.expected).isoformat(timespec="seconds")
    return {
        "name": cue.name,
        "state": state,
        "left": left,
        "fired": state == "fired",
        "time": time,
        "after": leader.name if leader else None,
        "delay": cue.delay,
        "warning": cue.warns_ahead,
        "place": cue.place,
        "crew": cue.crew,
        "notes": cue.notes,
        "links": link_names(present.campaign, cue),
        "command": cue.command or None,
    }
