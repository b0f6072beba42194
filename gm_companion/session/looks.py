"""Whose current duel is which. The campaign stores that of whoever is at this computer, for the next sitting."""

from typing import NamedTuple

from gm_companion.campaign.records import Change, Focus, address
from gm_companion.campaign.state import Campaign
from gm_companion.features.duels.looking import is_a_look
from gm_companion.session.outcome import Outcome


class _View(NamedTuple):
    stored: Campaign
    seen: Campaign  # The same, with somebody's own focus.


class Looks:
    """The current duels that aren't stored: phones', and this computer's while it may not save."""

    def __init__(self) -> None:
        self._views: dict[str, _View] = {}

    def seen_by(self, phone: str, stored: Campaign) -> Campaign:
        """Someone who hasn't turned to a duel of their own has the stored one."""
        view = self._views.get(phone)
        if not view:
            return stored
        if view.stored is not stored:
            self._hold(phone, view.seen.focus, stored)
        return self._views[phone].seen

    def turn(self, phone: str, focus: Focus, stored: Campaign) -> None:
        if not phone and focus == stored.focus:
            self._views.pop(phone, None)
        else:
            self._hold(phone, focus, stored)

    def _hold(self, phone: str, focus: Focus, stored: Campaign) -> None:
        change = Change(*address(focus), stored.focus, focus)
        self._views[phone] = _View(stored, stored.applied([change]))


def set_look_apart(outcome: Outcome) -> None:
    """Take any turn to another duel out of what the request changed, and put it in `outcome.look`.

    This computer's stays in the entry that it came with, to be saved in the same write. Alone, it makes no entry.
    """
    look = next(filter(is_a_look, outcome.changes), None)
    if not look:
        return
    outcome.look = look
    others = [change for change in outcome.changes if change is not look]
    if not others and outcome.kind == "entry":
        outcome.kind = None
    if outcome.request.phone or not outcome.kind:
        outcome.changes = others
        outcome.campaign = outcome.campaign.applied([look.reversed()])
