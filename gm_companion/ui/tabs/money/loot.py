"""Sharing out loot: tick who takes a share, and see what each gets before it is done."""

from PySide6.QtWidgets import QFormLayout, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.events import checked_in
from gm_companion.campaign.queries.purses import purse_of
from gm_companion.campaign.records import Anyone
from gm_companion.features.field.casualties import filtered
from gm_companion.features.money.commands import share
from gm_companion.features.money.ledger import purse_cell
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.money.purse_box import reason_in
from gm_companion.ui.tabs.money.sum_box import SumBox
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.tick_list import TickList
from gm_companion.ui.widgets.basics import STRETCH, button, column, label, row, scrolling
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.people_pick import PeoplePick


class Loot(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.search = text_box("Find")
        empty = "Nobody here. Add characters on the Cast tab."
        self.table = TickList(controller, "Who takes a share", {"Purse": 0}, self._purse, empty)
        ticking = self.table.menu_button({"Those checked in to the event": self._present})
        self.sum = SumBox()
        self.reason = text_box("What the loot is")
        self.double = PeoplePick("Two shares to", "nobody", self._ticked)
        self.odd = PeoplePick("Odd farthings to", "the first few, one each", self._everyone)
        self.source = PeoplePick("Out of the purse of", "nobody: it is new", self._everyone)
        self.unequal = button("Unequal shares…", self._show_options, tip="Or loot that comes out of a purse")
        self._options = QWidget()
        form = QFormLayout(self._options)
        form.setContentsMargins(0, 0, 0, 0)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for each in (self.double, self.odd, self.source):
            form.addRow(label(each.accessibleName()), each)
            each.currentIndexChanged.connect(self._preview)
        self._options.hide()
        self.preview = Excerpt(5)
        self.share = button("Share it out", self._share, tone="primary")
        panel = QWidget()
        moves = flow(self.share, self.unequal)
        panel.setLayout(column(self.sum, self.reason, self._options, self.preview, moves, STRETCH))
        layout = row(column(row(self.search, ticking), self.table, spacing=4), scrolling(panel), spacing=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        give_way(self.table, "Purse")
        self.setLayout(layout)
        self.search.textChanged.connect(lambda: self.refresh(True))
        for changed in (self.table.changed, self.sum.entry.textChanged, self.reason.textChanged):
            changed.connect(self._preview)

    def refresh(self, changed: bool) -> None:
        if changed:
            self.table.show_rows([who.id for who in filtered(self._everyone(), self.search.text())])
            self._preview()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _everyone(self) -> list[Anyone]:
        return self.controller.present.campaign.everyone

    def _ticked(self) -> list[Anyone]:
        return [who for who in self._everyone() if who.id in self.table.ticked]

    def _purse(self, who: Anyone) -> list[Cell]:
        return [purse_cell(purse_of(self.controller.present.campaign, who))]

    def _present(self) -> list[str]:
        return [who.id for who in checked_in(self.controller.present)]

    def _show_options(self) -> None:
        """They then stay in sight, so that no choice among them is ever a hidden one."""
        self._options.show()
        self.unequal.hide()

    def _request(self) -> Request | None:
        """None until there is a sum, and somebody to share it."""
        among = self._ticked()
        if not (self.sum.text and among):
            return None
        double = [self.double.person] if self.double.person else None
        loot = as_typed(self.sum.text)
        return share.request(loot, among, double, self.odd.person, self.source.person, reason_in(self.reason))

    def _preview(self) -> None:
        request = self._request()
        self.share.setEnabled(request is not None)
        if not request:
            self.preview.say("Tick who takes a share, and enter the sum.", "muted")
            return
        reply = self.controller.preview(request)
        if reply.state == "preview":
            self.preview.say(f"Preview: {reply.message}", "muted")
        else:
            self.preview.say(reply.message, "warning")

    def _share(self) -> None:
        request = self._request()
        if request and self.controller.submit(request, select=False).state == "done":
            self.sum.entry.clear()
            self.reason.clear()
            self.source.choose(None)
