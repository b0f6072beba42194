"""What the steps of ending an event have in common."""

import msgspec

from gm_companion.campaign.queries.event_end import (
    TieRuling,
)
from gm_companion.ui.tabs.page import Page


class Choices(msgspec.Struct):
    """All that has been chosen for one event's end."""

    event: str
    cancel_timers: bool = False
    keep_duels: bool = False
    ties: list[tuple[str, str, TieRuling]] = []  # Who, which Tie, and the ruling.
    xp: int = 0
    xp_changes: dict[str, int] = {}
    no_xp: set[str] = set()
    crew: set[str] = set()
    unhealed: set[str] = set()


class Step(Page):
    """Its choices are only noted, until the last step makes one request of them all."""

    def note_in(self, choices: Choices) -> None:
        """Write its own part, to be kept across a restart."""
        raise NotImplementedError

    def take_up(self, choices: Choices) -> None:
        raise NotImplementedError
