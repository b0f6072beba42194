import pytest

from tests.play import Having


def test_highest_goes_first_and_a_tie_keeps_the_order_of_joining(play):
    play.do("add Anna", "add Bruno", "add Carl", "join Anna 3", "join Bruno 7", "join Carl 3")
    assert play.show("initiative") == Having(order=["Bruno", "Anna", "Carl"], turn="Bruno", round=1)
    play.do("next", "next")
    assert play.show("initiative") == Having(turn="Carl", round=1)
    play.do("next")
    assert play.show("initiative") == Having(turn="Bruno", round=2)
    play.do("back")
    assert play.show("initiative") == Having(turn="Carl", round=1)


def test_joining_and_leaving_do_not_steal_a_turn(play):
    play.do("add Anna", "add Bruno", "add Carl", "add Dora", "join Anna 9", "join Bruno 5", "join Carl 1", "next")
    play.do("join Dora 20")
    assert play.show("initiative") == Having(turn="Bruno", round=1)
    play.do("leave Anna")
    assert play.show("initiative") == Having(turn="Bruno")
    play.do("remove Bruno")
    assert play.show("initiative") == Having(turn="Carl", order=["Dora", "Carl"])


def test_the_fallen_are_skipped_even_at_the_top_of_the_round(play):
    play.do("add Anna", "add Bruno", "add Carl", "join Anna 9", "join Bruno 5", "join Carl 1", "next", "next")
    play.do("hit Anna 3b", "next")
    assert play.show("initiative") == Having(turn="Bruno", round=2)


@pytest.fixture
def board(play):
    play.do("add Anna", "add Bruno", "add Carl", "join Anna 9", "join Bruno 5", "join Carl 1")
    return play


def test_there_is_no_turn_before_the_first(board):
    assert "first turn" in board.refused("back").message


def test_a_board_on_which_nobody_can_act_has_no_next_turn(board):
    board.do("down 1,2,3")
    assert "Nobody on the initiative board can act" in board.refused("next").message


def test_moving_someone_changes_their_score_as_little_as_keeps_the_order(board):
    board.do("move Carl 2")
    assert board.show("initiative") == Having(order=["Anna", "Carl", "Bruno"], scores=[9, 5, 5])


def test_a_condition_lasts_through_its_bearers_turns_and_back_revives_it(board):
    board.do("condition Bruno Stunned 2", *["next"] * 4)
    assert board.show("initiative") == Having(turn="Bruno", round=2, conditions={"Bruno": {"Stunned": 1}})
    assert "Bruno is no longer Stunned" in board.do("next")
    assert board.show("initiative") == Having(conditions={})
    board.do("back")
    assert board.show("initiative") == Having(conditions={"Bruno": {"Stunned": 1}})


def test_a_condition_with_no_rounds_lasts_until_cleared(board):
    board.do("condition Anna Prone", *["next"] * 7)
    assert board.show("initiative") == Having(conditions={"Anna": {"Prone": None}})
    board.do("clear Anna prone")
    assert board.show("initiative") == Having(conditions={})


@pytest.mark.parametrize("reordering", ["move Carl 1", "move Anna 3", "join Carl 20", "join Anna 0", "move Bruno 3"])
def test_conditions_keep_their_rounds_when_the_board_is_reordered(board, reordering):
    board.do("next", "condition Anna,Carl Stunned 1", reordering)
    assert board.show("initiative") == Having(turn="Bruno", conditions={"Anna": {"Stunned": 1}, "Carl": {"Stunned": 1}})
