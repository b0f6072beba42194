import re
from collections import Counter
from pathlib import Path

from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QMenu

from gm_companion.resources import manual_folder
from gm_companion.ui.shell.tabs import TABS
from gm_companion.ui.tabs.help.manual import pages


def repeated(things):
    return [thing for thing, count in Counter(things).items() if count > 1]


def keys_in(window):
    actions = [key for action in window.findChildren(QAction) for key in action.shortcuts()]
    shortcuts = [each.key() for each in window.findChildren(QShortcut)]
    return [key.toString() for key in actions + shortcuts]


def with_every_shortcut(referee):
    for title in TABS:
        referee.open_tab(title)
    referee.open_tab("World").gazetteer.toolbar.add.activated.emit(0)  # The editor has keys of its own.
    return referee.window


def test_no_two_items_of_a_menu_share_a_letter(referee):
    bar = referee.window.menuBar()
    for menu in (bar, *bar.findChildren(QMenu)):
        texts = [action.text().lower() for action in menu.actions() if action.text()]
        assert repeated(re.findall("&(.)", " ".join(texts))) == [], texts
        assert len(texts) <= 14, texts


def test_no_key_does_two_things_and_the_help_tab_lists_them_all(referee):
    keys = keys_in(with_every_shortcut(referee))
    assert repeated(keys) == []
    assert {"F9", "Ctrl+9", "Alt+Left", "Ctrl+S"} <= set(keys)
    referee.press("F1")
    listed = re.split("\n|, | or ", referee.page.text.toPlainText())
    assert [key for key in keys if key not in listed] == []


def test_every_page_of_the_manual_opens_and_its_links_and_pictures_exist(referee):
    tab = referee.open_tab("Help")
    assert set(pages()) == {each.name for each in manual_folder().glob("*.md")} - {"README.md"}
    for name, (_, text) in pages().items():
        tab.answer(name)
        assert tab.text.toPlainText().strip().startswith(text.partition("\n")[0].lstrip("# ")), name
        targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", re.sub("`[^`]*`", "", text))
        assert [each for each in targets if not (manual_folder() / Path(each)).exists()] == [], name
