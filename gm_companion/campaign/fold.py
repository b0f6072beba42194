"""From timed facts to conditions. Nothing counts down in memory: a late report is only an insertion.

Facts are played in order of instant and then of entry. Each character's condition is kept after every fact that
involved them, so a change replays only what came after it, and only for those whom it turns out to alter: a late hit
on a medic reopens the patient's wound, but a late hit on a patient leaves the medic's other patients alone.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.play_clock import FOREVER, Clocks
from gm_companion.campaign.records import Order, Rule, after_all_at, order
from gm_companion.campaign.work import STRIDE, Progress, Work
from gm_companion.rules.house import HouseRules, house_rule
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.lace.injury import at_dawn
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.lace.play import happened
from gm_companion.rules.lace.scenes import kept_in_step, waits_on_another_scene
from gm_companion.rules.refusal import Refusal

BEGINNING: Order = (-2 * FOREVER, 0, 0)
END: Order = (FOREVER, 0, 0)
POSITION = itemgetter(0)
REPLAYING = "Playing the record through"


class Step(NamedTuple):
    """One character, as one fact left them."""

    position: Order
    condition: Condition
    fact: str = ""
    void: Refusal | None = None  # Why it can't have happened, if it is theirs and can't.


Story = Sequence[Step]


class Calendar:
    """What happens to everyone alike: play time passing, dawns, and changes of house rule."""

    def __init__(self, clocks: Clocks, rule_changes: Sequence[Rule], horizon: Order = BEGINNING) -> None:
        self.clocks = clocks
        self.horizon = horizon  # Up to the horizon, facts are sealed.
        rules = HouseRules()
        events: list[tuple[Order, HouseRules | None]] = [(order(dawn), None) for dawn in clocks.dawns]
        for change in rule_changes:
            rules = house_rule(change.name).changed(rules, change.value)
            events.append((order(change), rules))
        self._events = sorted(events, key=POSITION)

    def rules_at(self, position: Order) -> HouseRules:
        for at, rules in reversed(self._events):
            if rules and at <= position:
                return rules
        return HouseRules()

    def has_events_after(self, position: Order) -> bool:
        return bool(self._events) and self._events[-1][0] > position

    def carried(self, step: Step, to: Order) -> Condition:
        """Through the dawns and rule changes that lie between."""
        who = step.condition
        first = bisect_right(self._events, step.position, key=POSITION)
        for position, rules in self._events[first:]:
            if position > to:
                break
            who = passed(who, max(who.now, self.clocks.play(who.clock, position)), last_instant_open=True)
            who = replace(who, rules=rules) if rules else at_dawn(who)
        return who

    def before(self, story: Story, position: Order) -> Condition:
        """As they stood for something that happened there."""
        step = story[bisect_left(story, position, key=POSITION) - 1]
        return self.brought_to(step, position)

    def brought_to(self, step: Step, position: Order) -> Condition:
        play = self.clocks.play(step.condition.clock, position)
        return passed(self.carried(self.in_step(step, position), position), play, last_instant_open=True)

    def in_step(self, step: Step, to: Order) -> Step:
        """With whatever they await from another scene corrected for the halts, of theirs and of that, up to there."""
        who = step.condition
        if not waits_on_another_scene(who):
            return step

        def drift(scene: str | None, time: int) -> int:
            other = self.clocks.set_to(who.now, scene, step.position)
            position = min(to, after_all_at(self.clocks.reaches(other, time, to[0])))
            position = max(position, step.position)
            return self.clocks.play(who.clock, position) - self.clocks.play(other, position)

        return step._replace(condition=kept_in_step(who, drift))


class Replay:
    """Brings `stories` and `involved` up to date, in place. A story that is altered is replaced, never changed."""

    def __init__(
        self,
        calendar: Calendar,
        facts: Mapping[str, AnyFact],
        stories: dict[str, Story],
        involved: dict[str, tuple[str, ...]],
    ) -> None:
        self._calendar = calendar
        self._facts = facts
        self._stories = stories
        self._involved = involved
        self._rewriting: dict[str, list[Step]] = {}
        self._queue: list[tuple[Order, str]] = []
        self._queued: set[str] = set()

    @property
    def rewritten(self) -> Iterable[str]:
        return self._rewriting.keys() & self._stories.keys()

    def again(self, fact_id: str) -> None:
        if fact_id not in self._facts or fact_id in self._queued:
            return
        self._queued.add(fact_id)
        position = order(self._facts[fact_id])
        if position > self._calendar.horizon:
            heappush(self._queue, (position, fact_id))

    def rewrite(self, who: str, since: Order, start: Step | None = None) -> None:
        """Their story no longer holds from there on, so every fact that involved them since is played again."""
        story = self._stories.get(who, ())
        keep = 0 if start else max(1, bisect_left(story, since, key=POSITION))
        for step in story[keep:]:
            self.again(step.fact)
        if start:
            self._open(who, [start])
        elif keep < len(story) or (story and who not in self._rewriting):
            self._open(who, list(story[:keep]))

    def _open(self, who: str, steps: list[Step]) -> None:
        self._stories[who] = steps
        self._rewriting[who] = steps

    def run(self) -> Work[None]:
        played = 0
        while self._queue:
            played += 1
            if played % STRIDE == 0:
                yield Progress(REPLAYING, played, len(self._queued))
            position, fact_id = heappop(self._queue)
            steps = self._play(self._facts[fact_id], position)
            for who in {*steps, *self._involved.get(fact_id, ())} & self._stories.keys():
                if not self._is_open(who, position) and self._differs(who, position, steps.get(who)):
                    self.rewrite(who, position)
                if self._is_open(who, position) and who in steps:
                    self._rewriting[who].append(steps[who])
            self._involved[fact_id] = tuple(steps)

    def _is_open(self, who: str, position: Order) -> bool:
        """Their story is being written afresh, and has got as far as this."""
        return who in self._rewriting and self._rewriting[who][-1].position < position

    def _differs(self, who: str, position: Order, new: Step | None) -> bool:
        story = self._stories[who]
        index = bisect_left(story, position, key=POSITION)
        old = story[index] if index < len(story) and story[index].position == position else None
        if not old or not new:
            return old is not new
        return old.condition != new.condition or str(old.void) != str(new.void)

    def _play(self, fact: AnyFact, position: Order) -> dict[str, Step]:
        """A step for everyone whom it looked at, since a change to any of them could change what it does."""
        seen: dict[str, Condition] = {}

        def cast(who: str) -> Condition | None:
            if who not in seen and who in self._stories:
                seen[who] = self._calendar.before(self._stories[who], position)
            return seen.get(who)

        void: dict[str, Refusal] = {}
        if subject := cast(fact.who):
            try:
                changed = happened(subject, fact, cast)
            except Refusal as refusal:
                void[fact.who] = refusal.with_traceback(None)
            else:
                seen |= {who: self._with_clock_set(seen[who], now, position) for who, now in changed.items()}
        return {who: Step(position, now, fact.id, void.get(who)) for who, now in seen.items()}

    def _with_clock_set(self, was: Condition, now: Condition, position: Order) -> Condition:
        """Someone who has changed scene carries on from the time that their clock had reached."""
        if now.scene == was.scene:
            return now
        clocks = self._calendar.clocks
        return replace(now, clock=clocks.set_to(clocks.play(was.clock, position), now.scene, position))
