"""The initiative board and rapier duels."""

import pytest

from gm_companion.ui.tabs.duels.initiative.panel import InitiativePanel


@pytest.fixture
def board(referee):
    referee.given("add Anna", "add Bruno", "add Guy")
    board = referee.open_tab("Duels").findChild(InitiativePanel)
    for name, score in (("Anna", "3"), ("Bruno", "8"), ("Guy", "5")):
        referee.choose(board.who, name)
        referee.fill(board.score, score)
        referee.click(board.join)
    return board


def order(referee, board):
    return [mark + name.partition(",")[0] for mark, _, name in referee.table(board.table)]


def test_turns_go_round_by_score(referee, board):
    assert order(referee, board) == ["▶Bruno", "Guy", "Anna"]
    referee.click(board.next)
    assert order(referee, board) == ["Bruno", "▶Guy", "Anna"]
    referee.press("F6", "F6")
    assert referee.read(board.heading).startswith("Round 2: Bruno's turn")
    referee.press("Shift+F6")
    assert referee.read(board.heading).startswith("Round 1: Anna's turn")


def test_a_row_is_dragged_to_a_new_place_and_the_turn_stays_put(referee, board):
    referee.click(board.next)
    referee.drag_row(board.table, "Anna", onto="Bruno")
    assert order(referee, board) == ["Anna", "Bruno", "▶Guy"]
    referee.click(board.more)
    referee.pick("Move down")
    assert order(referee, board) == ["Bruno", "Anna", "▶Guy"]
    referee.right_click_row(board.table, "Bruno", "Leave the board")
    assert order(referee, board) == ["Anna", "▶Guy"]


def test_a_condition_expires_after_its_rounds(referee, board):
    referee.right_click_row(board.table, "Guy", "Mark as", "Stunned", "For 2 rounds")
    referee.press(*["F6"] * 4)
    assert "Stunned" in referee.row(board.table, "Guy")[2]
    referee.press("F6")
    assert referee.row(board.table, "Guy")[2] == "Guy"


def test_a_score_is_changed_in_its_row_and_a_bad_one_stays_to_be_mended(referee, board):
    referee.right_click_row(board.table, "Anna", "Change the score")
    referee.type("5.5.")
    referee.press("Return")
    assert board.new_score.isVisible() and order(referee, board) == ["▶Bruno", "Guy", "Anna"]
    referee.press("Backspace", "Return")
    assert referee.table(board.table)[1] == ["", "5.5", "Anna"] and not board.new_score.isVisible()


def test_a_duel_to_first_blood_by_clicks_alone(referee):
    referee.given("add Anna", "add Odile weapon=rapier technique=3", "add Guy weapon=rapier technique=1")
    referee.given("learn Guy Dodge 10m reaction")
    tab = referee.open_tab("Duels")
    referee.click_row(tab.setting_up.lists[0], "Guy")
    referee.click_row(tab.setting_up.lists[1], "Odile")
    referee.click(tab.setting_up.first_blood)
    referee.click(tab.setting_up.start)
    panel = tab.board("lace")
    guy, odile = panel.cards

    def technique():
        return referee.read(guy.pips), referee.read(odile.pips)

    assert technique() == ("●", "●●●")
    referee.click(referee.button("Touched: parries", odile))
    referee.click(referee.button("Touched: parries", guy))
    assert technique() == ("○", "●●○")
    assert not odile.dodge.isEnabled()
    referee.click(referee.button("Dodges", guy))
    assert referee.rail == [["10:00", "3 Guy: Reaction, cooldown"]]
    referee.click(referee.button("Dodge (1 Fat.)", guy))
    assert "Fatigue 4" in referee.read(guy.about)
    referee.click(panel.grade.buttons[1])
    referee.choose(panel.location, "left arm")
    referee.click(referee.button("Touched: it lands", guy))
    assert (referee.read(tab.state), referee.read(odile.name)) == ("★ Odile wins", "★ Odile")
    assert len(panel.log.toPlainText().splitlines()) == 5
    assert referee.row(referee.open_tab("Field").table, "Guy")[2:] == ["3/5", "standing", "2LA 10:00"]


def test_the_heading_is_whole_beside_the_open_rail(referee):
    referee.given("add Rick stunts", "add Elf stunts", "duel Rick vs Elf on Hairdressing against Willpower social")
    tab = referee.open_tab("Duels")
    referee.press("Shift+F3")
    assert referee.read(tab.state) == "Round 1, social"


def test_a_duel_without_rounds_is_headed_by_its_terms_alone(referee):
    referee.given("add Odile", "add Rupert", "duel Odile vs Rupert first-blood")
    assert referee.read(referee.open_tab("Duels").state) == "To first blood"


def test_the_list_names_no_duel_while_none_is_current(referee):
    referee.given("add Athos blades", "add Jussac blades", "add Guy", "add Odile", "duel Athos vs Jussac")
    referee.given("duel Guy vs Odile", "Guy 3b -2")
    page = referee.open_tab("Duels")
    assert (page.which.currentText(), page.setting_up.isVisible()) == ("Choose a duel", True)
    referee.choose(page.which, "Athos vs Jussac")
    assert (page.which.currentText(), page.which.count(), page.setting_up.isVisible()) == ("Athos vs Jussac", 1, False)
