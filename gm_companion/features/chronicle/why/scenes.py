"""The halts that stopped someone's clock, and the first aid that took them from scene to scene."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gm_companion.campaign.fold import Story
from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.scenes import scene_name
from gm_companion.campaign.state import Campaign
from gm_companion.features.chronicle.why.reasons import lasting
from gm_companion.features.chronicle.why.steps import Said, Step
from gm_companion.features.clock.wristwatch import reading
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Move


class Held(NamedTuple):
    """A halt of the game, or as much of a scene's halt as someone was there for."""

    start: int
    end: int | None  # None: it holds them still.
    scene: str | None
    reason: str


def halts_of(present: Present, story: Story) -> list[Held]:
    """In order. Those of the game, and those of one scene, are merged where they overlap."""
    held = list(_held(present, None, -FOREVER, FOREVER))
    arrivals = [next(steps) for _, steps in groupby(story, key=lambda step: step.condition.scene)]
    leavings = [*(step.position[0] for step in arrivals[1:]), FOREVER]
    for arrival, left in zip(arrivals, leavings, strict=True):
        if arrival.condition.scene:
            held += _held(present, arrival.condition.scene, arrival.position[0], left)
    return sorted(held, key=lambda each: each.start)


def _held(present: Present, scene: str | None, arrived: int, left: int) -> Iterator[Held]:
    clocks = present.campaign.clocks
    explained = [each for each in clocks.stoppages(scene) if each.reason]
    for begins, ends in clocks.own_halts(scene):
        start = max(begins, arrived)
        end = min(ends, left)
        if start >= end or start > present.moment.at:
            continue
        parts = [each for each in explained if each.at < end and start < each.until]
        reason = "; ".join(dict.fromkeys(each.reason for each in parts))
        yield Held(start, None if end == FOREVER else end, scene, reason)


def halt_step(present: Present, halt: Held) -> Step:
    what = f"{scene_name(present.campaign, halt.scene) or 'Play'} is halted"
    if halt.end is not None:
        what += f" until {present.moment.watch(halt.end)}, for {lasting(halt.end - halt.start)}"
    if halt.reason and not present.secrets_hidden:
        what += f" ({halt.reason})"
    rule = "No countdown runs during a halt."
    if halt.scene:
        rule = "A scene's halt stops the countdowns of those who are in it, while they are. Overlaps count once."
    return Step(halt.start, reading(present, halt.start), f"{what}.", rule)


def taken_along(campaign: Campaign, fact: AnyFact, before: Condition, after: Condition) -> Iterator[Said]:
    """A change of scene that was no move of their own."""
    if before.scene == after.scene or (isinstance(fact, Move) and fact.who == after.id):
        return
    what = f"{after.name} is now in {scene_name(campaign, after.scene) or 'no scene'}."
    yield Said(what, "A medic joins their patient's scene, and the two move together until the treatment ends.")
