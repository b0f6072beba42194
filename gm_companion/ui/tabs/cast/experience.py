"""A character's XP: the ledger, awards, and spending."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.experience import LedgerLine, ledger_lines, points_words, xp_of
from gm_companion.campaign.records import Character
from gm_companion.language.words import quote
from gm_companion.rules.lace.advancement import Purchase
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
        self._controller, self._lines, self._shown = controller, dict[str, LedgerLine](), ""
        self.balance = label(role="heading", wrap=True)
        empty = "No XP yet. Award some below, or to everyone when an event ends."
        self.ledger = Rows("Ledger of XP", {"Ledger": 0, "XP": 44, "Has": 40}, self._cells, empty, height=36)
        self.ledger.picked.connect(self._enable)
        self.points, self.reason = Spin("XP to award", -999, 999, 1), text_box("What for", self._award)
        self.award = button("Award", self._award, tip="A minus takes XP back")
        self.refund = button("Refund", self._refund, tip="Take back the latest purchase of the thing chosen above")
        self.shop = Shop(self._buy)
        left = column(
            self.balance, self.ledger, row(self.points, self.reason), flow(self.award, self.refund), spacing=4
        )
        left.setStretch(1, 1)
        self.setLayout(column(Panes(Pane(left, 1, tall=280), Pane(self.shop, 1, tall=280))))

    def show_person(self, who: Character) -> None:
        campaign = self._controller.present.campaign
        xp = xp_of(campaign, who)
        self.balance.setText(" ".join(filter(None, (f"{xp} XP to spend.", points_words(who.sheet)))))
        if who.id != self._shown:
            self._shown = who.id
            self.ledger.pick(None)
            self.reason.clear()
            if self.shop.trained.isChecked():  # One character's teacher is not another's.
                self.shop.trained.click()
        self._lines = {line.id: line for line in reversed(ledger_lines(self._controller.present, who))}
        self.ledger.show_rows(list(self._lines))
        self.shop.show_for(who.sheet, catalogue_of(campaign), xp)
        self._enable()

    def _cells(self, key: str) -> list[Cell]:
        line = self._lines[key]
        points = Cell(f"{line.points:+}" if line.points else "0", "good" if line.points > 0 else "", digits=True)
        return [
            Cell(line.reason, below=" · ".join(filter(None, (line.day, line.note)))),
            points,
            Cell(str(line.balance), "muted", digits=True),
        ]

    def _refundable(self) -> Purchase | None:
        award = self._controller.present.campaign.tables["xp"].get(self.ledger.key)
        return Purchase(award.bought.kind, award.bought.name) if award and award.bought and not award.refunded else None

    def _enable(self) -> None:
        self.refund.setEnabled(self._refundable() is not None)

    def _run(self, verb: str, words: str) -> bool:
        who = self._controller.character
        return bool(who and self._controller.run(f"{verb} {who.number} {words}").outcome)

    def _award(self) -> None:
        if self._run("xp", f"{self.points.number} {quote(self.reason.text())}"):
            self.reason.clear()

    def _refund(self) -> None:
        if purchase := self._refundable():
            self._run("refund", f"{purchase.kind} {quote(purchase.name)}")

    def _buy(self, purchase: Purchase, trained: bool) -> None:
        who = self._controller.character
        raising = who and purchase.kind == "skill" and who.sheet.skill(purchase.name)  # `skill` means a new one.
        new_skill = purchase.kind == "skill" and not raising
        self._run(
            "buy",
            f"{'' if raising else f'{purchase.kind} '}{quote(purchase.name)}{' trained' * (trained and new_skill)}",
        )
