"""From an instant of play to what a wristwatch showed then, or will show."""

from bisect import bisect_left

from gm_companion.campaign.present import Present
from gm_companion.rules.clock import Clock
from gm_companion.rules.time_grades import DAY

FURTHEST = 300 * DAY * 1000  # A watch's reading has no year.


def instant_of(present: Present, play: int, clock: Clock) -> int | None:
    """When this clock first showed a time, or will if nobody halts it. None if it waits on a halt, or is sealed."""
    campaign = present.campaign
    until = present.until(play, clock)
    if until > 0 and present.is_stopped(clock):
        return None
    if until > 0 or clock.real:
        return present.moment.at + until
    if campaign.seal and play < campaign.clocks.play(clock, campaign.horizon):
        return None
    return campaign.clocks.reaches(clock, play, present.moment.at)


def own_instant_of(present: Present, who: str, play: int) -> int | None:
    """The same for a time in someone's story, which may be from before they changed scene."""
    story = present.campaign.conditions.story(who)
    steps_before = bisect_left(story, play, key=lambda step: step.condition.now)
    return instant_of(present, play, story[max(0, steps_before - 1)].condition.clock)


def reading(present: Present, instant: int | None) -> str:
    """`14:03:20`, or nothing for a time that no watch can give."""
    if instant is None or instant - present.moment.at > FURTHEST:
        return ""
    return present.moment.watch(instant, seconds=True)
