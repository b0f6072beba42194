"""The chooser that says who is reporting."""

import pytest

from tests.ui.shell.radio import call, sheet


@pytest.fixture(autouse=True)
def kit_is_reporting(referee):
    referee.given("add Odile number=17", "add Guy number=7")
    referee.choose(referee.body.reporter, "Someone else")
    referee.dialog.activateWindow()
    referee.fill(referee.dialog.name, "Kit")
    referee.press("Return")
    referee.return_to_window()


def authors(referee, count):
    return [line.author for line in referee.body.controller.session.history.shown[-count:]]


def test_it_stays_set_for_typed_calls_and_buttons_and_via_wins(referee):
    call(referee, "17 1b", "17 1la via Sam")
    referee.press("Ctrl+=")
    referee.strike("left-leg", 1)
    assert authors(referee, 3) == ["Kit", "Sam", "Kit"]
    assert (referee.body.reporter.currentText(), referee.body.reporter.property("tone")) == ("via Kit", "warning")


def test_paperwork_and_rulings_are_nobody_s_report(referee):
    call(referee, "add Anna", "down 7", "dead 7")
    assert authors(referee, 3) == ["", "Kit", ""]


def test_a_waiting_line_keeps_the_author_that_it_had(referee):
    call(referee, "57 1b")
    referee.choose(referee.body.reporter, "Nobody")
    call(referee, "58 1la")
    referee.choose(referee.body.reporter, "Kit")
    referee.press("Alt+1", "Alt+1")
    assert authors(referee, 2) == ["", "Kit"]


def test_one_voice_twice_counts_twice_and_two_voices_once(referee):
    call(referee, "17 1b", "17 1b", "7 1b", "7 1b via Sam")
    assert (sheet(referee, 17)["hp"], sheet(referee, 7)["hp"]) == (3, 4)


def test_it_works_by_keys_and_gives_the_keyboard_back(referee):
    referee.press("Ctrl+B")
    referee.popup.activateWindow()
    referee.press("Up", "Return")
    referee.return_to_window()
    assert (referee.body.controller.reporter, referee.body.bar.hasFocus()) == ("", True)
