"""The World tab, driven by keys and clicks."""

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextCursor

from gm_companion.ui.theme import DAY, NIGHT, apply_theme
from gm_companion.ui.world.markup import entry_markup
from gm_companion.ui.world.tab import WorldTab
from gm_companion.world.entry import Entry, Table
from gm_companion.world.gazetteer import Related, load_gazetteer

LEFT, ALT, Key = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.AltModifier, Qt.Key


@pytest.fixture
def tab(qtbot, qapp):
    apply_theme(qapp, DAY)
    tab = WorldTab()
    qtbot.addWidget(tab)
    tab.resize(1060, 560)
    with qtbot.waitActive(tab):
        tab.show()
        tab.activateWindow()
    tab.focus_search()
    return tab


def title(tab):
    return tab.page.toPlainText().splitlines()[0]


def listed(choices):
    return [choices.item(row).text() for row in range(choices.count())]


def click_row(qtbot, choices, name):
    item = choices.item(listed(choices).index(name))
    choices.scrollToItem(item)
    qtbot.mouseClick(choices.viewport(), LEFT, pos=choices.visualItemRect(item).center())


def inside(tab, words):
    cursor = QTextCursor(tab.page.document())
    cursor.setPosition(tab.page.document().find(words).selectionStart() + 2)
    return cursor


def click_link(qtbot, tab, words):
    cursor = inside(tab, words)
    tab.page.setTextCursor(cursor)  # Scrolls it into view.
    qtbot.mouseClick(tab.page.viewport(), LEFT, pos=tab.page.cursorRect(cursor).center() + QPoint(1, 0))


def test_it_opens_on_an_entry_and_can_be_small(tab):
    assert (title(tab), tab.entries.key, tab.kinds.key) == ("Europe", "europe", "region")
    assert not tab.back.isEnabled()
    assert not tab.forward.isEnabled()
    assert tab.minimumSizeHint().width() < 600
    assert tab.minimumSizeHint().height() < 250


def test_typing_searches_and_the_arrows_walk_the_hits(tab, qtbot):
    qtbot.keyClicks(tab.search, "flavia")
    assert title(tab) == "Queen Flavia"
    qtbot.keyClick(tab.search, Key.Key_Down)
    assert (title(tab), tab.search.text()) == ("Captain Flavia", "flavia")
    assert tab.search.hasFocus()
    qtbot.mouseClick(tab.back, LEFT)
    assert title(tab) == "Europe"  # Pages seen while typing leave no trail.


def test_no_hit_says_so_and_clearing_recovers(tab, qtbot):
    tab.look_up("<b>London</b>")
    assert title(tab) == tab.status.text() == "Nothing found"
    assert "“<b>London</b>”" in tab.page.toPlainText()
    tab.focus_search()
    qtbot.keyClick(tab.search, Key.Key_Backspace)
    assert title(tab) == "Europe"
    assert "Europe" in listed(tab.entries)


def test_back_from_no_hit_returns_to_the_last_page(tab, qtbot):
    tab.look_up("zenda")
    tab.look_up("xqzzyk")
    qtbot.mouseClick(tab.back, LEFT)
    assert (title(tab), tab.search.text()) == ("Zenda", "")


def test_browsing_by_kind(tab, qtbot):
    tab.look_up("zenda")
    click_row(qtbot, tab.kinds, "Islands")
    assert listed(tab.entries) == ["Corfu", "Corsica", "Morea", "Sicily"]
    assert (title(tab), tab.search.text()) == ("Corfu", "")
    click_row(qtbot, tab.entries, "Morea")
    assert title(tab) == "Morea"
    qtbot.keyClick(tab.kinds, Key.Key_End)
    assert title(tab) == "Time Grades"


def test_links_by_keyboard(tab, qtbot):
    qtbot.keyClicks(tab.search, "zenda")
    qtbot.keyClick(tab.search, Key.Key_Return)
    assert tab.page.hasFocus()
    for key in (Key.Key_Tab, Key.Key_Tab, Key.Key_Return):
        qtbot.keyClick(tab.page, key)
    assert title(tab) == "Ruritania"


@pytest.mark.parametrize("way", ["buttons", "keys", "mouse"])
def test_back_and_forward(tab, qtbot, way):
    def step(button, key, mouse_button):
        if way == "buttons":
            qtbot.mouseClick(button, LEFT)
        elif way == "keys":
            qtbot.keyClick(tab.search, key, ALT)
        else:
            qtbot.mouseClick(tab.page.viewport(), mouse_button)
        return title(tab)

    back = (tab.back, Key.Key_Left, Qt.MouseButton.BackButton)
    forward = (tab.forward, Key.Key_Right, Qt.MouseButton.ForwardButton)
    tab.look_up("zen")
    click_link(qtbot, tab, "Duke Rupert")
    assert [step(*back) for _ in range(3)] == ["Zenda", "Europe", "Europe"]
    assert [step(*forward) for _ in range(3)] == ["Zenda", "Duke Rupert", "Duke Rupert"]
    step(*back)
    click_link(qtbot, tab, "Strelsau")
    assert step(*forward) == "Strelsau"


def test_the_timeline_links_out_and_keeps_its_place(tab, qtbot):
    tab.set_present_year(2380)
    click_row(qtbot, tab.kinds, "Timeline")
    assert "2380\nThe present year" in tab.page.toPlainText().split("2371")[-1]
    tab.set_present_year(2391)
    assert "2391\nThe present year" in tab.page.toPlainText()
    assert "2380" not in tab.page.toPlainText()
    click_link(qtbot, tab, "Martin Luther")
    assert title(tab) == "Martin Luther"
    qtbot.mouseClick(tab.back, LEFT)
    assert tab.page.viewport().rect().contains(tab.page.cursorRect(inside(tab, "Martin Luther")).center())


def test_it_follows_the_theme(tab, qapp):
    for theme in (NIGHT, DAY):
        apply_theme(qapp, theme)
        qapp.processEvents()
        assert inside(tab, "Mithraism").charFormat().foreground().color().name() == theme.accent


def test_every_entry_opens(tab, qapp):
    for entry in load_gazetteer().entries.values():
        tab.look_up(entry.name)
        qapp.processEvents()
        assert (title(tab), tab.entries.key) == (entry.name, entry.id)
        assert bool(tab.page.document().rootFrame().childFrames()) or not entry.tables


def test_text_is_never_markup(tab):
    markup = "<a href='https://example.org'>x</a><img src='x'>"
    table = Table(markup, (markup,), ((markup,),))
    entry = Entry("x", "site", markup, markup, (markup,), note=markup, facts=((markup, markup),), tables=(table,))
    tab.page.show_markup(entry_markup(entry, [Related(markup, (entry,))]))
    assert tab.page.toPlainText().count(markup) == 11


def test_only_links_to_entries_are_followed(tab):
    for url in ("https:zenda", "file:zenda", "entry:nowhere"):
        tab.page.anchorClicked.emit(QUrl(url))
    assert title(tab) == "Europe"
    assert not tab.page.openLinks()
