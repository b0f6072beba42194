"""Plain English at the bar: how it was read, and that nothing typed blind is lost."""

import pytest
from PySide6.QtTest import QTest

from gm_companion.language.request import Request
from tests.ui.shell.radio import call, sheet, waiting

LEFT_OPEN = "maybe a triple to the chest on odile"


@pytest.fixture(autouse=True)
def cast(referee):
    referee.given("add Odile number=17", "add Guy number=7", "add Oswald number=8")


def test_the_preview_says_who_what_when_and_where_and_gives_the_shorthand(referee):
    referee.type("Odile took a triple to the chest by the ford two minutes ago via Kit")
    read_as = referee.body.strip.result
    shorthand = referee.body.strip.shorthand.removeprefix("Shorthand: ")
    assert all(part in read_as for part in ("17 Odile", "Triple body", "13:58", "by the ford", "via Kit"))
    assert "2 HP" in referee.reply
    referee.press("Return")
    assert referee.body.strip.shorthand == f"Shorthand: {shorthand}"
    in_english = sheet(referee, 17)
    referee.press("Ctrl+Z")
    call(referee, shorthand)
    again = sheet(referee, 17)
    assert (again["hp"], again["place"]) == (in_english["hp"], in_english["place"]) == (2, "by the ford")


def test_shorthand_is_read_back_and_not_taught_again(referee):
    referee.type("17 3b")
    assert (referee.body.strip.result, referee.body.strip.shorthand) == ("Read as: 17 Odile · Triple body", "")


def test_the_placeholder_s_example_works(referee):
    call(referee, referee.body.bar.placeholderText().partition(": ")[2])
    assert sheet(referee, 17)["hp"] == 2


@pytest.mark.parametrize("typed", ["7", "guy"])
def test_a_bare_name_or_number_selects_and_leaves_the_tab_alone(referee, typed):
    call(referee, typed)
    assert (referee.body.controller.person.name, referee.tab, waiting(referee)) == ("Guy", "Field", [])


def test_completions_on_show_change_nothing_that_is_typed(referee):
    referee.type("hit o")
    assert referee.button("Oswald", referee.body.strip)
    call(referee, " what was that")
    assert waiting(referee) == ["hit o what was that"]


def test_a_call_typed_over_an_open_menu_picks_no_item(referee):
    bar = referee.window.menuBar()
    referee.click(bar, bar.actionGeometry(bar.actions()[0]).center())
    QTest.keyClick(referee.popup, "O")  # As in Open.
    referee.return_to_window()
    call(referee, "dile took a triple to the chest")
    assert (sheet(referee, 17)["hp"], referee.dialog, referee.popup) == (2, None, None)


def test_nor_is_one_typed_over_an_open_list_lost(referee):
    referee.press("Ctrl+B")
    for letter in "Odile ":
        QTest.keyClick(referee.body.reporter.view(), letter)
    referee.return_to_window()
    call(referee, "took a triple to the chest")
    assert (sheet(referee, 17)["hp"], referee.body.controller.reporter) == (2, "")


@pytest.mark.parametrize(
    "line", ["Odile took a triple to the chest two minutes ago", "triple to the chest on odile", LEFT_OPEN]
)
def test_one_entered_in_a_search_box_goes_to_the_tray(referee, line):
    referee.press("Ctrl+F")
    call(referee, line)
    assert waiting(referee) == [line]


@pytest.mark.parametrize("correction", ["make that a double", "scratch that", "that was Oswald"])
def test_a_correction_to_a_line_that_went_to_the_tray_never_falls_on_the_call_before(referee, correction):
    call(referee, "17 1la")
    referee.wait(2)
    call(referee, "7 took a stinger")
    referee.wait(2)
    call(referee, correction)
    assert "went to the tray" in referee.reply
    assert (sheet(referee, 17)["hp"], waiting(referee)) == (4, ["7 took a stinger", correction])
    referee.press("Alt+1")
    assert sheet(referee, 17)["hp"] != 4


def test_a_line_that_was_waiting_already_does_not_hold_up_a_correction(referee):
    call(referee, "7 took a stinger")
    referee.wait(2)
    call(referee, "17 1la")
    call(referee, "make that a double")
    assert sheet(referee, 17)["hp"] == 3


def test_a_correction_never_falls_on_a_call_that_a_phone_slipped_in(referee):
    call(referee, "17 1la")
    referee.body.controller.live.submit(Request("7 1ra", phone="Kit", key="k1"))
    call(referee, "make that a double")
    assert (sheet(referee, 7)["hp"], waiting(referee)) == (4, ["make that a double"])
    referee.press("Alt+1")
    assert sheet(referee, 7)["hp"] == 3
