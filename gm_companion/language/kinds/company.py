"""Naming a crowd: everyone at the event, in one word."""

from collections.abc import Iterable, Sequence

from gm_companion.campaign.queries.events import checked_in
from gm_companion.campaign.queries.schedule import events
from gm_companion.campaign.records import Anyone
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.names import EVERY_GAME, Several
from gm_companion.rules.refusal import Refusal

_FEW = 20  # So many numbers are still worth spelling out.


class Company(Several):
    """Several of any game, or `present`: the living who are checked in now, or were when the last event ended."""

    def __init__(self, name: str = "WHO") -> None:
        super().__init__(name, games=EVERY_GAME)

    def read(self, reading: Reading) -> list[Anyone]:  # type: ignore[override]
        if reading.words.left[0].keyword != "present":
            return super().read(reading)
        reading.words.take()
        if living := checked_in(reading.call.present):
            return living
        raise Refusal("Nobody is checked in to an event. Name them instead, as in 17,18.")

    def spell(self, reading: Reading, value: Sequence[Anyone]) -> str:
        if len(value) == len(reading.call.campaign.everyone) > _FEW:
            return "*"
        return super().spell(reading, value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        choices = list(super().suggest(reading))
        if events(reading.call.campaign):
            choices.append("present")
        return choices
