"""The referee's own timers."""

from typing import Any

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.scenes import halt_note, scene_name
from gm_companion.campaign.records import Timer
from gm_companion.features.clock.deadlines import timer_deadlines
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import DAY, HOUR, MINUTE, countdown, whole_seconds


def timers_in_order(present: Present) -> list[Timer]:
    """Those still running, soonest first; then those that are over, latest first."""
    left = {each.subject: each.until(present) for each in timer_deadlines(present.campaign)}
    return sorted(present.campaign.timers.values(), key=lambda timer: (left[timer.id] <= 0, abs(left[timer.id])))


def timer_data(present: Present, timer: Timer) -> dict[str, Any]:
    until = present.timer_until(timer)
    return {
        "name": timer.name,
        "left": whole_seconds(until),
        "over": whole_seconds(-until),
        "length": timer.seconds,
        "real": timer.real,
        "scene": scene_name(present.campaign, present.timer_clock(timer).scene) or None,
    }


def timer_words(present: Present, timer: Timer) -> str:
    until = present.timer_until(timer)
    if until <= 0:
        return f"{timer.name} ran out {_ago(whole_seconds(-until))}"
    left = countdown(whole_seconds(until))
    if timer.real:
        return f"{timer.name} has {left} of real time left"
    return f"{timer.name} has {left} left{_scene_note(present, timer)}"


def _scene_note(present: Present, timer: Timer) -> str:
    clock = present.timer_clock(timer)
    if not clock.scene:
        return ""
    return f" ({halt_note(present, clock) or scene_name(present.campaign, clock.scene)})"


def timer_cells(present: Present, timer_id: str) -> list[Cell]:
    timer = present.campaign.timers[timer_id]
    name = timer.name + _scene_note(present, timer)
    if timer.real:
        name += " (real time)"
    if timer.hidden:
        name += " (hidden)"
    until = present.timer_until(timer)
    if until <= 0:
        return [Cell("over", "muted"), Cell(name, "muted", below=f"ran out {_ago(whole_seconds(-until))}")]
    return [Cell(countdown(whole_seconds(until)), bold=True, digits=True), Cell(name)]


def _ago(seconds: int) -> str:
    """In words, since `11:01:39` would read as a time of day."""
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if seconds >= length:
            return f"{counted(seconds // length, unit)} ago"
    return "just now"
