"""From an instant of play to what a wristwatch showed then, or will show."""

from bisect import bisect_left

from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.present import Present
from gm_companion.rules.time_grades import DAY

FURTHEST = 300 * DAY * 1000  # A watch's reading has no year.


def instant_of(present: Present, play: int) -> int | None:
    """When play time first reached this, or will if nobody halts it. None if it waits on a halt, or is sealed."""
    if play > present.play:
        if present.halted:
            return None
        return present.moment.at + play - present.play
    if present.campaign.seal and play < present.campaign.clock.play(present.campaign.horizon):
        return None
    instants = range(-FOREVER // 2, present.moment.at + 1)
    return instants[bisect_left(instants, play, key=present.campaign.clock.play_at)]


def reading(present: Present, instant: int | None) -> str:
    """`14:03:20`, or nothing for a time that no watch can give."""
    if instant is None or instant - present.moment.at > FURTHEST:
        return ""
    return present.moment.watch(instant, seconds=True)
