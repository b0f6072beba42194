"""Entering and showing when someone came or went."""

from typing import Any

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.events import visit_words
from gm_companion.campaign.queries.schedule import visits
from gm_companion.campaign.tables.events import Event
from gm_companion.ui.dialogs.prompt import minutes_ago, typed_time
from gm_companion.ui.widgets.inputs import Pick


class WhenPick(Pick):
    """How long ago, for something that nobody had a hand free to enter at the time."""

    def __init__(self, name: str) -> None:
        earlier = [*minutes_ago(5, 10, 15, 30, 45), ("1 hour ago", "-1h"), ("2 hours ago", "-2h")]
        super().__init__(name, [("just now", ""), *earlier], width=11)

    @property
    def at(self) -> Any:
        """A request's WHEN."""
        return typed_time(self.value)


def attendance_cell(present: Present, event: Event | None, who: str) -> Cell:
    """Empty for someone who didn't come."""
    if event and who in visits(present.campaign, event):
        visit = visits(present.campaign, event)[who]
        return Cell(visit_words(present, event, visit) or "throughout", "muted")
    return Cell()
