"""Everyone's condition in one state of the campaign, worked out on demand and remembered."""

from collections.abc import Iterable, Mapping, Sequence

from gm_companion.campaign.fold import Fold, Story
from gm_companion.campaign.play_clock import FOREVER, PlayClock
from gm_companion.campaign.records import Change, Character, Dawn, Person, Rule, after_all_at, order
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Timed
from gm_companion.rules.lace.passing import next_change, passed
from gm_companion.rules.refusal import Refusal


class Conditions:
    def __init__(
        self,
        characters: Mapping[str, Character],
        facts_of: Mapping[str, tuple[AnyFact, ...]],
        rules: Sequence[Rule],
        clock: PlayClock,
    ) -> None:
        self._characters, self._facts_of, self._rules, self._clock = characters, facts_of, rules, clock
        self._stories: dict[str, Story] = {}
        self._latest: dict[str, tuple[Story, Condition, int]] = {}  # A condition, and when it next changes.

    def now(self, character_id: str, play: int) -> Condition:
        """With every fact in. It stays the same object until something changes, so its `now` may be earlier."""
        story = self.story(character_id)
        known = self._latest.get(character_id)
        if known and known[0] is story and known[1].now <= play < known[2]:
            return known[1]
        condition = passed(story.condition, play)
        change = next_change(condition)
        self._latest[character_id] = (story, condition, FOREVER if change is None else change)
        return condition

    def then(self, character_id: str, instant: int) -> Condition:
        """As things stood at an instant, for judging a command that is dated to it."""
        story, position = self.story(character_id), after_all_at(instant)
        if story.last > position:
            story = self._fold(character_id, instant).stories[character_id]
        return passed(story.condition, self._clock.play(position), last_instant_open=True)

    def void(self, character_id: str) -> dict[str, Refusal]:
        """Their facts that have no effect, with the reason for each."""
        return dict(self.story(character_id).void)

    def story(self, character_id: str) -> Story:
        if character_id not in self._stories:
            self._stories.update(self._fold(character_id).stories)
        return self._stories[character_id]

    def linked(self, character_ids: Iterable[str]) -> set[str]:
        """These, and all who are joined to them by treatments and duels: a late hit on a medic reopens a wound."""
        found, waiting = set(character_ids), list(character_ids)
        while waiting:
            for fact in self._facts_of.get(waiting.pop(), ()):
                for party in fact.parties:
                    if party not in found:
                        found.add(party)
                        waiting.append(party)
        return found

    def inherit(self, old: "Conditions", changes: Sequence[Change]) -> None:
        """Keep from the state before whatever these changes can't have touched."""
        stale: set[str] = set()
        stories = dict(old._stories)
        for change in changes:
            for record in (change.before, change.after):
                if isinstance(record, Rule | Dawn):
                    return
                if isinstance(record, AnyFact):
                    stale.update(record.parties)
                elif isinstance(record, Timed):  # The clock: it moves only what came after.
                    position = order(record)
                    stale.update(who for who, story in stories.items() if story.last > position)
            if change.table == "characters" and _matters(change):
                stale.add(change.id)
        if not (len(changes) == 1 and self._append(stories, changes[0])):
            for character_id in self.linked(stale):
                stories.pop(character_id, None)
        self._stories, self._latest = stories, dict(old._latest)

    def _append(self, stories: dict[str, Story], change: Change) -> bool:
        """Most reports come after all that is known of those whom they touch, and then nothing needs replaying."""
        fact = change.after
        if change.before or not isinstance(fact, AnyFact):
            return False
        concerned = set(fact.parties)
        for party in fact.parties:
            if party not in stories:
                return False
            concerned.update(_partners(stories[party].condition))
        position = order(fact)
        if any(who not in stories or stories[who].last > position for who in concerned):
            return False
        fold = Fold(self._clock, {who: stories[who] for who in concerned})
        fold.add(fact)
        stories.update(fold.stories)
        return True

    def _fold(self, character_id: str, until: int | None = None) -> Fold:
        group = [self._characters[who] for who in self.linked([character_id]) if who in self._characters]
        facts = [fact for each in group for fact in self._facts_of.get(each.id, ()) if fact.who == each.id]
        return Fold.of(group, facts, self._rules, self._clock, None if until is None else after_all_at(until))


def _matters(change: Change) -> bool:
    before, after = change.before, change.after
    if isinstance(before, Person) and isinstance(after, Person):
        return (before.name, before.sheet) != (after.name, after.sheet)
    return True


def _partners(who: Condition) -> list[str]:
    """Those whom a fact about this character could touch without naming them."""
    partners = [wound.treatment.medic for wound in who.wounds if wound.treatment]
    partners += [who.task.patient if who.task else None, who.duel.foe if who.duel else None]
    return [partner for partner in partners if partner]
