"""Work that is done for every character, but done again only for those who have changed."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character
from gm_companion.rules.clock import Clock
from gm_companion.rules.lace.condition import Condition

Result = TypeVar("Result")


class Remembered(Generic[Result]):
    """`work_out` may look at the character, their condition and, while they are at work, their patient's name."""

    def __init__(self, work_out: Callable[[Present, Character, Condition], Result]) -> None:
        self._work_out = work_out
        self._known: dict[str, tuple[Character, Condition, Result]] = {}
        self._last: Present | None = None
        self._cast: Sequence[Character] = ()
        self._places: dict[str, int] = {}
        self._results: list[Result] = []
        # When each condition next changes, by the clock of its scene and then by its place in the cast.
        self._until: dict[Clock, dict[int, int]] = {}

    def each(self, present: Present, cast: Sequence[Character]) -> Sequence[Result]:
        stale = self._stale(present, cast)
        if stale is None:
            self._places = {character.id: place for place, character in enumerate(cast)}
            self._results = [self._one(present, character) for character in cast]
            self._until = {}
            for place, character in enumerate(cast):
                self._note_next_change(present, place, character)
        else:
            for place in stale:
                self._results[place] = self._one(present, cast[place])
                self._note_next_change(present, place, cast[place])
        self._last = present
        self._cast = cast
        return self._results

    def _note_next_change(self, present: Present, place: int, character: Character) -> None:
        conditions = present.campaign.conditions
        own = conditions.clock(character.id)
        for times in self._until.values():
            times.pop(place, None)
        self._until.setdefault(Clock(own.scene), {})[place] = conditions.next_change(character.id) + own.behind

    def _stale(self, present: Present, cast: Sequence[Character]) -> set[int] | None:
        """Their places in the cast, or None if it is simpler to go through everyone."""
        last = self._last
        old = self._cast
        conditions = present.campaign.conditions
        if not last or len(cast) != len(old):
            return None
        if any(present.play_on(clock) < last.play_on(clock) for clock in self._until):
            return None
        if conditions.era is not last.campaign.conditions.era:
            return None
        stale: set[int] = set()
        if cast is not old:
            stale.update(place for place, character in enumerate(cast) if character is not old[place])
        if any((cast[place].id, cast[place].name) != (old[place].id, old[place].name) for place in stale):
            return None
        altered = conditions.altered_since(last.campaign.conditions)
        stale.update(self._places[who] for who in altered if who in self._places)
        for clock, times in self._until.items():
            play = present.play_on(clock)
            if times and min(times.values()) <= play:
                stale.update(place for place, time in times.items() if time <= play)
        return stale

    def _one(self, present: Present, character: Character) -> Result:
        who = present.condition(character.id)
        if character.id in self._known and not who.task:
            old_character, old_condition, result = self._known[character.id]
            if old_character is character and old_condition is who:
                return result
        result = self._work_out(present, character, who)
        self._known[character.id] = (character, who, result)
        return result
