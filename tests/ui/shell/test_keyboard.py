"""A radio call goes to the command bar, whatever was last clicked."""

import pytest
from PySide6.QtCore import QPoint

from gm_companion.ui.tabs.duels.rapier import RapierBoard


@pytest.fixture
def field(referee):
    referee.given("add Anna", "add Guy number=7", "add Odile number=17", "17 1b")
    return referee.page


def call_comes_in(referee):
    referee.type("7 2la")
    referee.press("Return")
    return referee.reply


TAKEN = "▼ Recorded: 7 Guy: Double left arm → 3 HP, left arm disabled."


@pytest.mark.parametrize("tab", ["Duels", "Cast", "Money", "World", "Chronicle", "House rules", "Help"])
def test_after_going_back_to_a_tab(referee, field, tab):
    referee.open_tab(tab)
    referee.open_tab("Field")
    referee.click(field.search)
    referee.open_tab(tab)
    assert call_comes_in(referee).startswith(TAKEN)


def test_after_choosing_from_a_list(referee, field):
    referee.choose(field.patient.when, "now")
    assert call_comes_in(referee).startswith(TAKEN)


def test_after_clicking_a_spin_box_s_arrow(referee, field):
    referee.click(referee.open_tab("Cast").lace.change)
    strength = referee.page.lace.form.fields["strength"]
    referee.click(strength, QPoint(strength.width() - 6, 5))
    assert call_comes_in(referee).startswith(TAKEN)
    assert referee.enter("show 17").count("HP 5/6") == 1


def test_after_giving_a_place(referee, field):
    referee.fill(field.patient.places, "by the mill")
    referee.press("Return")
    assert call_comes_in(referee).startswith(TAKEN)
    assert "by the mill" in referee.row(referee.body.rail.rows, "Odile")[1]


def test_after_naming_a_timer_and_clicking_its_grade(referee, field):
    referee.fill(referee.open_timers().name, "Fuse")
    referee.click(field.timers.grades["3m"])
    assert call_comes_in(referee).startswith(TAKEN)


def test_halting_works_while_a_dialog_has_the_keyboard(referee, field):
    referee.menu("Play", "Advance")
    referee.press("F9")
    assert "HALTED" in referee.read(referee.body.clock.state)


def test_a_time_does_not_carry_over_to_someone_else(referee, field):
    referee.choose(field.patient.when, "3 minutes")
    referee.click_row(field.table, "Guy")
    referee.strike("body", 1)
    assert referee.reply.startswith("▼ Recorded: 7 Guy: Single body → 4 HP.")


def test_a_sum_typed_in_the_bar_is_offered_to_the_converter(referee):
    referee.type("1 dubloon")
    referee.press("F4")
    assert referee.tab == "Money" and "1 Dubloon" in referee.reply


@pytest.mark.parametrize("call", ["7 2la", "hit 7 2la"])
def test_a_call_typed_into_a_number_box_goes_to_the_bar_and_changes_no_number(referee, field, call):
    referee.click(referee.open_tab("Cast").lace.change)
    strength = referee.page.lace.form.fields["strength"]
    referee.click(strength, QPoint(20, strength.height() // 2))
    referee.type(call)
    referee.press("Return")
    assert referee.reply.startswith(TAKEN)
    assert strength.text() == "5"
    assert not any(line.words.startswith("set") for line in referee.body.controller.session.history.shown)


def test_esc_in_the_empty_bar_closes_a_panel_that_a_call_took_the_keyboard_from(referee, field):
    referee.press("Shift+F11")
    referee.return_to_window()
    referee.type("7 2")
    referee.press("Esc")
    assert referee.dialog
    referee.press("Esc")
    assert not referee.dialog


def test_a_button_that_disables_itself_never_hands_the_next_press_to_its_neighbour(referee, field):
    referee.given("event start Ford with 1,7,17", "down 7,17")
    today = referee.open_tab("Events").today
    referee.click(today.register.end)
    step = today.ending.open
    step.spare.setFocus()
    referee.press("Space", "Space")
    present = referee.body.controller.present
    assert [present.condition(who.id).hp for who in present.campaign.cast] == [5, 1, 1]
    assert referee.body.bar.hasFocus()


def test_undo_works_while_a_dialog_has_the_keyboard(referee, field):
    referee.press("Ctrl+Shift+B")
    assert referee.dialog.isActiveWindow()
    referee.press("Ctrl+Z")
    assert "Undid" in referee.reply


def test_a_call_typed_as_a_place_waits_to_be_recorded(referee, field):
    referee.fill(field.patient.places, "7 2la")
    referee.press("Return")
    assert (referee.body.tray_actions.lines[0].text, field.patient.places.currentText()) == ("7 2la", "")
    referee.press("F4")
    assert referee.reply.startswith(TAKEN)


def test_tab_lands_on_the_choice_that_is_down_and_goes_on_from_it(referee, field):
    referee.given("set 1,7 weapon=rapier", "duel 1 vs 7")
    board = referee.open_tab("Duels").findChild(RapierBoard)
    grade = board.grade
    grade.buttons[0].setFocus()
    board.location.setFocus()
    grade.choose(4)
    referee.press("Shift+Tab")
    assert grade.buttons[3].hasFocus()
    referee.press("Right")
    assert grade.buttons[4].hasFocus()
    referee.press("Tab")
    assert board.location.hasFocus()
