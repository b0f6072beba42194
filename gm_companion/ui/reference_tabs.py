"""The converter and the gazetteer, which know nothing of a campaign but two of its house rules."""

from gm_companion.ui.desk import Desk
from gm_companion.ui.page import Page
from gm_companion.ui.widgets import column


class MoneyPage(Page):
    def __init__(self, desk: Desk) -> None:
        from gm_companion.ui.money_tab import MoneyTab

        super().__init__(desk)
        self.converter = MoneyTab()
        self.setLayout(column(self.converter))

    def refresh(self, changed: bool) -> None:
        if changed:
            self.converter.set_gold_rate(self.desk.present.campaign.rules.gold_rate)

    def find_text(self) -> None:
        self.converter.focus_entry()

    def answer(self, query: str) -> None:
        self.converter.show_sum(query)


class WorldPage(Page):
    def __init__(self, desk: Desk) -> None:
        from gm_companion.ui.world.tab import WorldTab

        super().__init__(desk)
        self.gazetteer = WorldTab(desk)
        self.gazetteer.sent_to.connect(self.sent_to)
        self.gazetteer.rebuilt.connect(self.rebuilt)
        self.setLayout(column(self.gazetteer))

    def refresh(self, changed: bool) -> None:
        if changed:
            self.gazetteer.refresh()

    def find_text(self) -> None:
        self.gazetteer.focus_search()

    def answer(self, query: str) -> None:
        """`entry:ID`, `canon:` for the GM's own, or words to search for."""
        if query == "timeline" or query.startswith("entry:"):
            self.gazetteer.go_to(query.removeprefix("entry:"))
        elif query == "canon:":
            self.gazetteer.list_ours()
        else:
            self.gazetteer.look_up(query)
