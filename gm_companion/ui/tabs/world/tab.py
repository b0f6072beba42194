"""The World tab, as a page of the window."""

from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.world.gazetteer import GazetteerView
from gm_companion.ui.tabs.world.modes import JOURNAL, RELATIONSHIPS
from gm_companion.ui.widgets.basics import column


class WorldTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.gazetteer = GazetteerView(controller)
        self.gazetteer.sent_to.connect(self.sent_to)
        self.gazetteer.rebuilt.connect(self.rebuilt)
        self.setLayout(column(self.gazetteer))

    def refresh(self, changed: bool) -> None:
        if changed:
            self.gazetteer.refresh()

    def find_text(self) -> None:
        self.gazetteer.focus_search()

    def answer(self, query: str) -> None:
        """`entry:ID`, `picture:ID`, `canon:`, `journal:`, `journal:today`, `relationships:`, or words to search for."""
        if query == "timeline" or query.startswith("entry:"):
            self.gazetteer.go_to(query.removeprefix("entry:"))
        elif query.startswith("picture:"):
            self.gazetteer.open_picture(query.removeprefix("picture:"))
        elif query == "journal:":
            self.gazetteer.show_mode(JOURNAL)
        elif query == "journal:today":
            self.gazetteer.write_todays_page()
        elif query == "relationships:":
            self.gazetteer.show_mode(RELATIONSHIPS)
        elif query == "canon:":
            self.gazetteer.list_ours()
        else:
            self.gazetteer.look_up(query)
