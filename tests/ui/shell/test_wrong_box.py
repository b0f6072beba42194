"""A call that is typed into another box, or over a menu, is recorded or goes to the tray."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox

from gm_companion.ui.shell.tabs import TABS
from tests.ui.shell.radio import call, sheet, waiting


@pytest.fixture(autouse=True)
def cast(referee):
    referee.given("add Odile number=17", "add Guy number=7")


def test_a_call_entered_in_find_is_kept_and_the_next_is_recorded(referee):
    call(referee, "7 1la")
    referee.press("Ctrl+F")
    call(referee, "17 3b")
    assert referee.reply.startswith("✖")
    assert (waiting(referee), referee.page.search.text()) == (["17 3b"], "")
    referee.press("F4")
    call(referee, "7 1ra")
    assert (sheet(referee, 17)["hp"], sheet(referee, 7)["hp"], waiting(referee)) == (2, 3, [])


@pytest.mark.parametrize(
    ("typed", "line"),
    [("odi17 3b", "17 3b"), ("57 took 2b", "57 took 2b"), ("Guy is down", "Guy is down"), ("timer a 5m", "timer a 5m")],
)
def test_so_is_one_that_runs_on_from_a_search_or_would_be_refused(referee, typed, line):
    referee.press("Ctrl+F")
    call(referee, typed)
    assert waiting(referee) == [line]


def test_a_search_is_a_search_and_takes_no_credit_from_the_last_tick(referee):
    call(referee, "7 1la")
    referee.press("Ctrl+F")
    call(referee, "odile")
    assert (waiting(referee), referee.body.controller.person.name) == ([], "Odile")
    assert "nothing was recorded" in referee.reply


def test_a_call_entered_twice_in_one_box_is_meant_for_it(referee):
    search = referee.page.search
    for _ in range(2):
        search.setFocus()
        call(referee, "17 3b")
    assert (search.text(), waiting(referee)) == ("17 3b", ["17 3b"])


@pytest.mark.parametrize("tab", TABS)
def test_no_text_box_of_any_tab_swallows_a_call(referee, tab):
    referee.body.controller.select("odile")
    page = referee.open_tab(tab)
    entries = referee.body.controller.session.history.last_entry
    for number, box in enumerate(page.findChildren(QLineEdit), 100):
        if box.isVisible() and box.isEnabled() and not isinstance(box.parent(), QSpinBox):
            before = box.text()
            box.setFocus()
            box.selectAll()
            call(referee, f"{number} 3b")
            assert (waiting(referee)[-1], box.text()) == (f"{number} 3b", before)
    assert referee.body.controller.session.history.last_entry == entries


@pytest.mark.parametrize("opening", ["Ctrl+K", "Ctrl+O", "dialog"])
def test_nor_does_the_search_of_everything_or_a_dialog(referee, opening):
    if opening == "dialog":
        referee.menu("File", "Rename the campaign")
    else:
        referee.press(opening)
    call(referee, "17 3b")
    assert waiting(referee) == ["17 3b"]
    assert "17" not in referee.window.windowTitle()


def test_a_call_typed_into_longer_writing_is_kept_too(referee):
    writing = QPlainTextEdit("A spy.", referee.body)
    writing.show()
    writing.setFocus()
    referee.press("End")
    call(referee, "17 3b")
    assert (waiting(referee), writing.toPlainText()) == (["17 3b"], "A spy.17 3b\n")


@pytest.mark.parametrize("popup", ["menu", "list"])
def test_a_call_typed_over_an_open_menu_or_list_is_recorded(referee, popup):
    if popup == "menu":
        bar = referee.window.menuBar()
        referee.click(bar, bar.actionGeometry(bar.actions()[2]).center())
    else:
        places = referee.page.patient.places
        referee.click(places, QPoint(places.width() - 8, places.height() // 2))
    diverted = "1" if popup == "menu" else "17 "
    for letter in diverted:
        opened = referee.popup  # PySide 6.8 lets go of its children with it.
        QTest.keyClick(opened.focusWidget() or opened, letter)
    referee.return_to_window()
    call(referee, "17 3b".removeprefix(diverted))
    assert (sheet(referee, 17)["hp"], referee.popup) == (2, None)


@pytest.mark.parametrize("held", ["", "gu"])
@pytest.mark.parametrize("line", ["odlie 3b", "Michael down", "Duke Michael is dying -2", "down odlie"])
def test_a_call_for_a_stranger_is_kept_and_the_box_is_as_it_was(referee, held, line):
    search = referee.page.search
    search.setText(held)
    search.setFocus()
    referee.press("End")
    call(referee, line)
    assert (waiting(referee), search.text()) == ([line], held)


def test_nor_does_it_become_a_place(referee):
    referee.body.controller.select("odile")
    referee.fill(referee.page.patient.places, "tansey 2b")
    referee.press("Return")
    assert (waiting(referee), sheet(referee, 17)["place"]) == (["tansey 2b"], "")


def test_a_call_typed_at_the_end_of_a_name_leaves_the_name(referee):
    referee.given("add Ruffian x2")
    name = QLineEdit("Ruffian 2", referee.body)
    name.show()
    name.setFocus()
    referee.press("End")
    call(referee, "odlie down")
    assert (waiting(referee), name.text()) == (["odlie down"], "Ruffian 2")
    assert "typed into a text box," in referee.reply


def test_the_file_dialog_s_box_is_named(referee):
    referee.press("Ctrl+O")
    call(referee, "17 3b")
    assert "typed into “File name”" in referee.reply
