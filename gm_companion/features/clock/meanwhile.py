"""What fell due while nobody was looking."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character, after_all_at
from gm_companion.features.clock.deadlines import Deadline, character_deadlines, cue_deadlines, timer_deadlines
from gm_companion.rules.lace.passing import next_change, passed


class Fell(NamedTuple):
    """A deadline that has come, and when."""

    at: int  # On the timeline.
    deadline: Deadline


def fell_due(present: Present, since: int) -> list[Fell]:
    """In order. Nothing was entered after `since`, so each clock ran all the while or was halted all the while."""
    campaign = present.campaign

    def wait_for(deadline: Deadline) -> int:
        return deadline.ends - campaign.clocks.play(deadline.clock, after_all_at(since))

    deadlines = [each for who in campaign.cast for each in _of_character(present, who, since)]
    the_referees = [*timer_deadlines(campaign), *cue_deadlines(present)]
    deadlines += [each for each in the_referees if wait_for(each) > 0 and each.until(present) <= 0]
    fell = [Fell(since + wait_for(deadline), deadline) for deadline in deadlines]
    return sorted(fell, key=lambda each: (each.at, each.deadline.kind == "death"))


def _of_character(present: Present, character: Character, since: int) -> Iterator[Deadline]:
    """A step at a time, since a treatment that finishes first takes a deadline away."""
    who = present.campaign.conditions.then(character.id, since)
    start = who.now
    while (time := next_change(who)) is not None and time <= present.play_on(who.clock):
        before = who
        who = passed(who, time)
        if time > start:
            coming = character_deadlines(present, character, before)
            yield from (each for each in coming if each.ends == time and each.kind != "death")
            if who.due and not before.due:
                yield from (each for each in character_deadlines(present, character, who) if each.kind == "death")


def fell_line(present: Present, fell: Fell) -> str:
    return f"{present.moment.watch(fell.at, seconds=True)}  {fell.deadline.come}"


def fell_data(present: Present, fell: Fell) -> dict[str, Any]:
    time = present.moment.local(fell.at).isoformat(timespec="seconds")
    return {"time": time, "kind": fell.deadline.kind, "text": fell.deadline.come}
