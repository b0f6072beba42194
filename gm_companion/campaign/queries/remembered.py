"""Work that is done for every character, but done again only for those who have changed."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character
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
        self._until: list[int] = []  # When each condition next changes.

    def each(self, present: Present, cast: Sequence[Character]) -> Sequence[Result]:
        conditions = present.campaign.conditions
        stale = self._stale(present, cast)
        if stale is None:
            self._places = {character.id: place for place, character in enumerate(cast)}
            self._results = [self._one(present, character) for character in cast]
            self._until = [conditions.next_change(character.id) for character in cast]
        else:
            for place in stale:
                self._results[place] = self._one(present, cast[place])
                self._until[place] = conditions.next_change(cast[place].id)
        self._last = present
        self._cast = cast
        return self._results

    def _stale(self, present: Present, cast: Sequence[Character]) -> set[int] | None:
        """Their places in the cast, or None if it is simpler to go through everyone."""
        last = self._last
        old = self._cast
        conditions = present.campaign.conditions
        if not last or present.play < last.play or len(cast) != len(old):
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
        if cast and min(self._until) <= present.play:
            stale.update(place for place, time in enumerate(self._until) if time <= present.play)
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
