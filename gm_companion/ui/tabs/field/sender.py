"""How the Field tab's buttons and menus make their requests."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.present import Present
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.tabs.field.choosers import WhenChooser
from gm_companion.ui.widgets.popups import Menu, RefusalNote

Dated = Callable[[int | None], Request]  # Makes a request, given its WHEN.


class Sender(NamedTuple):
    """Submits for one control, and shows a refusal beside it."""

    controller: Controller
    page: QWidget
    when: WhenChooser
    note: RefusalNote
    place: QRect  # The control's, on the screen.

    @property
    def present(self) -> Present:
        return self.controller.present

    @property
    def now(self) -> int:
        """To the millisecond, where `present` is as of the last tick."""
        return self.controller.session.present().moment.at

    def beside(self, place: QRect) -> "Sender":
        return self._replace(place=place)

    def send(self, request: Request, *, select: bool = True) -> Reply:
        reply = self.controller.submit(request, select=select)
        if reply.state == "refused":
            self.note.say(reply.message, self.place)
        return reply

    def send_dated(self, request: Dated) -> None:
        """At the chosen time, which is then used up."""
        reply = self.send(request(self.when.instant(self.now)))
        if reply.state != "refused" or reply.offers:  # An offer carries the time with it.
            self.when.reset()

    def menu(self) -> Menu:
        """A new one, which says so if its items will be back-dated."""
        self.note.hide()
        menu = Menu(self.page)
        if self.when.words:
            menu.caption(f"When: {self.when.words}")
        return menu

    def offer(self, menu: Menu, text: str, request: Request) -> None:
        menu.add(text, partial(self.send, request))

    def offer_dated(self, menu: Menu, text: str, request: Dated) -> None:
        menu.add(text, partial(self.send_dated, request))
