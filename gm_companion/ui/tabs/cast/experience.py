"""A character's XP: the ledger, awards, and spending."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.experience import LedgerLine, ledger_lines, points_words, xp_of
from gm_companion.campaign.records import Character
from gm_companion.campaign.tables.experience import Award
from gm_companion.features.cast.building_commands import buy, refund, xp
from gm_companion.rules.lace.advancement import Purchase, is_new
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.shop import Shop
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Spin, text_box
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.table import Rows


class ExperiencePage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._lines: dict[str, LedgerLine] = {}
        self._shown = ""
        self.balance = label(role="heading", wrap=True)
        empty = "No XP yet. Award some below, or to everyone when an event ends."
        self.ledger = Rows("Ledger of XP", {"Ledger": 0, "XP": 44, "Has": 40}, self._cells, empty, height=36)
        self.ledger.picked.connect(self._enable)
        self.points = Spin("XP to award", -999, 999, 1)
        self.reason = text_box("What for", self._award)
        self.award = button("Award", self._award, tip="A minus takes XP back")
        self.refund = button("Refund", self._refund, tip="Take back the latest purchase of the thing chosen above")
        self.shop = Shop(self._buy)
        buttons = flow(self.award, self.refund)
        left = column(self.balance, self.ledger, row(self.points, self.reason), buttons, spacing=4)
        left.setStretch(1, 1)
        self.setLayout(column(Panes(Pane(left, 1, tall=280), Pane(self.shop, 1, tall=280))))

    def show_person(self, who: Character) -> None:
        campaign = self._controller.present.campaign
        has = xp_of(campaign, who)
        self.balance.setText(f"{has} XP to spend. {points_words(who.sheet)}".rstrip())
        if who.id != self._shown:
            self._shown = who.id
            self.ledger.pick(None)
            self.reason.clear()
            if self.shop.trained.isChecked():  # One character's teacher is not another's.
                self.shop.trained.click()
        self._lines = {line.id: line for line in reversed(ledger_lines(self._controller.present, who))}
        self.ledger.show_rows(list(self._lines))
        self.shop.show_for(who.sheet, catalogue_of(campaign), has)
        self._enable()

    def _cells(self, key: str) -> list[Cell]:
        line = self._lines[key]
        reason = Cell(line.reason, below=" · ".join(filter(None, (line.day, line.note))))
        if line.points > 0:
            points = Cell(f"+{line.points}", "good", digits=True)
        else:
            points = Cell(str(line.points), digits=True)
        return [reason, points, Cell(str(line.balance), "muted", digits=True)]

    def _refundable(self) -> Purchase | None:
        award: Award | None = self._controller.present.campaign.tables["xp"].get(self.ledger.key)
        if award and award.bought and not award.refunded:
            return award.bought.purchase
        return None

    def _enable(self) -> None:
        self.refund.setEnabled(self._refundable() is not None)

    def _award(self) -> None:
        if who := self._controller.character:
            request = xp.request([who], self.points.number or 0, self.reason.text() or None)
            if self._controller.submit(request).outcome:
                self.reason.clear()

    def _refund(self) -> None:
        who = self._controller.character
        purchase = self._refundable()
        if who and purchase:
            self._controller.submit(refund.request(who, purchase))

    def _buy(self, purchase: Purchase, has_a_teacher: bool) -> None:
        if who := self._controller.character:
            trained = has_a_teacher and purchase.kind == "skill" and is_new(who.sheet, purchase)
            self._controller.submit(buy.request(who, purchase, trained))
