"""The keys, the words every command, and the manual."""

import html
import re
from collections.abc import Iterable

from gm_companion.commands.manual import WORDS, by_topic, meaning
from gm_companion.rules.text import plain
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import text_box
from gm_companion.ui.manual import ManualText, pages
from gm_companion.ui.page import Page
from gm_companion.ui.rows import Rows
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import column, row
from gm_companion.views.cells import Cell

REFERENCE = "Keys and commands"
KEYS = {
    "Just type": "Outside a text box, typing goes to the command bar. Esc brings you back to it, and empties it.",
    "Enter, Tab, Up": "Run the line; complete a word; recall earlier lines.",
    "F4": "Take the first offer under the bar: add an unknown number, time a medic, push, overrule or strike.",
    "F5, then F4": "Roll a tabletop round; strike.",
    "F7": "Show the last message in full.",
    "F8": "Acknowledge every alarm.",
    "F9, F10": "Halt; resume.",
    "F12, Shift+F12": "Start the triage plan's next step; show the whole plan, or the casualties again.",
    "F6, Shift+F6": "Next turn; step back.",
    "Ctrl+Z, Ctrl+Y": "Undo; redo.",
    "Ctrl+K": "Search everything: the world, the cast, the rules, notes and commands.",
    "Ctrl+1 to 8, Ctrl+F": "Open a tab; find on it.",
    "F2, F3": "Take the keyboard into the tab, or to the rail. Tab moves on from there, and Space presses.",
}


def _rich(text: str) -> str:
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text))


def _table(title: str, lines: Iterable[tuple[str, str]]) -> str:
    rows = "".join(f"<tr><td width='34%'><b>{_rich(term)}</b></td><td>{_rich(text)}</td></tr>" for term, text in lines)
    return f"<h3>{html.escape(title)}</h3><table width='100%'>{rows}</table>"


class HelpTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = text_box("Find a key, a command or a page")
        self.search.setClearButtonEnabled(True)
        self.contents = Rows("Contents", {"Contents": 0}, self._title, "")
        self.contents.setFixedWidth(min(px(200), 280))
        self.contents.show_rows([REFERENCE, *pages()])
        self.text = ManualText()
        self.search.textChanged.connect(self._find)
        self.contents.picked.connect(lambda: self.open_page(self.contents.key))
        self.text.linked.connect(self.open_page)
        self.setLayout(row(self.contents, column(self.search, self.text), margin=8))
        self._find()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def answer(self, query: str) -> None:
        self.open_page(query) if query in pages() else self._look_for(query)

    def open_page(self, name: str) -> None:
        if name == REFERENCE:
            self._look_for("")
        else:
            self.contents.pick(name)
            self.text.show_page(name)
            self.text.find(self.search.text())

    def _look_for(self, query: str) -> None:
        self._find() if query == self.search.text() else self.search.setText(query)

    @staticmethod
    def _title(name: str) -> list[Cell]:
        return [Cell(name if name == REFERENCE else pages()[name][0])]

    def _find(self) -> None:
        sections = [("Keys", list(KEYS.items())), ("Words", list(WORDS.items()))]
        for topic, commands in by_topic():
            sections.append((topic, [(f"`{each.usage}`", meaning(each)) for each in commands]))
        wanted = plain(self.search.text())
        shown = [(title, [line for line in lines if wanted in plain(" ".join(line))]) for title, lines in sections]
        shown.sort(key=lambda each: not (wanted and any(term.startswith(f"`{wanted}") for term, _ in each[1])))
        found = [(name, title) for name, (title, text) in pages().items() if wanted and wanted in text.casefold()]
        links = ", ".join(f"<a href='{name}'>{html.escape(title)}</a>" for name, title in found)
        tables = "".join(_table(*each) for each in shown if each[1])
        self.contents.pick(REFERENCE)
        self.text.show_html((links and f"<p>In the manual: {links}</p>") + tables or "Nothing matches.")
