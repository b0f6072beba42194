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

    def each(self, present: Present, cast: Sequence[Character]) -> list[Result]:
        results, known, now, play = [], self._known, present.campaign.conditions.now, present.play
        for character in cast:
            who, old = now(character.id, play), known.get(character.id)
            if not old or old[1] is not who or old[0] is not character or who.task:
                old = known[character.id] = (character, who, self._work_out(present, character, who))
            results.append(old[2])
        return results
