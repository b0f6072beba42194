"""A radio call goes to the command bar, whatever was last clicked."""

import pytest
from PySide6.QtCore import QPoint


@pytest.fixture
def field(referee):
    referee.given("add Anna", "add Guy number=7", "add Odile number=17", "17 1b")
    return referee.page


def call_comes_in(referee):
    referee.type("7 2la")
    referee.press("Return")
    return referee.reply


TAKEN = "✔ Guy: Double left arm → 3 HP, left arm disabled."


@pytest.mark.parametrize("tab", ["Duels", "Cast", "Money", "World", "Chronicle", "House rules", "Help"])
def test_after_going_back_to_a_tab(referee, field, tab):
    referee.open_tab(tab)
    referee.open_tab("Field")
    referee.click(field.search)
    referee.open_tab(tab)
    assert call_comes_in(referee) == TAKEN


def test_after_choosing_from_a_list(referee, field):
    referee.choose(field.patient.first_aid.medic, "Anna")
    assert call_comes_in(referee) == TAKEN


def test_after_clicking_a_spin_box_s_arrow(referee, field):
    strength = referee.open_tab("Cast").lace.form.fields["strength"]
    referee.click(strength, QPoint(strength.width() - 6, 5))
    assert call_comes_in(referee) == TAKEN
    assert referee.enter("show 17").count("HP 5/6") == 1


def test_after_giving_a_place(referee, field):
    referee.fill(field.patient.place, "by the mill")
    referee.press("Return")
    assert call_comes_in(referee) == TAKEN
    assert "by the mill" in referee.row(referee.view.rail.rows, "Odile")[1]


def test_after_naming_a_timer_and_clicking_its_grade(referee, field):
    referee.fill(field.timers.name, "Fuse")
    referee.click(field.timers.grades["3m"])
    assert call_comes_in(referee) == TAKEN


def test_halting_works_while_a_dialog_has_the_keyboard(referee, field):
    referee.menu("Play", "Advance")
    referee.press("F9")
    assert "HALTED" in referee.read(referee.view.clock.state)


def test_a_grade_and_a_time_do_not_carry_over_to_someone_else(referee, field):
    referee.click(field.patient.grade.buttons[4])
    referee.click(field.patient.when.quick.buttons[3])
    referee.click_row(field.table, "Guy")
    referee.click(field.patient.body.parts["body"])
    assert referee.reply == "✔ Guy: Single body → 4 HP."


def test_a_sum_typed_in_the_bar_is_offered_to_the_converter(referee):
    referee.type("1 dubloon")
    referee.press("F4")
    assert referee.tab == "Money" and "1 Dubloon" in referee.reply
