"""Everyone's condition in one state of the campaign. It is worked out from the state before, where there is one."""

from collections.abc import Mapping, Sequence

from gm_companion.campaign.fold import BEGINNING, END, Calendar, Replay, Story, first_step
from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.records import Change, Character, ClockFact, Dawn, Person, Rule, after_all_at, order
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Improve
from gm_companion.rules.lace.passing import next_change, passed
from gm_companion.rules.refusal import Refusal


class Conditions:
    def __init__(self, calendar: Calendar, before: "Conditions | None" = None) -> None:
        self._calendar = calendar
        self._stories: dict[str, Story] = dict(before._stories) if before else {}
        self._involved: dict[str, tuple[str, ...]] = dict(before._involved) if before else {}  # By fact.
        # A story, its condition lately, and when that next changes.
        self._latest: dict[str, tuple[Story, Condition, int]] = dict(before._latest) if before else {}

    @classmethod
    def of(
        cls,
        calendar: Calendar,
        characters: Mapping[str, Character],
        facts: Mapping[str, AnyFact],
        facts_of: Mapping[str, Sequence[AnyFact]],
    ) -> "Conditions":
        new = cls(calendar)
        replay = Replay(calendar, facts, new._stories, new._involved)
        for character in characters.values():
            replay.rewrite(character.id, BEGINNING, first_step(character, facts_of.get(character.id, ())))
        for fact_id in facts:
            replay.again(fact_id)
        replay.run()
        return new

    def after(
        self,
        changes: Sequence[Change],
        calendar: Calendar,
        characters: Mapping[str, Character],
        facts: Mapping[str, AnyFact],
        facts_of: Mapping[str, Sequence[AnyFact]],
    ) -> "Conditions":
        new = Conditions(calendar, self)
        replay = Replay(calendar, facts, new._stories, new._involved)
        for change in changes:
            if change.table == "characters" and _matters(change):
                new._start_again(replay, change.id, characters.get(change.id), facts_of.get(change.id, ()))
            elif isinstance(change.before, AnyFact):
                for who in self._involved.get(change.id, ()):
                    replay.rewrite(who, order(change.before))
                new._involved.pop(change.id, None)
            for record in (change.before, change.after):
                if isinstance(record, Improve):  # The story now begins from other stats.
                    new._start_again(replay, record.who, characters.get(record.who), facts_of.get(record.who, ()))
                if isinstance(record, ClockFact | Rule):  # It moves, or changes, only what came after.
                    position = order(record)
                    for who in [who for who, story in new._stories.items() if story[-1].position > position]:
                        replay.rewrite(who, position)
                    if isinstance(record, Dawn | Rule) or calendar.has_events_after(position):
                        new._latest.clear()
            if change.table == "facts":
                replay.again(change.id)
        replay.run()
        return new

    def _start_again(self, replay: Replay, who: str, character: Character | None, theirs: Sequence[AnyFact]) -> None:
        for fact_id in (*(step.fact for step in self._stories.pop(who, ())), *(fact.id for fact in theirs)):
            replay.again(fact_id)
        if character:
            replay.rewrite(who, BEGINNING, first_step(character, theirs))

    def now(self, character_id: str, play: int) -> Condition:
        """With every fact in. It stays the same object until something changes, so its `now` may be earlier."""
        story, known = self._stories[character_id], self._latest.get(character_id)
        if known and known[0] is story and known[1].now <= play < known[2]:
            return known[1]
        condition = passed(self._calendar.carried(story[-1], END), play)
        change = next_change(condition)
        self._latest[character_id] = (story, condition, FOREVER if change is None else change)
        return condition

    def next_change(self, character_id: str) -> int:
        """Until when the condition that `now` last gave will hold."""
        return self._latest[character_id][2]

    def then(self, character_id: str, instant: int) -> Condition:
        """As things stood at an instant, for judging a command that is dated to it."""
        return self._calendar.before(self._stories[character_id], after_all_at(instant))

    def altered_since(self, before: "Conditions") -> set[str]:
        """Those whose facts now tell another story."""
        if before is self:
            return set()
        return {who for who, story in self._stories.items() if before._stories.get(who) is not story}

    def void(self, character_id: str) -> dict[str, Refusal]:
        """Their facts that have no effect, with the reason for each."""
        return {step.fact: step.void for step in self._stories[character_id] if step.void}


def _matters(change: Change) -> bool:
    before, after = change.before, change.after
    if isinstance(before, Person) and isinstance(after, Person):
        return (before.name, before.sheet) != (after.name, after.sheet)
    return True
