"""Every tab, on a small laptop and with awkward names."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractScrollArea, QLabel

from gm_companion.ui.shell.tabs import TABS

ROOM = QSize(1366, 700)  # What a 1366x768 screen leaves after a title bar and a task bar.
MARKUP = "<b>Rex</b> &amp; Co"


@pytest.mark.parametrize("more", [[], [f'set 21,22 player="{"W" * 50}"', f'set 21 name="{"Wide " * 11}W"', "21 5ra"]])
def test_no_tab_needs_a_larger_window_or_sideways_scrolling(newcomer, more):
    newcomer.click(newcomer.button("Try the sample event"))
    newcomer.given(*more)
    newcomer.window.resize(ROOM)
    for title in TABS:
        newcomer.open_tab(title)
        newcomer.wait(30)
        assert newcomer.window.size() == ROOM, title
        assert newcomer.window.minimumSizeHint().expandedTo(ROOM) == ROOM, title
        areas = [each for each in newcomer.window.findChildren(QAbstractScrollArea) if each.isVisible()]
        assert [each for each in areas if each.horizontalScrollBar().maximum()] == [], title


def test_markup_in_a_name_stays_text(referee):
    referee.given(f'add "{MARKUP}"', "add Guy", "join 1 5", "duel 1 vs 2", "1 5ra -150s")
    showing = set()
    for title in TABS:
        referee.open_tab(title)
        for label in referee.window.findChildren(QLabel):
            if "Rex" in label.text():
                assert label.textFormat() == Qt.TextFormat.PlainText, label.text()
                showing.add(label)
    assert {referee.body.alarms.text, referee.body.strip.message} <= showing
    table = referee.open_tab("Field").table
    assert referee.column(table, 1)[0] == MARKUP
    tip = table.model().index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tip).toPlainText() == MARKUP


def test_an_ampersand_on_a_button_is_not_a_shortcut(referee):
    referee.given('add "Rex&Co"', "add Rexford")
    referee.type("hit rex")
    choices = [each for each in referee.body.strip.choices if each.isVisible()]
    assert [each.shortcut().isEmpty() for each in choices] == [True, True]
