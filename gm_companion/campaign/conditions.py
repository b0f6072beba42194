"""Everyone's condition in one state of the campaign. It is worked out from the state before, where there is one."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from gm_companion.campaign.fold import BEGINNING, END, POSITION, Calendar, Replay, Step, Story
from gm_companion.campaign.play_clock import FOREVER
from gm_companion.campaign.records import Change, Character, ClockFact, Dawn, Order, Person, Rule, after_all_at, order
from gm_companion.campaign.sheet_history import sheets_from
from gm_companion.campaign.snapshot import resumed
from gm_companion.campaign.tables.baselines import Baseline, Sealed
from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.condition import Condition, unhurt
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.lace.growth import SheetChange
from gm_companion.rules.lace.passing import next_change, passed
from gm_companion.rules.refusal import Refusal

_BY_THE_BOOK = HouseRules()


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
    who = replace(who, rules=calendar.rules_at(horizon), now=calendar.clock.play(horizon))
    return Step(horizon, resumed(who, baseline, sources.characters))


class Conditions:
    def __init__(self, calendar: Calendar, before: "Conditions | None" = None) -> None:
        self._calendar = calendar
        self._stories: dict[str, Story] = dict(before._stories) if before else {}
        self._involved: dict[str, tuple[str, ...]] = dict(before._involved) if before else {}  # By fact.
        # A story, its condition lately, and when that next changes.
        self._latest: dict[str, tuple[Story, Condition, int]] = dict(before._latest) if before else {}
        # It stays the same object until something that happens to everyone, such as a dawn, is added or moved.
        self.era: object = before.era if before else object()
        # Whose stories each of the latest changes rewrote, with this one's last. A set's identity stands for its state.
        self._rewritten: tuple[set[str], ...] = (*(before._rewritten[-12:] if before else ()), set())

    @classmethod
    def of(cls, sources: Sources) -> "Conditions":
        new = cls(sources.calendar)
        replay = Replay(sources.calendar, sources.facts, new._stories, new._involved)
        for character in sources.characters.values():
            replay.rewrite(character.id, BEGINNING, _first_step(sources, character))
        for fact_id in sources.facts:
            replay.again(fact_id)
        replay.run()
        return new

    def after(self, changes: Sequence[Change], sources: Sources) -> "Conditions":
        new = Conditions(calendar := sources.calendar, self)
        replay = Replay(calendar, sources.facts, new._stories, new._involved)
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
                if isinstance(record, ClockFact | Rule):  # It moves, or changes, only what came after.
                    position = order(record)
                    for who in [who for who, story in new._stories.items() if story[-1].position > position]:
                        replay.rewrite(who, position)
                    if isinstance(record, Dawn | Rule) or calendar.has_events_after(position):
                        new._latest.clear()
                        new.era = object()
            if change.table == "facts":
                replay.again(change.id)
        replay.run()
        new._rewritten[-1].update(replay.rewritten)
        return new

    def _start_again(self, replay: Replay, who: str, sources: Sources) -> None:
        theirs = sources.facts_of.get(who, ())
        for fact_id in (*(step.fact for step in self._stories.pop(who, ())), *(fact.id for fact in theirs)):
            replay.again(fact_id)
        if character := sources.characters.get(who):
            replay.rewrite(who, BEGINNING, _first_step(sources, character))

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
        calendar, position, story = self._calendar, after_all_at(instant), self._stories[character_id]
        if position < calendar.horizon:
            raise Sealed
        known, play = self._latest.get(character_id), calendar.clock.play(position)
        nothing_later = story[-1].position < position and not calendar.has_events_after(position)
        if nothing_later and known and known[0] is story and known[1].now < play < known[2]:
            return replace(known[1], now=play)
        return calendar.before(story, position)

    def just_after(self, character_id: str, position: Order) -> Condition:
        step = (story := self._stories[character_id])[bisect_right(story, position, key=POSITION) - 1]
        calendar = self._calendar
        return passed(calendar.carried(step, position), calendar.clock.play(position), last_instant_open=True)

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
    before, after = change.before, change.after
    if isinstance(before, Person) and isinstance(after, Person):
        return (before.name, before.sheet) != (after.name, after.sheet)
    return True
