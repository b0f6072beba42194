"""The keys, the words and every command."""

import html
import re
from collections.abc import Iterable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from gm_companion.commands.manual import WORDS, by_topic, meaning
from gm_companion.rules.text import plain
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import text_box
from gm_companion.ui.page import Page
from gm_companion.ui.theme import colours
from gm_companion.ui.widgets import column

KEYS = {
    "Just type": "Outside a text box, typing goes to the command bar. Esc brings you back to it, and empties it.",
    "Enter, Tab, Up": "Run the line; complete a word; recall earlier lines.",
    "F4": "Take the first offer under the bar: add an unknown number, time a medic, push, overrule or strike.",
    "F5, then F4": "Roll a tabletop round; strike.",
    "F7": "Show the last message in full.",
    "F8": "Acknowledge every alarm.",
    "F9, F10": "Halt; resume.",
    "F6, Shift+F6": "Next turn; step back.",
    "Ctrl+Z, Ctrl+Y": "Undo; redo.",
    "Ctrl+1 to 8, Ctrl+F": "Open a tab; find on it.",
    "F2, F3": "Take the keyboard into the tab, or to the rail. Tab moves on from there, and Space presses.",
}


def _rich(text: str) -> str:
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text))


class HelpTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = text_box("Find a key or a command")
        self.search.setClearButtonEnabled(True)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Help")
        self.search.textChanged.connect(self._show)
        self.setLayout(column(self.search, self.text, margin=8))
        self._show()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def answer(self, query: str) -> None:
        self.search.setText(query)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._show()

    def _show(self) -> None:
        sections = [("Keys", list(KEYS.items())), ("Words", list(WORDS.items()))]
        for topic, commands in by_topic():
            sections.append((topic, [(f"`{each.usage}`", meaning(each)) for each in commands]))
        wanted = plain(self.search.text())
        shown = [(title, [line for line in lines if wanted in plain(" ".join(line))]) for title, lines in sections]
        shown.sort(key=lambda each: not (wanted and any(term.startswith(f"`{wanted}") for term, _ in each[1])))
        self.text.setHtml("".join(self._section(*each) for each in shown if each[1]) or "Nothing matches.")

    def _section(self, title: str, lines: Iterable[tuple[str, str]]) -> str:
        theme = colours()
        rows = "".join(
            f"<tr bgcolor='{theme.base if n % 2 else theme.window}'><td width='34%'><b>{_rich(term)}</b></td>"
            f"<td>{_rich(meaning)}</td></tr>"
            for n, (term, meaning) in enumerate(lines)
        )
        table = f"<table width='100%' cellspacing='0' cellpadding='4'>{rows}</table>"
        return f"<h3 style='color: {theme.accent}'>{html.escape(title)}</h3>{table}"
