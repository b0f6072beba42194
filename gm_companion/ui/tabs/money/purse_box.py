"""The selected character's purse, small enough to sit on their sheet."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone
from gm_companion.features.money.commands import give, pay
from gm_companion.features.money.ledger import purse_tone
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, column, label, row, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box


def reason_in(box: QLineEdit) -> str | None:
    """A payment's reason, less any "for" that it was typed with."""
    return box.text().strip().removeprefix("for ") or None


class PurseBox(QWidget):
    ledger_wanted = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._person: Anyone | None = None
        self.balance = Elided()
        self.sum = text_box("Sum, such as 3 marks")
        self.reason = text_box("For what")
        self.sum.setMinimumWidth(px(156))
        self.give = button("Give", lambda: self._submit(give.request), tip="Put the sum in their purse")
        self.pay = button("Pay", lambda: self._submit(pay.request), tip="Take the sum out of their purse")
        self.ledger = button("Ledger", self.ledger_wanted.emit, tip="Every payment in and out, on the Money tab")
        heading = row(label("Purse", role="heading"), self.balance)
        controls = flow(self.sum, self.reason, self.give, self.pay, self.ledger)
        self.setLayout(column(heading, controls, spacing=4))

    def show_person(self, person: Anyone) -> None:
        if not self._person or person.id != self._person.id:
            self._clear()
        self._person = person
        held = purse_of(self._controller.present.campaign, person)
        self.balance.say(purse_words(held))
        set_tone(self.balance, purse_tone(held))

    def _submit(self, payment: Callable[..., Request]) -> None:
        request = payment([self._person], as_typed(self.sum.text()), reason=reason_in(self.reason))
        if self._controller.submit(request).state == "done":
            self._clear()

    def _clear(self) -> None:
        self.sum.clear()
        self.reason.clear()
