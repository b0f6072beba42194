"""While Hide secrets is ticked the table can read the World tab, the searches and the bar."""

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QAbstractButton, QLabel, QTextBrowser

from gm_companion.ui.shell.search_box import SearchBox
from gm_companion.ui.widgets.choice_list import ChoiceList
from tests.planting import Planting, leaks
from tests.ui.referee import settle


def readable(*parts):
    """Every word that these widgets show, or would on pointing at them."""
    words = []
    for part in parts:
        labels = (*part.findChildren(QLabel), *part.findChildren(QAbstractButton))
        words += [f"{each.text()} {each.toolTip()}" for each in labels if each.isVisible()]
        words += [each.toPlainText() for each in part.findChildren(QTextBrowser) if each.isVisible()]
        rows = (row for each in part.findChildren(ChoiceList) if each.isVisible() for row in each.choices)
        words += [" ".join(row[1:]) for row in rows]
    return "\n".join(words)


@pytest.fixture(params=range(2))
def tab(request, referee):
    referee.given(*Planting(request.param).lines)
    tab = referee.open_tab("World").gazetteer
    referee.enter("show entry Xyzzy Lair")
    assert leaks(readable(tab)) and leaks(readable(referee.body.strip))
    referee.click(referee.button("Hide secrets"))
    return tab


def test_nothing_in_the_world_tab(referee, tab, qtbot):
    assert leaks(readable(tab, referee.body.strip)) == []
    for line in ("show canon", "show entry Zenda", "show entry Anna", "show entry Far Inn", "find old mill"):
        referee.enter(line)
        assert leaks(readable(tab, referee.body.strip)) == [], line
    assert "open1x" in readable(tab)
    referee.enter("show timeline")
    qtbot.waitUntil(lambda: tab.panes.timeline.canvas is not None and bool(tab.panes.timeline.canvas.events))
    tips = "\n".join(
        f"{tab.panes.timeline.canvas.tip_of(event)} {event.happening}" for event in tab.panes.timeline.canvas.events
    )
    assert "The Fair" in tips and leaks(tips + readable(tab, referee.body.strip)) == []
    names = "\n".join(entry.name for entry in tab.panes.map.world.entries.values())
    assert "Far Inn" in names and leaks(names) == []
    while tab.toolbar.back.isEnabled():
        referee.click(tab.toolbar.back)
        assert leaks(readable(tab)) == []


def test_nothing_that_is_searched_for(referee, tab):
    """The query is only the marker's start, so that an echo of it is no leak."""
    referee.fill(tab.search, "xyz")
    assert "Nothing found" in readable(tab) and leaks(readable(tab)) == []
    for line in ("find xyz", "search xyz", "show entry xyz", "world write xyz", "xyz", "search odile"):
        referee.press("Ctrl+L", "Esc")
        referee.body.bar.put(line)
        if line.startswith(("find", "search", "show")):
            referee.press("Return")
        assert leaks(readable(tab, referee.body.strip)) == [], line
    search = referee.body.findChild(SearchBox)
    assert "Odile" in readable(search) and leaks(readable(search)) == []
    referee.fill(search.box, "xyz")
    assert search.results.choices == []
    referee.press("Esc")
    referee.click(referee.button("Hide secrets"))
    referee.press("Ctrl+K")
    referee.type("xyz")
    assert leaks(readable(search))


def test_a_call_is_still_previewed_unless_it_is_about_someone_hidden(referee):
    referee.given("add Odile", "add Assassin hidden=yes")
    referee.open_tab("World")
    referee.click(referee.button("Hide secrets"))
    referee.body.bar.put("1 2la")
    assert "Odile" in referee.reply
    referee.body.bar.put("2 2la")
    assert referee.reply.startswith("No preview")
    assert "Assassin" in referee.enter("2 2la")


def test_an_entry_with_only_a_secret_added_looks_untouched(referee):
    tab = referee.open_tab("World").gazetteer
    referee.click(referee.button("Hide secrets"))
    referee.enter("show canon", "find corfu")
    before = readable(tab)
    referee.given("world write Corfu GM: smugglers", "world add place Cove secret=yes part-of=Corfu")
    referee.enter("find corfu")
    assert readable(tab) == before


def test_the_secret_button_takes_every_paragraph_that_is_selected(referee):
    tab = referee.open_tab("World").gazetteer
    referee.given(r'world add place Inn text="Open.\n\nOne\nmore.\n\nGM: Two.\n\n## Three\n\nOpen too."')
    referee.click(referee.button("Edit", tab))
    box = tab.panel.editor.text
    cursor = box.document().find("more")
    cursor.setPosition(box.document().find("Thr").position(), QTextCursor.MoveMode.KeepAnchor)
    box.setTextCursor(cursor)
    referee.click(referee.button("Secret", tab.panel.editor))
    shaded = [each.cursor.selectedText() for each in box.extraSelections()]
    assert shaded == ["GM: One\u2029more.", "GM: Two.", "GM: ## Three"]
    referee.click(referee.button("Secret", tab.panel.editor))
    settle()
    assert box.toPlainText() == "Open.\n\nOne\nmore.\n\nTwo.\n\n## Three\n\nOpen too."


def test_a_faction_lists_its_members_only_when_asked(referee):
    tab = referee.open_tab("World").gazetteer
    referee.given("add Odile faction=Inquisition")
    referee.enter("show entry Inquisition")
    referee.click(referee.button("Handout"))
    assert "Odile" not in tab.panes.handout.page.toPlainText()
    referee.click(tab.panes.handout.more)
    referee.pick("With members")
    assert "Odile" in tab.panes.handout.page.toPlainText()
