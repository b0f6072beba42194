"""The tray's panel: lines that wait, and the ways to settle them."""

from unittest import mock

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtTest import QTest

from gm_companion.language.request import Request
from tests.ui.inspection import faults_on_screen
from tests.ui.referee import settle
from tests.ui.shell.radio import call, choices, open_words, sheet, waiting, windows


@pytest.fixture(autouse=True)
def cast(referee):
    referee.given("add Odile number=17", "add Guy number=7")


def point_at(referee, widget):
    for offset in (QPoint(-2, 0), QPoint()):
        QTest.mouseMove(referee.window.windowHandle(), widget.mapTo(referee.window, widget.rect().center() + offset))
    settle()


def test_an_empty_tray_takes_no_room_and_a_full_one_leaves_the_header_and_the_keyboard_alone(referee):
    body = referee.body
    top = body.tabs.y()
    assert (body.tray.isVisible(), body.tray.count.isVisible()) == (False, False)
    call(referee, *(f"{number} 1b" for number in range(50, 80)))
    assert (len(waiting(referee)), body.tray.count.text()) == (30, "▲ Tray 30")
    assert (body.tabs.y(), referee.window.height(), body.bar.hasFocus()) == (top, 768, True)
    assert body.rail.height() > 240
    referee.press("Ctrl+T")
    assert open_words(referee) == "14:00  50 1b"
    assert body.tray.rows.rowViewportPosition(29) < body.tray.rows.height()


def test_the_call_after_a_refusal_is_recorded_and_every_refusal_stays(referee):
    call(referee, "57 took 2b", "17 3b", "59 1la", "# 7 2b", "7 1la")
    assert (sheet(referee, 17)["hp"], sheet(referee, 7)["hp"]) == (2, 4)
    assert waiting(referee) == ["57 took 2b", "59 1la", "# 7 2b"]


@pytest.mark.parametrize("by", ["key", "click"])
def test_a_reading_shows_its_result_and_counts_from_the_call(referee, by):
    call(referee, "17 1b 2", "7 1la")
    referee.wait(300)
    assert "2 HP" in choices(referee)["A Double as well  (Alt+2)"]
    if by == "key":
        referee.press("Alt+2")
    else:
        referee.click(referee.body.tray.card.buttons[1])
    assert (windows(referee, 17), waiting(referee), referee.body.bar.hasFocus()) == ([300, 300], [], True)


def test_a_reading_can_be_taken_in_the_middle_of_typing_the_next_call(referee):
    call(referee, "17 single or double")
    referee.type("7 1")
    referee.press("Alt+1")
    call(referee, "la")
    assert (sheet(referee, 17)["hp"], sheet(referee, 7)["hp"], waiting(referee)) == (4, 4, [])


def test_readings_follow_the_campaign(referee):
    call(referee, "57 1b")
    referee.given("add Rupert number=57 hp=9")
    assert "8 HP" in choices(referee)["Record it  (Alt+1)"]
    referee.given("57 2la")
    assert "6 HP" in choices(referee)["Record it  (Alt+1)"]


def test_a_line_edited_later_counts_from_when_it_was_entered(referee):
    call(referee, "17 1b -2 1lx", "7 1xx")
    referee.wait(60)
    referee.click_row(referee.body.tray.rows, "17 1b")
    referee.click(referee.body.tray.card.edit)
    referee.press("Backspace")
    call(referee, "a")
    assert (windows(referee, 17), waiting(referee)) == ([420, 540], ["7 1xx"])


def test_an_edit_that_fails_is_still_one_line_with_its_first_time(referee):
    call(referee, "17 1xx")
    referee.wait(30)
    referee.press("Up", "Backspace", "Return")
    assert waiting(referee) == ["17 1x"]
    referee.wait(30)
    referee.press("Ctrl+R", "Backspace", "Ctrl+=")
    call(referee, "b")
    assert (windows(referee, 17), waiting(referee)) == ([540], [])


def test_a_line_that_only_the_present_will_take_is_never_taken_so_unasked(referee):
    call(referee, "bind 17")
    referee.wait(60)
    referee.given("17 3b")
    referee.press("Ctrl+R", "Return")
    assert (sheet(referee, 17)["hp"], waiting(referee)) == (2, ["bind 17"])
    referee.click(referee.button("As of now", referee.body.tray))
    assert (referee.body.controller.session.history.shown[-1].command, waiting(referee)) == ("bind", [])


def test_undo_puts_a_settled_line_back_for_another_reading(referee):
    call(referee, "17 1b 2")
    referee.wait(60)
    referee.press("Alt+1", "Ctrl+Z")
    assert (sheet(referee, 17)["hp"], waiting(referee)) == (5, ["17 1b 2"])
    referee.press("Ctrl+Y")
    assert waiting(referee) == []
    referee.press("Ctrl+Z", "Alt+2")
    assert (windows(referee, 17), waiting(referee)) == ([540, 540], [])


def test_undo_after_throwing_out_brings_the_line_back_and_spares_the_last_call(referee):
    call(referee, "17 1b", "57 1b", "58 1b")
    referee.click(referee.body.tray.card.throw_out)
    referee.press("Ctrl+Shift+R")
    assert (waiting(referee), referee.body.tray.isVisible()) == ([], False)
    referee.press("Ctrl+Z")
    referee.click(referee.button("Undo"))
    assert (waiting(referee), sheet(referee, 17)["hp"]) == (["57 1b", "58 1b"], 4)
    referee.press("Ctrl+Z")
    assert sheet(referee, 17)["hp"] == 5


def test_a_line_thrown_out_can_be_brought_back_after_a_restart(referee):
    call(referee, "57 1b")
    referee.press("Ctrl+Shift+R")
    referee.restart(after=120)
    assert waiting(referee) == []
    referee.press("Ctrl+Shift+T", "Alt+1")
    assert windows(referee, 57) == [480]


def test_an_edit_that_only_asks_leaves_the_line_waiting(referee):
    call(referee, "17 1xx")
    referee.press("Ctrl+R", "Home")
    referee.type("why ")
    referee.press("End", *["Backspace"] * 4, "Return")
    assert (referee.tab, waiting(referee)) == ("Chronicle", ["17 1xx"])


def test_the_same_words_typed_afresh_are_another_call(referee):
    call(referee, "57 1b")
    referee.given("add Rupert number=57")
    referee.wait(120)
    call(referee, "57 1b")
    assert (windows(referee, 57), waiting(referee)) == ([600], ["57 1b"])


def test_a_call_typed_over_a_line_being_edited_does_not_stand_for_it(referee):
    call(referee, "57 1b")
    referee.press("Up", "Ctrl+A")
    call(referee, "7 1b")
    assert waiting(referee) == ["57 1b"]


def test_editing_keeps_what_was_being_typed_and_a_settled_line_leaves_the_bar(referee):
    call(referee, "57 1b")
    referee.type("7 2")
    referee.press("Ctrl+R")
    assert (waiting(referee), referee.body.bar.text()) == (["57 1b", "7 2"], "57 1b")
    referee.press("Alt+1", "Return")
    assert (waiting(referee), len(windows(referee, 57)), referee.body.bar.text()) == (["7 2"], 1, "")


def test_nothing_moves_under_the_pointer_as_lines_arrive(referee):
    call(referee, "57 1b", "17 1b 2")
    tray = referee.body.tray
    point_at(referee, tray.card.buttons[1])
    before = (tray.geometry(), referee.column(tray.rows, 1), open_words(referee))
    call(referee, "58 1b", "59 1b")
    assert (tray.geometry(), referee.column(tray.rows, 1)[:2], open_words(referee)) == before
    referee.point_away()
    assert referee.column(tray.rows, 1) == ["59 1b", "58 1b", "17 1b 2", "57 1b"]


def test_a_double_click_settles_one_line(referee):
    call(referee, "57 1b", "58 1b", "59 1b")
    first = referee.body.tray.card.buttons[0]
    at = first.mapTo(referee.window, first.rect().center())
    QTest.mouseDClick(referee.window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
    settle()
    assert waiting(referee) == ["57 1b", "58 1b"]


def test_a_line_from_a_phone_does_not_take_the_open_line_s_place(referee):
    call(referee, "57 1b")
    session = referee.body.controller.session
    session.tray.keep(Request("58 1b", author="Kit", phone="Kit", key="a"), "Unknown.", session.timeline.now().at)
    referee.wait(1)
    assert (waiting(referee), open_words(referee)) == (["57 1b", "58 1b"], "14:00  57 1b")


def test_a_reading_that_is_scrolled_away_is_shown_before_its_key_takes_it(referee):
    referee.given("add Ruffian x4")
    call(referee, "ruffian is down")
    referee.press("Alt+4")
    assert not referee.body.tray.card.results[3].visibleRegion().isEmpty()
    assert waiting(referee) == ["ruffian is down"]
    referee.press("Alt+4")
    assert (sheet(referee, '"Ruffian 4"')["status"], waiting(referee)) == ("dying", [])


def test_a_tray_that_is_folded_away_settles_nothing_unseen(referee):
    call(referee, "57 1b")
    referee.click(referee.body.tray.count)
    assert not referee.body.tray.isVisible()
    referee.press("Alt+1")
    assert (referee.body.tray.isVisible(), waiting(referee)) == (True, ["57 1b"])


def test_lines_outlast_a_change_of_text_size_and_a_restart_with_their_times(referee):
    call(referee, "57 1b", "58 1b")
    referee.press("Ctrl+Shift+R", "Ctrl+=")
    assert waiting(referee) == ["57 1b"]
    referee.restart(after=120)
    assert (waiting(referee), referee.body.tray.isVisible()) == (["57 1b"], True)
    referee.given("add Rupert number=57")
    referee.press("Ctrl+R", "Return")
    assert windows(referee, 57) == [480]
    referee.restart()
    assert waiting(referee) == []


def test_lines_that_could_not_be_saved_hold_up_a_quit(referee):
    with mock.patch("gm_companion.session.tray.file.replace_file", side_effect=OSError):
        call(referee, "57 1b")
        assert not referee.window.close()
    assert "1 line not recorded" in referee.reply


@pytest.mark.parametrize("size", [100, 150, 200])
def test_a_full_tray_clips_nothing_and_tab_reaches_all_of_it(referee, size):
    room = QSize(1366, 700)
    referee.window.set_text_size(size)
    referee.window.resize(room)
    referee.given("17 3b via Kit", "17 3b via Sam")
    referee.body.reporter.set_reporter("Bartholomew Featherstonehaugh")
    call(referee, "W" * 80, "57 1b", "7 1b 2")
    for _ in range(4):
        assert list(faults_on_screen(referee, room)) == []
        referee.press("Ctrl+T")
