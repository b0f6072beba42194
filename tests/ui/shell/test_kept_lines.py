"""Whatever is typed and entered is recorded, or kept in sight."""

from unittest import mock

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox

from gm_companion.language.request import Request
from gm_companion.ui.shell.tabs import TABS


@pytest.fixture(autouse=True)
def cast(referee):
    referee.given("add Odile number=17", "add Guy number=7")


def call(referee, *lines):
    """Typed wherever the keyboard is, with no look at the screen."""
    for line in lines:
        referee.type(line)
        referee.press("Return")


def kept(referee):
    return [row.words.text() for row in reversed(referee.body.kept.rows) if row.isVisible()]


def sheet(referee, who):
    return referee.body.controller.session.preview(Request(f"show {who}")).data


def windows(referee, who):
    return [wound["window"] for wound in sheet(referee, who)["wounds"]]


def test_the_call_after_a_refusal_is_recorded_and_every_refusal_stays(referee):
    call(referee, "57 took 2b", "17 3b", "59 1la", "# 7 2b", "7 1la")
    assert (sheet(referee, 17)["hp"], sheet(referee, 7)["hp"]) == (2, 4)
    assert kept(referee) == ["57 took 2b", "59 1la", "# 7 2b"]


def test_a_line_mended_later_counts_from_when_it_was_entered(referee):
    call(referee, "17 1b -2 1lx", "7 1xx")
    referee.wait(60)
    referee.click(referee.body.kept.rows[1].mend)
    referee.press("Backspace")
    call(referee, "a")
    assert windows(referee, 17) == [420, 540]
    assert kept(referee) == ["7 1xx"]


def test_a_mend_that_fails_is_still_one_line_with_its_first_time(referee):
    call(referee, "17 1xx")
    referee.wait(30)
    referee.press("Up", "Backspace", "Return")
    assert kept(referee) == ["17 1x"]
    referee.wait(30)
    referee.press("Ctrl+R", "Backspace")
    call(referee, "b")
    assert (windows(referee, 17), kept(referee)) == ([540], [])


def test_details_that_waited_are_still_details(referee):
    referee.given("down 17")
    referee.wait(120)
    call(referee, "17 took 3b 2la")
    referee.wait(60)
    referee.press("F4")
    assert windows(referee, 17) == [420, 420]


def test_an_offer_shows_its_result_and_counts_from_the_call(referee):
    call(referee, "57 1b -1")
    referee.wait(60)
    assert "at 13:59 → 4 HP" in referee.body.strip.result
    referee.press("F4")
    assert (windows(referee, 57), kept(referee)) == ([480], [])


def test_no_offer_is_taken_before_its_result_has_been_shown(referee):
    call(referee, "17 1b 2")
    referee.press("Shift+F4")
    assert referee.body.strip.result.startswith("Shift+F4 ▸ Odile: Single body, Double")
    assert sheet(referee, 17)["hp"] == 5
    referee.press("Shift+F4")
    assert sheet(referee, 17)["hp"] == 2


def test_an_offer_that_is_only_a_first_step_leaves_the_call_kept(referee):
    referee.given("event start", "event end")
    call(referee, "17 1b")
    referee.press("F4")
    assert "begins" in referee.reply
    assert kept(referee) == ["17 1b"]


def test_a_call_typed_over_a_line_being_mended_does_not_stand_for_it(referee):
    call(referee, "57 1b")
    referee.press("Up", "Ctrl+A")
    call(referee, "7 1b")
    assert kept(referee) == ["57 1b"]


def test_mending_keeps_what_was_being_typed_and_dismissing_records_nothing(referee):
    call(referee, "57 1b")
    referee.type("7 2")
    referee.press("Ctrl+R")
    assert kept(referee) == ["57 1b", "7 2"]
    referee.press("Ctrl+Shift+R")
    referee.click(referee.body.kept.rows[0].dismiss)
    assert (referee.body.kept.isVisible(), referee.body.bar.text(), sheet(referee, 7)["hp"]) == (False, "", 5)


def test_kept_lines_outlast_a_change_of_text_size_and_a_restart_with_their_times(referee):
    call(referee, "57 1b", "58 1b")
    referee.press("Ctrl+Shift+R", "Ctrl+=")
    assert kept(referee) == ["57 1b"]
    referee.restart(after=120)
    assert (kept(referee), referee.body.kept.isVisible()) == (["57 1b"], True)
    referee.given("add Rupert number=57")
    referee.press("Ctrl+R", "Return")
    assert sheet(referee, 57)["wounds"][0]["window"] == 480
    referee.restart()
    assert kept(referee) == []


def test_kept_lines_that_could_not_be_saved_hold_up_a_quit(referee):
    with mock.patch("gm_companion.session.unrecorded.replace_file", side_effect=OSError):
        call(referee, "57 1b")
    assert not referee.window.close()
    assert "1 line not recorded" in referee.reply


def test_down_for_someone_knocked_out_offers_dying(referee):
    call(referee, "17 2b", "down 17")
    assert "DYING" in referee.body.strip.result
    referee.press("F4")
    assert sheet(referee, 17)["status"] == "dying"


def test_dying_can_be_clicked(referee):
    call(referee, "17 2b")
    referee.click(referee.button("Dying"))
    assert sheet(referee, 17)["status"] == "dying"


def test_a_call_entered_in_find_is_kept_and_the_next_is_recorded(referee):
    call(referee, "7 1la")
    referee.press("Ctrl+F")
    call(referee, "17 3b")
    assert referee.reply.startswith("✖")
    assert (kept(referee), referee.page.search.text()) == (["17 3b"], "")
    referee.press("F4")
    call(referee, "7 1ra")
    assert (sheet(referee, 17)["hp"], sheet(referee, 7)["hp"], kept(referee)) == (2, 3, [])


@pytest.mark.parametrize(
    ("typed", "line"),
    [("odi17 3b", "17 3b"), ("57 took 2b", "57 took 2b"), ("Guy is down", "Guy is down"), ("timer a 5m", "timer a 5m")],
)
def test_so_is_one_that_runs_on_from_a_search_or_would_be_refused(referee, typed, line):
    referee.press("Ctrl+F")
    call(referee, typed)
    assert kept(referee) == [line]


def test_a_search_is_a_search_and_takes_no_credit_from_the_last_tick(referee):
    call(referee, "7 1la")
    referee.press("Ctrl+F")
    call(referee, "odile")
    assert (kept(referee), referee.body.controller.person.name) == ([], "Odile")
    assert "nothing was recorded" in referee.reply


def test_a_call_entered_twice_in_one_box_is_meant_for_it(referee):
    search = referee.page.search
    for _ in range(2):
        search.setFocus()
        call(referee, "17 3b")
    assert (search.text(), kept(referee)) == ("17 3b", ["17 3b"])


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
            assert (kept(referee)[-1], box.text()) == (f"{number} 3b", before)
    assert referee.body.controller.session.history.last_entry == entries


@pytest.mark.parametrize("opening", ["Ctrl+K", "Ctrl+O", "dialog"])
def test_nor_does_the_search_of_everything_or_a_dialog(referee, opening):
    if opening == "dialog":
        referee.menu("File", "Rename the campaign")
    else:
        referee.press(opening)
    call(referee, "17 3b")
    assert kept(referee) == ["17 3b"]
    assert "17" not in referee.window.windowTitle()


def test_a_call_typed_into_longer_writing_is_kept_too(referee):
    writing = QPlainTextEdit("A spy.", referee.body)
    writing.show()
    writing.setFocus()
    referee.press("End")
    call(referee, "17 3b")
    assert (kept(referee), writing.toPlainText()) == (["17 3b"], "A spy.17 3b\n")


@pytest.mark.parametrize("popup", ["menu", "list"])
def test_a_call_typed_over_an_open_menu_or_list_is_recorded(referee, popup):
    if popup == "menu":
        bar = referee.window.menuBar()
        referee.click(bar, bar.actionGeometry(bar.actions()[2]).center())
    else:
        places = referee.page.patient.places
        referee.click(places, QPoint(places.width() - 8, places.height() // 2))
    for letter in "17 ":
        QTest.keyClick(referee.popup.focusWidget() or referee.popup, letter)
    referee.return_to_window()
    call(referee, "3b")
    assert (sheet(referee, 17)["hp"], referee.popup) == (2, None)


def test_a_misspelt_name_and_down_offers_the_name(referee):
    call(referee, "Odlie down")
    referee.press("F4")
    assert (sheet(referee, 17)["status"], kept(referee)) == ("dying", [])


def test_an_offer_that_only_asks_leaves_the_line_kept(referee):
    call(referee, "shwo 17")
    referee.press("F4")
    assert referee.reply.startswith("✔ 17 Odile")
    assert kept(referee) == ["shwo 17"]


def test_one_that_confirms_what_is_known_clears_it(referee):
    call(referee, "17 down", "Odlie down")
    referee.press("F4")
    assert kept(referee) == []


@pytest.mark.parametrize("held", ["", "gu"])
@pytest.mark.parametrize("line", ["odlie 3b", "Michael down", "Duke Michael is dying -2", "down odlie"])
def test_a_call_for_a_stranger_is_kept_and_the_box_is_as_it_was(referee, held, line):
    search = referee.page.search
    search.setText(held)
    search.setFocus()
    referee.press("End")
    call(referee, line)
    assert (kept(referee), search.text()) == ([line], held)


def test_nor_does_it_become_a_place(referee):
    referee.body.controller.select("odile")
    referee.fill(referee.page.patient.places, "tansey 2b")
    referee.press("Return")
    assert (kept(referee), sheet(referee, 17)["place"]) == (["tansey 2b"], "")


def test_a_call_typed_at_the_end_of_a_name_leaves_the_name(referee):
    referee.given("add Ruffian x2")
    name = QLineEdit("Ruffian 2", referee.body)
    name.show()
    name.setFocus()
    referee.press("End")
    call(referee, "odlie down")
    assert (kept(referee), name.text()) == (["odlie down"], "Ruffian 2")
    assert "typed into a text box," in referee.reply


def test_the_file_dialog_s_box_is_named(referee):
    referee.press("Ctrl+O")
    call(referee, "17 3b")
    assert "typed into “File name”" in referee.reply


def test_the_reason_for_a_refusal_is_not_cut_to_make_room_for_overruling_it(referee):
    referee.given("add Anna", 'learn Anna "Bind Wounds" 3m', 'learn Guy "Bind Wounds" 3m', "17 3b", "bind 17 by Anna")
    referee.press("Ctrl+F")
    call(referee, "bind 17 wound=1 by guy")
    assert referee.body.strip.offers[0].kind == "overrule"
    assert not referee.body.strip.message.cut


def test_f4_strikes_no_blow_while_a_refusal_shows(referee):
    referee.given("add Hero blades skill=legendary", "add Oaf blades skill=terrible", "duel Hero vs Oaf", "roll 0 0")
    referee.open_tab("Duels")
    call(referee, "50 dead")
    referee.press("F4")
    assert referee.reply.startswith("✖ Nobody has the number 50")
    referee.press("Esc", "F4")
    assert referee.reply.startswith("✔ Hero strikes Oaf")
