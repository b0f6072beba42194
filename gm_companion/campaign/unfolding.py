"""One character's fold, gone through again slowly: every fact, and everything that time alone did in between.

It holds no rule. What a fact did is read from the fold's own story, and what time did from the fold's own functions.
"""

from collections.abc import Generator, Iterator
from heapq import merge
from operator import itemgetter
from typing import NamedTuple

from gm_companion.campaign.fold import Step, Story
from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Dawn, Order, Rule, after_all_at, order
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.lace.passing import next_change, passed, through_plain_harm

_LOWEST_TOLD = -10  # HP. From here on an affliction's harm is one turn, or harm every second would bury the story.


class Turn(NamedTuple):
    cause: AnyFact | Dawn | Rule | None  # None: time alone.
    before: Condition
    after: Condition
    future: bool = False  # It will happen if nothing more is done.


def unfolded(present: Present, story: Story) -> Iterator[Turn]:
    """From the first step of `story`, which may be the tail of a longer one, until nothing more would change."""
    campaign = present.campaign
    position = story[0].position
    who = story[0].condition
    everyones: list[Dawn | Rule] = [*campaign.clocks.dawns, *campaign.rule_changes]
    events = sorted(((order(each), each) for each in everyones if order(each) > position), key=itemgetter(0))
    happenings: Iterator[tuple[Order, Step | Dawn | Rule]]
    happenings = merge(((step.position, step) for step in story[1:]), events, key=itemgetter(0))
    for at, happening in happenings:
        who = campaign.calendar.in_step(Step(position, who), at).condition
        who = yield from _waiting(who, max(who.now, campaign.clocks.play(who.clock, at)), last_instant_open=True)
        if isinstance(happening, Step):
            # A binding that is reported as finished takes no time, and is one turn with its result.
            after = passed(happening.condition, happening.condition.now, last_instant_open=True)
            yield Turn(campaign.facts[happening.fact], who, after)
        else:
            after = campaign.calendar.carried(Step(position, who), at)
            yield Turn(happening, who, after)
        position = at
        who = after
    who = campaign.calendar.in_step(Step(position, who), after_all_at(present.moment.at)).condition
    who = yield from _waiting(who, present.play_on(who.clock))
    for turn in _waiting(who, FOREVER):
        if turn.before.due or turn.before.dead:
            break
        yield turn._replace(future=True)


def _waiting(who: Condition, until: int, *, last_instant_open: bool = False) -> Generator[Turn, None, Condition]:
    """What is finished at an instant comes before what shuts at it, as it does in the fold."""
    while (time := next_change(who)) is not None and time <= until:
        finished = passed(who, time, last_instant_open=True)
        yield Turn(None, who, finished)
        who = finished
        if time == until and last_instant_open:
            break
        who = passed(finished, time)
        yield Turn(None, finished, who)
        if who.afflictions and who.hp <= _LOWEST_TOLD:
            before = who
            who = through_plain_harm(before, until)
            yield Turn(None, before, who)
    return passed(who, until, last_instant_open=last_instant_open)
