"""Work that is done for every character, but done again only for those who have changed."""

from collections.abc import Callable, Iterable, Sequence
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
        last, conditions, play = self._last, present.campaign.conditions, present.play
        if last and cast is self._cast and last.play <= play and last.campaign.calendar is present.campaign.calendar:
            altered = conditions.altered_since(last.campaign.conditions) & self._places.keys()
            stale: Iterable[int] = {
                *map(self._places.__getitem__, altered),
                *(n for n, t in enumerate(self._until) if t <= play),
            }
            for place in stale:
                self._results[place] = self._one(present, cast[place])
                self._until[place] = conditions.next_change(cast[place].id)
        else:
            self._cast, self._places = cast, {character.id: place for place, character in enumerate(cast)}
            self._results = [self._one(present, character) for character in cast]
            self._until = [conditions.next_change(character.id) for character in cast]
        self._last = present
        return self._results

    def _one(self, present: Present, character: Character) -> Result:
        who, old = present.condition(character.id), self._known.get(character.id)
        if not old or old[1] is not who or old[0] is not character or who.task:
            old = self._known[character.id] = (character, who, self._work_out(present, character, who))
        return old[2]
