"""The keys, the words, every command, and the manual."""

import html
import re
from collections.abc import Iterable

from PySide6.QtWidgets import QMenuBar, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.reference.manual import WORDS, meaning
from gm_companion.language.command import TOPICS
from gm_companion.rules.text import plain
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.help.keys import key_sheet
from gm_companion.ui.tabs.help.manual import ManualText, pages
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import MARGIN, column, row
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.table import Rows

REFERENCE = "Keys and commands"


def _rich(text: str) -> str:
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text))


def _table(title: str, lines: Iterable[tuple[str, str]]) -> str:
    rows = "".join(f"<tr><td width='34%'><b>{_rich(term)}</b></td><td>{_rich(text)}</td></tr>" for term, text in lines)
    return f"<h3>{html.escape(title)}</h3><table width='100%'>{rows}</table>"


class HelpTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        home = controller.parent()
        menu_bar = home.window().findChild(QMenuBar) if isinstance(home, QWidget) else None
        self._keys = key_sheet(menu_bar)
        self.search = text_box("Find a key, a command or a page")
        self.search.setClearButtonEnabled(True)
        self.contents = Rows("Contents", {"Contents": 0}, self._title, "")
        self.contents.setFixedWidth(min(px(200), 280))
        self.text = ManualText()
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(lambda: self.text.find_next(self.search.text()))
        self.contents.picked.connect(lambda: self.open_page(self.contents.key))
        self.text.linked.connect(self.open_page)
        self.setLayout(row(self.contents, column(self.search, self.text), margin=MARGIN))
        self._find()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def answer(self, query: str) -> None:
        if query in pages():
            self.open_page(query)
        else:
            self._look_for(query)

    def open_page(self, name: str) -> None:
        if name == REFERENCE:
            self._look_for("")
        else:
            self.contents.pick(name)
            self.text.show_page(name)
            self.text.find(self.search.text())

    def _look_for(self, query: str) -> None:
        if query == self.search.text():
            self._find()
        else:
            self.search.setText(query)

    @staticmethod
    def _title(name: str) -> list[Cell]:
        if name == REFERENCE:
            return [Cell(name)]
        title, _ = pages()[name]
        return [Cell(title)]

    def _find(self) -> None:
        wanted = plain(self.search.text())
        names = [name for name, (_, text) in pages().items() if wanted in text.casefold()]
        found = self._tables(wanted)
        if wanted and names:
            found = _manual_links(names) + found
        self.contents.show_rows([REFERENCE, *names])
        self.contents.pick(REFERENCE)
        self.text.show_html(found or f"Nothing matches. Try another word, or {Key.SEARCH} to search everything.")

    def _tables(self, wanted: str) -> str:
        """Of the lines that match. Those with a command of that name come first."""
        sections = [*self._keys, ("Words", list(WORDS.items()))]
        for topic, commands in TOPICS.items():
            sections.append((topic, [(f"`{each.usage}`", meaning(each)) for each in commands]))
        first = []
        later = []
        for title, lines in sections:
            matching = [line for line in lines if wanted in plain(" ".join(line))]
            if wanted and any(term.startswith(f"`{wanted}") for term, _ in matching):
                first.append(_table(title, matching))
            elif matching:
                later.append(_table(title, matching))
        return "".join(first + later)


def _manual_links(names: Iterable[str]) -> str:
    links = [f"<a href='{name}'>{html.escape(pages()[name][0])}</a>" for name in names]
    return f"<p>In the manual: {', '.join(links)}</p>"
