"""The list of the GM's journal pages, under the button that starts today's."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.world.entry_list import EntryList
from gm_companion.ui.widgets.basics import button, column
from gm_companion.ui.widgets.choice_list import Choice
from gm_companion.world.days import short_date
from gm_companion.world.entry import JOURNAL_PAGE, Entry
from gm_companion.world.gazetteer import Gazetteer


class JournalPane(QWidget):
    today_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.today = button(
            "Write today's page", self.today_wanted.emit, tip=f"{Key.JOURNAL}, from any tab", tone="primary"
        )
        self.pages = EntryList("Journal pages", lines=2)
        self.pages.empty = "No pages"
        self.setLayout(column(self.today, self.pages, spacing=4))

    def show_pages(self, world: Gazetteer, open_entry: str, for_players: bool) -> None:
        self.today.setVisible(not for_players)
        self.pages.fill(map(_choice, world.of_kind(JOURNAL_PAGE)))
        self.pages.mark(open_entry)


def _choice(page: Entry) -> Choice:
    day = short_date(page.date) if page.date else "No date"
    whose = "GM only" if page.secret else "public"
    return Choice(page.id, page.name, "", f"{day} · {whose}")
