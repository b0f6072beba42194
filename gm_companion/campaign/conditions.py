"""Everyone's condition in one state of the campaign. It is worked out from the state before, where there is one."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from gm_companion.campaign.fold import BEGINNING, END, POSITION, REPLAYING, Calendar, Replay, Step, Story
from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.records import (
    Advance,
    Change,
    Character,
    ClockFact,
    Dawn,
    Go,
    Halt,
    Order,
    Person,
    Rule,
    after_all_at,
    order,
)
from gm_companion.campaign.sheet_history import sheets_from
from gm_companion.campaign.snapshot import resumed
from gm_companion.campaign.tables.baselines import Baseline, Sealed
from gm_companion.campaign.work import Work, completed, for_each, pause
from gm_companion.rules.clock import GAME, Clock
from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.condition import Condition, unhurt
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.lace.growth import SheetChange
from gm_companion.rules.lace.passing import next_change, passed
from gm_companion.rules.lace.scenes import waits_on_another_scene
from gm_companion.rules.refusal import Refusal

_BY_THE_BOOK = HouseRules()
_CHANGES_REMEMBERED = 12


class _Latest(NamedTuple):
    """The condition that was last worked out from a story, and the play time until which it holds."""

    story: Story
    condition: Condition
    until: int


class Sources(Protocol):
    """As much of a campaign as the fold reads."""

    facts: Mapping[str, AnyFact]
    baselines: Mapping[str, Baseline]

    @property
    def calendar(self) -> Calendar: ...

    @property
    def characters(self) -> Mapping[str, Character]: ...

    @property
    def facts_of(self) -> Mapping[str, Sequence[AnyFact]]: ...


def _first_step(sources: Sources, character: Character) -> Step:
    calendar = sources.calendar
    horizon = calendar.horizon
    sheet, *later_sheets = sheets_from(horizon, character.sheet, sources.facts_of.get(character.id, ()))
    who = unhurt(character.id, character.name, sheet, _BY_THE_BOOK, -FOREVER)
    if later_sheets:
        who = replace(who, later_sheets=tuple(later_sheets))
    baseline = sources.baselines.get(character.id)
    if not baseline or horizon == BEGINNING:
        return Step(BEGINNING, who)
    now = calendar.clocks.play(GAME, horizon) - baseline.behind
    clock = calendar.clocks.set_to(now, baseline.scene, horizon)
    who = replace(who, rules=calendar.rules_at(horizon), now=now, clock=clock)
    return Step(horizon, resumed(who, baseline, sources.characters))


class Conditions:
    def __init__(self, calendar: Calendar, before: "Conditions | None" = None) -> None:
        self._calendar = calendar
        self._stories: dict[str, Story] = {}
        self._involved: dict[str, tuple[str, ...]] = {}  # By fact.
        self._latest: dict[str, _Latest] = {}
        # It stays the same object until something that happens to everyone, such as a dawn, is added or moved.
        self.era = object()
        # Whose stories each of the latest changes rewrote, with this one's last. A set's identity stands for its state.
        self._rewritten: list[set[str]] = [set()]
        if before:
            self._stories.update(before._stories)
            self._involved.update(before._involved)
            self._latest.update(before._latest)
            self.era = before.era
            self._rewritten[:0] = before._rewritten[-_CHANGES_REMEMBERED:]

    @classmethod
    def of(cls, sources: Sources) -> Work["Conditions"]:
        new = cls(sources.calendar)
        replay = Replay(sources.calendar, sources.facts, new._stories, new._involved)
        yield from pause(sources.facts, REPLAYING)

        def begin(character: Character) -> None:
            replay.rewrite(character.id, BEGINNING, _first_step(sources, character))

        yield from for_each(sources.characters.values(), begin, REPLAYING)
        yield from for_each(sources.facts, replay.again, REPLAYING)
        yield from replay.run()
        return new

    def after(self, changes: Sequence[Change], sources: Sources) -> "Conditions":
        new = Conditions(sources.calendar, self)
        replay = Replay(sources.calendar, sources.facts, new._stories, new._involved)
        for change in changes:
            if change.table == "characters" and _matters(change):
                new._start_again(replay, change.id, sources)
            elif isinstance(change.before, AnyFact):
                for who in self._involved.get(change.id, ()):
                    replay.rewrite(who, order(change.before))
                new._involved.pop(change.id, None)
            for record in (change.before, change.after):
                if isinstance(record, SheetChange):  # The story now begins from another sheet.
                    new._start_again(replay, record.who, sources)
                if isinstance(record, Halt | Go | Advance | Dawn | Rule):
                    new._replay_everyone_after(replay, record)
            if change.table == "facts":
                replay.again(change.id)
        completed(replay.run())
        new._rewritten[-1].update(replay.rewritten)
        return new

    def _replay_everyone_after(self, replay: Replay, record: ClockFact | Rule) -> None:
        """A halt, a dawn or a rule moves, or changes, only what came after it."""
        position = order(record)
        for who, story in list(self._stories.items()):
            if story[-1].position > position:
                replay.rewrite(who, position)
        if isinstance(record, Dawn | Rule) or self._calendar.has_events_after(position):
            self._latest.clear()
            self.era = object()

    def _start_again(self, replay: Replay, who: str, sources: Sources) -> None:
        for step in self._stories.pop(who, ()):
            replay.again(step.fact)
        for fact in sources.facts_of.get(who, ()):
            replay.again(fact.id)
        if character := sources.characters.get(who):
            replay.rewrite(who, BEGINNING, _first_step(sources, character))

    def clock(self, character_id: str) -> Clock:
        """The one that they are on now."""
        return self._stories[character_id][-1].condition.clock

    def now(self, character_id: str, instant: int, play_on: Callable[[Clock], int]) -> Condition:
        """With every fact in. It stays the same object until something changes, so its `now` may be earlier."""
        story = self._stories[character_id]
        play = play_on(story[-1].condition.clock)
        known = self._latest.get(character_id)
        if known and known.story is story and known.condition.now <= play < known.until:
            return known.condition
        step = self._calendar.in_step(story[-1], after_all_at(instant))
        condition = passed(self._calendar.carried(step, END), play)
        until = next_change(condition)
        if until is None:
            until = FOREVER
        if waits_on_another_scene(story[-1].condition):  # That scene's halts change it, and no step of theirs says so.
            until = condition.now
        self._latest[character_id] = _Latest(story, condition, until)
        return condition

    def next_change(self, character_id: str) -> int:
        """Until when, on their own clock, the condition that `now` last gave will hold."""
        return self._latest[character_id].until

    def then(self, character_id: str, instant: int) -> Condition:
        """As things stood at an instant, for judging a command that is dated to it."""
        calendar = self._calendar
        position = after_all_at(instant)
        if position < calendar.horizon:
            raise Sealed(lambda campaign: position < campaign.horizon)
        story = self._stories[character_id]
        known = self._latest.get(character_id)
        play = calendar.clocks.play(story[-1].condition.clock, position)
        nothing_later = story[-1].position < position and not calendar.has_events_after(position)
        if nothing_later and known and known.story is story and known.condition.now < play < known.until:
            return replace(known.condition, now=play)
        return calendar.before(story, position)

    def just_after(self, character_id: str, position: Order) -> Condition:
        story = self._stories[character_id]
        step = story[bisect_right(story, position, key=POSITION) - 1]
        return self._calendar.brought_to(step, position)

    def story(self, character_id: str) -> Story:
        """It opens with them unhurt, or as their baseline has them."""
        return self._stories[character_id]

    def altered_since(self, before: "Conditions") -> set[str]:
        """Those whose facts now tell another story."""
        for place, rewritten in enumerate(self._rewritten, 1):
            if rewritten is before._rewritten[-1]:
                return set[str]().union(*self._rewritten[place:])
        return {who for who, story in self._stories.items() if before._stories.get(who) is not story}

    def void(self, character_id: str) -> dict[str, Refusal]:
        """Their facts that have no effect, with the reason for each."""
        return {step.fact: step.void for step in self._stories[character_id] if step.void}


def _matters(change: Change) -> bool:
    """The fold reads only a character's name and sheet."""
    if isinstance(change.before, Person) and isinstance(change.after, Person):
        return change.before.name != change.after.name or change.before.sheet != change.after.sheet
    return True
