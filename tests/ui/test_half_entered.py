"""What is half entered for one duel, patient or character is never applied to another."""

from random import Random

import pytest

from tests.ui.tabs.duels.test_tabletop_boards import start


@pytest.mark.parametrize("meanwhile", ["duel C vs D", "roll 0 0"])
def test_dice_are_for_one_roll_of_one_duel(referee, meanwhile):
    referee.given(*(f"add {name} blades" for name in "ABCD"), "duel A vs B")
    referee.body.controller.session.dice = Random(1)
    board = referee.page.board("blades")
    referee.choose(board.dice[0], "+4")
    referee.given("stance A defensive")
    assert board.dice[0].value == "+4"
    referee.given(meanwhile)
    referee.press("F5")
    assert referee.reply.count("[") == 2  # The app rolled for both sides, and shows their faces.


def test_nothing_of_one_conflict_is_left_on_the_board_for_the_next(referee):
    referee.given(*(f"add {name} stunts" for name in "ABCD"), "trait A,C Strong 4", "trait A,C Sly 5")
    referee.given("duel A vs B on Fighter")
    board = referee.page.board("stunts")
    side = board.sides[0]
    referee.click_row(side.traits, "Sly")
    for box, text in ((board.dice, "3"), (side.description, "feints")):
        referee.fill(box, text)
    referee.given("duel C vs D on Fighter")
    assert (board.dice.value, side.description.text(), side.traits.key[0]) == ("", "", "Strong")


def test_a_blow_chosen_for_one_rapier_duel_is_not_struck_in_another(referee):
    referee.given(*(f"add {name} weapon=cutlass" for name in "ABCD"), "duel A vs B")
    board = referee.page.board("lace")
    referee.click(board.grade.buttons[3])
    referee.choose(board.location, "body")
    referee.given("duel C vs D")
    referee.click(board.cards[0].touched)
    assert "C: Single → 4 HP" in referee.reply


def test_a_form_about_one_duel_closes_when_another_comes_up(referee):
    referee.given(*(f"add {name} blades" for name in "ABCD"), "duel C vs D", "roll 4 0", "duel A vs B", "roll 4 0")
    side = referee.page.board("blades").sides[0]
    side.menu.aboutToShow.emit()
    next(action for action in side.menu.actions() if action.text().startswith("Press further")).trigger()
    referee.given("timer 5m")
    assert referee.dialog
    referee.given("duel C")
    assert not referee.dialog


def test_the_weapon_is_asked_for_in_one_click_and_the_terms_are_for_that_duel_alone(referee):
    referee.given("add Rudolph technique=3", "add Rupert technique=2")
    tab = start(referee, "Lace", ["Rudolph"], ["Rupert"])
    referee.click(tab.setting_up.first_blood)
    assert not tab.setting_up.start.isEnabled()
    referee.click(referee.button("Both have rapiers", tab.setting_up))
    assert referee.read(tab.state) == "To first blood"
    assert tab.board("lace").cards[0].touched.text() == "Touched: parries"
    assert not tab.setting_up.first_blood.isChecked()


def test_a_form_for_first_aid_stays_with_its_patient_and_goes_with_their_wound(referee):
    referee.given("add Anna", 'learn Anna "Bind Wounds" 3m', "add Guy", "add Odile", "Guy 2la")
    referee.push(referee.page.patient.wounds, "left arm", "Bind", "Someone else")
    referee.given("Odile 2la")
    referee.click(referee.dialog.confirm)
    assert "binding Guy" in referee.row(referee.body.rail.rows, "Anna")[1]
    referee.return_to_window()
    referee.given("undo", "show Odile")
    referee.push(referee.page.patient.wounds, "left arm", "Bind", "Someone else")
    referee.given("undo")
    assert referee.dialog is None


def test_a_sum_and_a_teacher_are_for_one_sheet(referee):
    referee.given("add Guy", "add Odile")
    sheets = referee.open_tab("Cast").sheets
    sheets.turn_to("notes")
    referee.fill(sheets.notes.purse.sum, "3 marks")
    referee.body.controller.select("guy")
    assert sheets.notes.purse.sum.text() == ""
    sheets.turn_to("experience")
    referee.click(sheets.experience.shop.trained)
    referee.body.controller.select("odile")
    assert not sheets.experience.shop.trained.isChecked()
