"""The World tab, as a page of the window."""

from gm_companion.ui.desk import Desk
from gm_companion.ui.page import Page
from gm_companion.ui.widgets import column
from gm_companion.ui.world.gazetteer import GazetteerView


class WorldTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.gazetteer = GazetteerView(desk)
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
