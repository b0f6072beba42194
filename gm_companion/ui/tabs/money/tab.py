"""The Money tab, and its three sections."""

from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.money.converter import Converter
from gm_companion.ui.tabs.money.loot import Loot
from gm_companion.ui.tabs.money.purses import Purses
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.sections import Sections
from gm_companion.ui.widgets.basics import MARGIN, column


class Converting(Page):
    """The converter knows nothing of a campaign but its gold rate."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.converter = Converter()
        self.setLayout(column(self.converter))

    def refresh(self, changed: bool) -> None:
        if changed:
            self.converter.set_gold_rate(self.controller.present.campaign.rules.gold_rate)

    def find_text(self) -> None:
        self.converter.focus_entry()


class MoneyTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._converting = Converting(controller)
        self.purses = Purses(controller)
        self.loot = Loot(controller)
        self.converter = self._converting.converter
        self.sections = Sections({"Converter": self._converting, "Purses": self.purses, "Share loot": self.loot})
        self.setLayout(column(self.sections, margin=MARGIN))

    def refresh(self, changed: bool) -> None:
        self.sections.current.refresh(changed)

    def find_text(self) -> None:
        self.sections.current.find_text()

    def answer(self, query: str) -> None:
        """`query` is `purses`, or a sum."""
        if query == "purses":
            self.sections.turn_to(self.purses)
        else:
            self.converter.show_sum(query)
            self.sections.turn_to(self._converting)
