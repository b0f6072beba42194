"""Everyone's purse, and the selected character's ledger."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone, entered
from gm_companion.features.chronicle.commands import void
from gm_companion.features.field.casualties import filtered
from gm_companion.features.money.commands import give, pay
from gm_companion.features.money.ledger import KEY_TO_COINS, LedgerLine, ledger, ledger_cells, purse_cell, purse_tone
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.money.purse_box import reason_in
from gm_companion.ui.tabs.money.sum_box import SumBox
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, column, label, row, scrolling, set_tone
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.menu_rows import MenuRows
from gm_companion.ui.widgets.people_pick import PeoplePick
from gm_companion.ui.widgets.popups import Menu


class Purses(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.search = text_box("Find")
        self.search.textChanged.connect(lambda: self.refresh(True))
        columns = {"#": 44, "Purse": 0}
        self.table = MenuRows("Purses", columns, self._cells, "Nobody here. Add characters on the Cast tab.", height=40)
        self.table.allow_several()
        self.table.picked.connect(self._picked)
        self.name = Elided("title")
        self.balance = label(role="heading", wrap=True)
        self.sum = SumBox()
        self.table.doubleClicked.connect(lambda: self.sum.entry.setFocus())
        self.reason = text_box("For what")
        self.payee = PeoplePick("Who is paid", "nobody in the cast", lambda: controller.present.campaign.everyone)
        self.give = button("Give", self._give, tip="Put the sum in their purse", tone="primary")
        self.pay = button("Pay", self._pay, tip="Take the sum out of their purse")
        self.strike = button("Strike out", self._strike, tip="Take back the selected line's whole entry")
        self.ledger = MenuRows("Ledger", {"Payment": 0, "Left in the purse": 170}, self._line, "", height=40)
        self.ledger.setMinimumHeight(px(120))
        give_way(self.ledger)
        self.ledger.picked.connect(self._enable)
        self.ledger.menu_wanted.connect(self._open_menu)
        self._ledger_of: object = None  # The person and the payments that the ledger's rows were made from.
        self._ledger_payments: object = None
        self.sum.entry.textChanged.connect(self._enable)
        controller.selected.connect(self._selected)
        self._lay_out()

    def _lay_out(self) -> None:
        theirs = QWidget()
        moves = flow(self.give, self.pay, label("to"), self.payee, self.strike)
        theirs.setLayout(column(self.name, self.balance, self.sum, self.reason, moves, self.ledger))
        everyone = column(self.search, self.table, label(KEY_TO_COINS, tone="muted", wrap=True), spacing=4)
        layout = row(everyone, scrolling(theirs), spacing=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def refresh(self, changed: bool) -> None:
        if changed:
            order = [who.id for who in filtered(self.controller.present.campaign.everyone, self.search.text())]
            self.table.show_rows(order)
            self.controller.select_at_first(order)
            self._show_selection()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _picked(self) -> None:
        who = self.controller.person
        if not who or who.id not in self.table.chosen:
            self.controller.select(self.table.key)
        self._show_selection()

    def _people(self) -> list[Anyone]:
        """Those chosen in the list; or whoever is selected, if a search has hidden their row."""
        people = self.controller.present.campaign.people
        if chosen := self.table.chosen:
            return [people[key] for key in chosen]
        return [self.controller.person] if self.controller.person else []

    def _open_menu(self, place: QRect) -> None:
        menu = Menu(self)
        menu.add("Strike out", self._strike)
        menu.open_under(place)

    def _selected(self) -> None:
        if self.isVisible():
            self._show_selection()

    def _show_selection(self) -> None:
        who = self.controller.person
        campaign = self.controller.present.campaign
        if who:
            held = purse_of(campaign, who)
            self.name.say(who.name)
            self.ledger.empty = "No money has come in or gone out. Enter a sum above, and press Give."
            self.balance.setText(purse_words(held))
            set_tone(self.balance, purse_tone(held))
            if who.id not in self.table.chosen:
                self.table.choose(who.id)
            if len(self.table.chosen) > 1:
                self.name.say(f"{who.name} and {len(self.table.chosen) - 1} more, each")
        else:
            self.name.say("Select someone")
            self.balance.clear()
            self.ledger.empty = "Their payments will be listed here."
        payments = campaign.tables["payments"]
        if who is not self._ledger_of or payments is not self._ledger_payments:
            self._ledger_of = who
            self._ledger_payments = payments
            lines = ledger(campaign, who) if who else []
            self.ledger.show_rows(lines[::-1])
            self.ledger.viewport().update()  # Its words for being empty may have changed.
        self.ledger.repaint_changes()
        self._enable()

    def _enable(self) -> None:
        for each in (self.give, self.pay):
            each.setEnabled(bool(self.controller.person and self.sum.text))
        self.strike.setVisible(self.ledger.key is not None)

    def _cells(self, key: str) -> list[Cell]:
        campaign = self.controller.present.campaign
        who = campaign.people[key]
        held = purse_of(campaign, who)
        tone = "danger" if held < 0 else ""
        return [
            Cell(str(who.number), "muted", digits=True),
            Cell(who.name, tone, name=True, below=purse_cell(held).text),
        ]

    def _line(self, line: LedgerLine) -> list[Cell]:
        return ledger_cells(self.controller.present, line)

    def _give(self) -> None:
        if people := self._people():
            self._submit(give.request(people, as_typed(self.sum.text), reason_in(self.reason)))

    def _pay(self) -> None:
        if people := self._people():
            self._submit(pay.request(people, as_typed(self.sum.text), self.payee.person, reason_in(self.reason)))

    def _submit(self, request: Request) -> None:
        if self.controller.submit(request).state == "done":
            self.sum.entry.clear()
            self.reason.clear()
            self.payee.choose(None)

    def _strike(self) -> None:
        if line := self.ledger.key:
            entry, _ = entered(line.payment.id)
            self.controller.submit(void.request(f"e{entry}"), select=False)
