"""The list of what can be bought, for the builder and for spending XP later."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gm_companion.features.cast.shop import Ware, price, wares
from gm_companion.rules.lace.advancement import NEW_SKILL_COST, TRAINED_SKILL_COST, Purchase
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import unmarked
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box, tick_box
from gm_companion.ui.widgets.table import Rows


class _Buyer(NamedTuple):
    """All that decides what is on the list."""

    sheet: Sheet
    catalogue: Catalogue
    xp: int
    abilities_only: bool


class Shop(QWidget):
    """`buy` is given the purchase, and whether there is training. While `building` there always is."""

    def __init__(self, buy: Callable[[Purchase, bool], object], *, building: bool = False) -> None:
        super().__init__()
        self._buy = buy
        self._buyer: _Buyer | None = None
        self._wares: dict[Purchase, Ware] = {}  # Those that match the search.
        self._all: list[Ware] = []
        self.search = text_box("Find, or name a new skill")
        self.search.textChanged.connect(self._list)
        self.table = Rows("To buy", {"To buy": 0, "Cost": 78}, lambda key: self._wares[key].cells(), "", height=36)
        self.table.picked.connect(self._describe)
        self.table.doubleClicked.connect(lambda: self._take(self.table.key))
        self.about = Excerpt(2)
        tip = f"With a teacher to hand a new skill costs {TRAINED_SKILL_COST} XP, not {NEW_SKILL_COST}"
        self.trained = tick_box("Trained", tip)
        self.trained.setChecked(building)
        self.trained.clicked.connect(self._restock)
        self.buy = button("Buy", lambda: self._take(self.table.key), tone="" if building else "primary")
        tip = "Buy the skill typed above, which the catalogue needn't have, at level 0"
        self.new_skill = button("As a new skill", self._new_skill, tip=tip)
        buttons = flow(self.buy, self.new_skill)
        if not building:
            buttons.addWidget(self.trained)
        self.setLayout(column(row(self.search), self.table, self.about, buttons, spacing=4))

    def show_for(self, sheet: Sheet, catalogue: Catalogue, xp: int, *, abilities_only: bool = False) -> None:
        buyer = _Buyer(sheet, catalogue, xp, abilities_only)
        if buyer != self._buyer:
            self._buyer = buyer
            self._restock()

    def _restock(self) -> None:
        if not self._buyer:
            return
        sheet, catalogue, xp, abilities_only = self._buyer
        self._all = wares(sheet, catalogue, xp, self.trained.isChecked())
        self.new_skill.setVisible(not abilities_only)
        if abilities_only:
            self._all = [ware for ware in self._all if ware.purchase.kind == "ability"]
            self.search.setPlaceholderText("Find")
            self.table.empty = "Nothing of that name. Add it on the Catalogue page."
        else:
            self.search.setPlaceholderText(self.search.accessibleName())
            self.table.empty = "Nothing of that name. Add it on the Catalogue page, or buy it as a new skill."
        self._list()

    def _list(self) -> None:
        wanted = unmarked(self.search.text())
        chosen = self.table.key
        self._wares = {ware.purchase: ware for ware in self._all if wanted in unmarked(ware.step.words)}
        self.table.show_rows(list(self._wares))
        self.table.pick(chosen)
        self.new_skill.setEnabled(bool(wanted))
        self._describe()

    def _describe(self) -> None:
        ware = self._wares.get(self.table.key)
        self.buy.setEnabled(ware is not None)
        if not ware:
            self.buy.setText("Buy")
            self.about.say("Choose something from the list. A double click buys it.", "muted")
            return
        self.buy.setText(f"Buy: {price(ware.step)}")
        if ware.step.broken:
            self.about.say(" ".join(ware.step.broken), "warning")
        else:
            self.about.say(ware.description, "muted")

    def _take(self, purchase: Purchase | None) -> None:
        if purchase:
            self._buy(purchase, self.trained.isChecked())

    def _new_skill(self) -> None:
        self._take(Purchase("skill", " ".join(self.search.text().split())))
