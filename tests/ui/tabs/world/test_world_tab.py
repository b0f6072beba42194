"""The World tab, driven by keys and clicks."""

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gm_companion.language.request import Request
from gm_companion.ui.shell.search_box import SearchBox
from gm_companion.ui.tabs.world.belonging import WorldLinks
from gm_companion.ui.tabs.world.markup import entry_markup
from gm_companion.ui.theme.style import DAY, NIGHT, apply_theme
from gm_companion.world.article import Article, Group, Reference
from gm_companion.world.entry import Entry, Table
from gm_companion.world.gazetteer import load_gazetteer
from tests.ui.referee import settle


@pytest.fixture
def tab(referee):
    return referee.open_tab("World").gazetteer


def title(tab):
    return tab.page.toPlainText().splitlines()[0]


def listed(choices):
    return [choice.name for choice in choices.choices]


def click_row(referee, choices, name):
    index = choices.model().index(listed(choices).index(name))
    choices.scrollTo(index)
    referee.click(choices.viewport(), choices.visualRect(index).center())


def inside(tab, words):
    cursor = QTextCursor(tab.page.document())
    cursor.setPosition(tab.page.document().find(words).selectionStart() + 2)
    return cursor


def click_link(referee, tab, words):
    cursor = inside(tab, words)
    tab.page.setTextCursor(cursor)  # Scrolls it into view.
    referee.click(tab.page.viewport(), tab.page.cursorRect(cursor).center() + QPoint(1, 0))


def shown(referee, name):
    return referee.body.controller.session.preview(Request(f"show entry {name}")).data


def test_it_opens_on_the_map_beside_an_entry(tab):
    assert title(tab) == "Europe"
    assert tab.panes.map.isVisible() and not tab.browser.entries.isVisible()
    assert tab.panes.map.width() > 1.8 * tab.page.width()
    assert not tab.toolbar.back.isEnabled()


def test_typing_searches_the_arrows_walk_the_hits_and_enter_goes_to_the_map(referee, tab):
    referee.press("Ctrl+F")
    referee.type("flavia")
    assert title(tab) == "Queen Flavia"
    referee.press("Down")
    assert (title(tab), tab.search.text(), tab.search.hasFocus()) == ("Captain Flavia", "flavia", True)
    referee.click(tab.toolbar.back)
    assert title(tab) == "Europe"  # Pages seen while typing leave no trail.
    referee.press("Ctrl+F")
    referee.type("zenda")
    referee.press("Return")
    assert (tab.panes.map.isVisible(), tab.panes.map.selected, tab.page.hasFocus()) == (True, "zenda", True)
    referee.press("Tab", "Tab", "Return")
    assert title(tab) == "Ruritania"


def test_no_hit_says_so_and_back_recovers(referee, tab):
    referee.enter("find zenda", "find <b>London</b>")
    assert title(tab) == "Nothing found"
    assert "“<b>London</b>”" in tab.page.toPlainText()
    referee.click(tab.toolbar.back)
    assert (title(tab), tab.search.text()) == ("Zenda", "")


def test_browsing_by_kind(referee, tab):
    referee.click(referee.button("Index"))
    click_row(referee, tab.browser.kinds, "Islands")
    assert (listed(tab.browser.entries), title(tab)) == (["Corfu", "Corsica", "Morea", "Sicily"], "Corfu")
    click_row(referee, tab.browser.entries, "Morea")
    referee.click(referee.button("Show on map"))
    assert (title(tab), tab.panes.map.isVisible(), tab.panes.map.selected) == ("Morea", True, "morea")


@pytest.mark.parametrize("way", ["buttons", "keys", "mouse"])
def test_back_and_forward(referee, tab, way):
    def step(button, keys, mouse_button):
        if way == "buttons":
            button.click()
        elif way == "keys":
            referee.press(keys)
        else:
            QTest.mouseClick(tab.page.viewport(), mouse_button)
        return title(tab)

    back = (tab.toolbar.back, "Alt+Left", Qt.MouseButton.BackButton)
    forward = (tab.toolbar.forward, "Alt+Right", Qt.MouseButton.ForwardButton)
    referee.enter("find zen")
    click_link(referee, tab, "Duke Rupert")
    assert [step(*back) for _ in range(3)] == ["Zenda", "Europe", "Europe"]
    assert [step(*forward) for _ in range(3)] == ["Zenda", "Duke Rupert", "Duke Rupert"]


def test_the_timeline_has_the_present_year_and_the_gm_s_events_and_keeps_its_place(referee, tab):
    referee.given("rule year 2380", "world add event The Flood year=2375", "show timeline")
    assert tab.panes.timeline.isVisible()
    assert "2375\nThe Flood\n2380\nThe present year" in tab.page.toPlainText()
    click_link(referee, tab, "Martin Luther")
    assert title(tab) == "Martin Luther"
    referee.click(tab.toolbar.back)
    assert tab.page.viewport().rect().contains(tab.page.cursorRect(inside(tab, "Martin Luther")).center())


def test_it_follows_the_theme(tab, qapp):
    for theme in (NIGHT, DAY):
        apply_theme(qapp, theme)
        qapp.processEvents()
        assert inside(tab, "Mithraism").charFormat().foreground().color().name() == theme.accent


def test_every_entry_opens(tab):
    for entry in load_gazetteer().entries.values():
        tab.look_up(entry.name)
        assert (title(tab), tab.browser.entries.key) == (entry.name, entry.id)


def test_text_is_never_markup_and_only_our_own_links_are_followed(tab):
    for url in ("https:zenda", "file:zenda", "entry:nowhere"):
        tab.page.anchorClicked.emit(QUrl(url))
    assert (title(tab), tab.page.openLinks()) == ("Europe", False)
    markup = "<a href='x'>x</a><img src='x'>"
    table = Table(markup, (markup,), ((markup,),))
    entry = Entry("x", "site", markup, markup, (markup,), note=markup, facts=((markup, markup),), tables=(table,))
    tab.page.show_markup(entry_markup(Article(entry, (Group(markup, (Reference(markup, markup, markup),)),))))
    assert tab.page.toPlainText().count(markup) == 12


def test_a_place_is_written_linked_pinned_and_undone_in_one_step(referee, tab, qtbot):
    referee.given("add Odile")
    referee.choose(tab.toolbar.add, "a place")
    editor = tab.panel.editor
    qtbot.waitUntil(lambda: editor.name.hasFocus() and tab.panes.map.canvas is not None)
    referee.type("Old Mill")
    settle()
    referee.click(
        tab.panes.map.canvas.viewport() if hasattr(tab.panes.map.canvas, "viewport") else tab.panes.map.canvas
    )
    referee.type("Near [[zned")
    referee.type("a")
    assert listed(editor.text.suggestions)[0] == "Zenda"
    referee.press("Return", "Return", "Return")
    referee.type("Ask [[odi")
    referee.press("Tab")
    referee.click(referee.button("Secret", editor))
    editor.tabs.setCurrentWidget(editor.links)
    referee.fill(editor.links.to, "rurit")
    referee.press("Return", "Ctrl+S")
    entry = shown(referee, "Old Mill")
    assert (entry["text"], entry["links"]) == ("Near Zenda\n\nGM: Ask Odile", {"Part of": ["Ruritania"]})
    assert entry["position"] and (title(tab), tab.panes.map.selected) == ("Old Mill", "own:old-mill")
    click_link(referee, tab, "Odile")
    assert (referee.tab, referee.body.controller.person.name) == ("Cast", "Odile")
    referee.enter("undo")
    referee.open_tab("World")
    assert title(tab) == "Europe"


def test_unsaved_text_outlasts_other_entries_other_tabs_a_refusal_and_quitting(referee, tab):
    referee.enter("show entry Zenda")
    referee.click(referee.button("Annotate"))
    referee.type("Half a thought")
    referee.enter("add Guy", "show Guy", "world pin Zenda 13,50", "find rome")
    assert title(tab) == "Rome"
    referee.restart()
    tab = referee.open_tab("World").gazetteer
    referee.click(referee.button("Resume", tab))
    editor = tab.panel.editor
    referee.fill(editor.year, "soon")
    referee.click(editor.save)
    assert "A year is like" in referee.read(editor.problem)
    referee.fill(editor.year, "")
    referee.click(editor.discard)
    referee.click(referee.button("Bring back"))
    referee.click(editor.save)
    entry = shown(referee, "Zenda")
    assert (entry["annotation"], entry["position"]) == ("Half a thought", [13, 50])
    assert not (referee.body.controller.session.folder / "drafts.json").exists()
    referee.click(tab.panel.more)
    referee.pick("Revert")
    assert "Half a thought" not in tab.page.toPlainText()


def test_a_link_to_nothing_offers_to_make_the_entry(referee, tab):
    referee.given("world write Zenda Ask [[Father 100% Tuck]].")
    assert "Father 100% Tuck (?)" in tab.page.toPlainText()
    click_link(referee, tab, "Father")
    assert "No entry yet" in tab.page.toPlainText()
    click_link(referee, tab, "a person")
    referee.click(tab.panel.editor.save)
    assert shown(referee, "Father 100% Tuck")["links"] == {"Mentioned in": ["Zenda"]}
    referee.click(tab.toolbar.back)
    assert (title(tab), "(?)" in tab.page.toPlainText()) == ("Zenda", False)


def test_a_handout_is_chosen_previewed_and_saved(referee, tab, qtbot, tmp_path):
    referee.given("world write Corfu Olives. GM: xyzzy", "world hide Morea")
    referee.click(referee.button("Handout"))
    click_row(referee, tab.browser.kinds, "Islands")
    for name in ("Morea", "Corfu"):
        click_row(referee, tab.browser.entries, name)
    assert listed(tab.panes.handout.listing) == ["Corfu"]
    assert "Olives" in tab.panes.handout.page.toPlainText() and "xyzzy" not in tab.panes.handout.page.toPlainText()
    referee.click(referee.button("Add all listed"))
    referee.click(tab.panes.handout.more)
    referee.pick("Markdown")
    referee.window.findChild(QFileDialog).accept()
    file = tmp_path / "Zenda handout.md"
    qtbot.waitUntil(lambda: file.exists() and "Wrote 3 entries" in referee.reply, timeout=30_000)
    assert "## Sicily" in file.read_text("utf-8")


def test_secrets_are_hidden_and_shown_again(referee, tab):
    referee.given("world write Corfu Olives. GM: xyzzy")
    assert "xyzzy" in tab.page.toPlainText()
    referee.click(tab.toolbar.hide_secrets)
    assert "Olives" in tab.page.toPlainText() and "xyzzy" not in tab.page.toPlainText()
    referee.click(tab.toolbar.hide_secrets)
    assert "xyzzy" in tab.page.toPlainText()


def test_a_sheet_links_to_the_world(referee):
    referee.given('add Odile homeland=ruritania faction="<b>Nobodies</b>"')
    widget, sent = WorldLinks(referee.body.controller), []
    widget.sent_to.connect(lambda *where: sent.append(where))
    widget.show_person(referee.body.controller.person)
    assert ">Ruritania</a>" in widget.text() and "&lt;b&gt;Nobodies" in widget.text()
    widget.linkActivated.emit("entry:ruritania")
    assert sent == [("World", "entry:ruritania")]


def test_one_search_goes_to_each_kind_of_result(referee):
    def go(text):
        referee.press("Ctrl+K")
        referee.type(text)
        referee.press("Return")
        return referee.tab

    referee.given("add Odile", "add Guy", "note The ferryman lied")
    assert (go("odlie"), referee.body.controller.person.name) == ("Cast", "Odile")
    assert (go("strelsau"), title(referee.page.gazetteer)) == ("World", "Strelsau")
    assert go("ferryman") == "Chronicle"
    assert (go("critical bleed"), referee.page.picks["bleed"].hasFocus()) == ("House rules", True)
    entries = referee.body.controller.session.history.last_entry
    go("dawn")
    assert (referee.body.bar.text(), referee.body.controller.session.history.last_entry) == ("dawn ", entries)
    go("xqzzyk")
    search = referee.body.findChild(SearchBox)
    assert search.isVisible() and not search.results.choices
    referee.press("F9", "Esc")
    assert referee.body.controller.present.halted and not search.isVisible() and referee.body.bar.hasFocus()
