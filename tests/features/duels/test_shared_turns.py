"""A duel or a band takes one turn, scores have decimals and can be rolled, and the board shows wounds."""

from random import Random

import pytest

from gm_companion.rules.initiative import Board, all_marked
from gm_companion.rules.shared_turns import SharedTurns
from tests.play import Having


@pytest.fixture
def table(play):
    play.do("add Athos blades", "add Kitty blades", "add Jussac blades", "add Thug x3 blades")
    play.do("join Athos 9", "join Kitty 7", "join Jussac 5", "join Thug* 2")
    return play


THUGS = ["Thug 1", "Thug 2", "Thug 3"]


def turns_after(play, *lines):
    """Who acts in each turn from now to the end of the round."""
    play.do(*lines)
    this_round = play.show("initiative")["round"]
    found = []
    while (board := play.show("initiative"))["round"] == this_round:
        found.append(board["acting"])
        play.do("next")
    return found


def test_a_duel_and_a_band_each_take_one_turn_and_back_retraces_them(table):
    assert turns_after(table, "duel Athos vs Jussac") == [["Athos", "Jussac"], ["Kitty"], THUGS]
    assert table.show("initiative") == Having(order=["Athos", "Kitty", "Jussac", *THUGS], turn="Athos")
    assert table.do("back") == "Round 1: Thug ×3."
    assert turns_after(table, "back", "back") == [["Athos", "Jussac"], ["Kitty"], THUGS]


@pytest.mark.parametrize("ending", [("end",), ("roll 4 -4", "strike")])
@pytest.mark.parametrize("opening", [(), ("next",) * 4])
def test_a_duel_that_begins_and_ends_in_one_turn_leaves_no_second_turn(table, opening, ending):
    table.do(*opening, "duel Jussac vs Athos", *ending)
    table.reopen()
    assert turns_after(table, "next") == [["Kitty"], THUGS]


def test_a_duel_with_someone_who_has_acted_gives_them_no_second_turn(table):
    assert turns_after(table, "next", "duel Athos vs Jussac") == [["Kitty"], ["Jussac"], THUGS]


def test_a_duel_that_ends_before_its_turn_leaves_each_their_own(table):
    assert turns_after(table, "duel Kitty vs Jussac", "end") == [["Athos"], ["Kitty"], ["Jussac"], THUGS]


def test_a_shared_turn_is_delayed_whole(table):
    table.do("duel Athos vs Jussac", *["next"] * 3)
    assert turns_after(table, "move Jussac 3") == [["Kitty"], THUGS, ["Athos", "Jussac"]]
    assert turns_after(table, "move Thug 2 1") == [["Kitty"], THUGS, ["Athos", "Jussac"]]
    assert table.show("initiative")["turns"] == [THUGS, ["Kitty"], ["Athos", "Jussac"]]


def test_one_of_a_band_leaves_it_by_taking_another_score_or_a_duel(table):
    assert turns_after(table, "join Thug 3 1", "duel Athos vs Thug 1") == [
        ["Athos", "Thug 1"],
        ["Kitty"],
        ["Jussac"],
        ["Thug 2"],
        ["Thug 3"],
    ]


def test_the_turn_stays_with_a_band_when_its_first_is_removed(table):
    assert turns_after(table, "next", "next", "next", "remove Thug 1") == [THUGS[1:]]


def test_the_hidden_keep_turns_of_their_own(table):
    table.do("hide Jussac", "duel Athos vs Jussac")
    assert table.show("initiative")["turns"] == [["Athos"], ["Kitty"], ["Jussac"], THUGS]


def test_decimals_are_kept_and_whole_scores_stay_whole(table):
    table.do("join Kitty 9.25", "join Jussac 5.0")
    table.reopen()
    assert repr(table.show("initiative")["scores"][:3]) == "[9.25, 9, 5]"
    for score in ("nan", "1e3", "999.5", "1.2345"):
        assert "A score must be" in table.refused(f"join Kitty {score}").message


def test_initiative_is_rolled_in_each_games_dice_and_once_for_a_band(play):
    play.do("add Athos blades dexterity=legendary", "add Thug x3 blades", "add Rick stunts", "add Guy dexterity=9")
    play.do("trait Rick Initiative 30")
    seen = set()
    for _ in range(20):
        play.do("roll initiative")
        board = play.show("initiative")
        scores = dict(zip(board["order"], board["scores"], strict=True))
        assert 0 <= scores["Athos"] <= 8 and 27 <= scores["Rick"] <= 33 and 10 <= scores["Guy"] <= 19
        assert THUGS in board["turns"]
        seen.add(scores["Guy"])
    assert len(seen) > 1


def test_the_board_shows_wounds(table):
    table.do("duel Athos vs Jussac", "roll 3 -2", "strike", "add Guy", "join Guy 1", "Guy 1la")
    assert table.show("initiative")["wounds"] == {"Jussac": "Hurt", "Guy": "4/5 HP"}
    assert "Athos vs Jussac  Jussac: Hurt" in table.do("show initiative")


@pytest.mark.parametrize("seed", range(30))
def test_everyone_acts_once_a_round_however_groups_form_break_up_and_move(seed):
    dice = Random(seed)
    groups = {who: who for who in "abcdefg"}
    moves = SharedTurns(lambda _: True, lambda seat: groups[seat.who])
    board = Board()
    for who in groups:
        board = moves.joined(board, who, dice.randint(1, 9))
    board = moves.stepped_back(moves.stepped_on(board))
    acted = []
    while board.round < 6:
        who = dice.choice("abcdefg")
        step = dice.randrange(4)
        if step == 0:
            groups[who] = dice.choice([who, "x", "y"])
        elif step == 1:
            board = moves.moved(board, who, dice.randrange(len(moves.groups(board))))
        elif step == 2:
            board = moves.joined(board, who, dice.randint(1, 9))
        else:
            acted += [(board.round, each) for each in moves.acting(board)]
            board = moves.stepped_on(board)
        assert [seat.score for seat in board.seats] == sorted((seat.score for seat in board.seats), reverse=True)
    assert sorted(acted) == [(number, who) for number in range(1, 6) for who in "abcdefg"]


@pytest.mark.parametrize("opening", [(), ("next",) * 4])
def test_a_band_that_pairs_off_in_its_own_turn_makes_a_turn_of_each_duel(table, opening):
    table.do("join Thug* 12", *opening)
    found = turns_after(table, "duel Thug 1 vs Athos", "duel Kitty vs Thug 2", "duel Thug 3 vs Jussac")
    assert found == [["Thug 1", "Athos"], ["Thug 2", "Kitty"], ["Thug 3", "Jussac"]]


def test_the_rest_of_a_band_get_no_second_turn_when_one_of_them_starts_a_duel(table):
    table.do("join Thug* 12", *["next"] * 4, "duel Thug 1 vs Athos")
    assert table.show("public")["initiative"]["turns"][0]["title"] == "Thug 1 vs Athos; Thug ×2"
    assert turns_after(table, "next") == [["Kitty"], ["Jussac"]]


def test_a_score_needs_no_nought_before_its_point(table):
    table.do("join Athos -.5")
    assert table.show("initiative")["scores"][-1] == -0.5


@pytest.mark.parametrize("seed", range(30))
def test_seating_many_at_once_is_the_same_as_seating_each_in_turn(seed):
    dice = Random(seed)
    groups = dict(zip("abcdefgh", dice.choices("abcde", k=8), strict=True))
    moves = SharedTurns(lambda who: who != "h", lambda seat: groups[seat.who])
    board = Board()
    for _ in range(40):
        scores = {who: dice.randint(1, 4) for who in dice.sample(sorted(groups), dice.randint(2, 5))}
        at_once = moves.all_joined(board, scores)
        for who, score in scores.items():
            board = moves.joined(board, who, score)
        assert at_once == board
        board = all_marked(board, dice.sample(sorted(groups), 2), "Stunned", 2)
        if dice.random() < 0.6:
            board = moves.stepped_on(board)
        leavers = dice.sample([seat.who for seat in board.seats], 2)
        board = moves.all_left(board, leavers)
        seated = [seat.who for seat in board.seats]
        assert not set(leavers) & set(seated) and board.turn in (None, *seated)
