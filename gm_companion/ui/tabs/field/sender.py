"""How the parts of the patient's panel make requests about whoever is selected."""

from collections.abc import Callable

from gm_companion.campaign.records import Character
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.choosers import WhenChooser


class Sender:
    """Each method says whether its request was accepted. `save_first` saves whatever has been typed in the panel."""

    def __init__(self, controller: Controller, when: WhenChooser, save_first: Callable[[], None]) -> None:
        self._controller = controller
        self._when = when
        self._save_first = save_first

    def send(self, request: Callable[[Character], Request]) -> bool:
        who = self._controller.character
        if not who:
            return False
        self._save_first()
        return self._controller.submit(request(who)).state == "done"

    def send_dated(self, request: Callable[[Character, int | None], Request]) -> bool:
        """At the chosen time, which is then used up."""
        who = self._controller.character
        if not who:
            return False
        self._save_first()
        at = self._when.instant(self._controller.session.present().moment.at)
        reply = self._controller.submit(request(who, at))
        if reply.state == "done" or reply.offers:  # An offer carries the time with it.
            self._when.reset()
        return reply.state == "done"
