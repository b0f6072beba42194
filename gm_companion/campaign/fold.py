"""From timed facts to conditions. Nothing counts down in memory: a late report is only an insertion."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.play_clock import FOREVER, PlayClock
from gm_companion.campaign.records import Character, Dawn, Order, Rule, order
from gm_companion.rules.house import HouseRules, house_rule
from gm_companion.rules.lace.condition import Condition, unhurt
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.lace.injury import at_dawn
from gm_companion.rules.lace.passing import passed
from gm_companion.rules.lace.play import happened
from gm_companion.rules.refusal import Refusal

BEGINNING: Order = (-FOREVER, 0, 0)


class Story(NamedTuple):
    """One character, as the last fact that touched them left them."""

    condition: Condition
    last: Order = BEGINNING
    void: tuple[tuple[str, Refusal], ...] = ()  # Their facts that can't have happened, and why.


class Fold:
    """Plays facts in order of instant and then of entry, for characters whose stories are linked."""

    def __init__(self, clock: PlayClock, stories: dict[str, Story]) -> None:
        self._clock = clock
        self.stories = stories

    @classmethod
    def of(
        cls,
        characters: Iterable[Character],
        facts: Iterable[AnyFact],
        rules: Sequence[Rule],
        clock: PlayClock,
        until: Order | None = None,
    ) -> "Fold":
        in_force = HouseRules()
        fold = cls(clock, {c.id: Story(unhurt(c.id, c.name, c.sheet, in_force, -FOREVER)) for c in characters})
        events: list[AnyFact | Rule | Dawn] = [*facts, *rules, *clock.dawns]
        for event in sorted(events, key=order):
            if until and order(event) > until:
                break
            if isinstance(event, Rule):
                in_force = house_rule(event.name).changed(in_force, event.value)
            if isinstance(event, Rule | Dawn):
                fold._for_everyone(event, in_force)
            else:
                fold.add(event)
        return fold

    def add(self, fact: AnyFact) -> None:
        position = order(fact)
        now = self._clock.play(position)

        def cast(character_id: str) -> Condition | None:
            story = self.stories.get(character_id)
            return passed(story.condition, now, last_instant_open=True) if story else None

        if who := cast(fact.who):
            try:
                changed = happened(who, fact, cast)
            except Refusal as refusal:
                story = self.stories[fact.who]
                self.stories[fact.who] = story._replace(void=(*story.void, (fact.id, refusal.with_traceback(None))))
                changed = {}
            # An impossible fact might become possible, so those that it names depend on its place in the order too.
            for character_id in {*changed, *fact.parties} & self.stories.keys():
                story = self.stories[character_id]
                self.stories[character_id] = Story(changed.get(character_id, story.condition), position, story.void)

    def _for_everyone(self, event: Rule | Dawn, rules: HouseRules) -> None:
        position = order(event)
        now = -FOREVER if event.at is None else self._clock.play(position)
        for character_id, story in self.stories.items():
            who = passed(story.condition, now, last_instant_open=True)
            who = at_dawn(who) if isinstance(event, Dawn) else replace(who, rules=rules)
            self.stories[character_id] = Story(who, position, story.void)
