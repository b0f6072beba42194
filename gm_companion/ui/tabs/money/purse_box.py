"""The selected character's purse, small enough to sit on their sheet."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, column, label, row, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box


def for_clause(reason: str) -> str:
    return f" for {quote(reason.strip().removeprefix('for '))}" if reason.strip() else ""


class PurseBox(QWidget):
    ledger_wanted = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown = ""
        self._number = 0
        self.balance = Elided()
        self.sum, self.reason = text_box("Sum, such as 3 marks"), text_box("For what")
        self.sum.setMinimumWidth(px(156))
        self.give = button("Give", lambda: self._run("give"), tip="Put the sum in their purse")
        self.pay = button("Pay", lambda: self._run("pay"), tip="Take the sum out of their purse")
        self.ledger = button("Ledger", self.ledger_wanted.emit, tip="Every payment in and out, on the Money tab")
        heading = row(label("Purse", role="heading"), self.balance)
        self.setLayout(column(heading, flow(self.sum, self.reason, self.give, self.pay, self.ledger), spacing=4))

    def show_person(self, person: Anyone) -> None:
        if person.id != self._shown:
            self._shown = person.id
            self._clear()
        self._number, held = person.number, purse_of(self._controller.present.campaign, person)
        self.balance.say(purse_words(held))
        set_tone(self.balance, "danger" if held < 0 else "" if held else "muted")

    def _run(self, verb: str) -> None:
        line = f"{verb} {self._number} {quote(self.sum.text())}{for_clause(self.reason.text())}"
        if self._controller.run(line).state == "done":
            self._clear()

    def _clear(self) -> None:
        self.sum.clear()
        self.reason.clear()
