from collections import Counter
from random import Random

import pytest

from gm_companion.rules import initiative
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


@pytest.mark.parametrize("reordering", ["move Carl 1", "move Anna 3", "join Carl 20", "join Anna 0"])
def test_conditions_keep_their_rounds_when_the_board_is_reordered(board, reordering):
    board.do("next", "condition Anna,Carl Stunned 1", reordering)
    assert board.show("initiative") == Having(turn="Bruno", conditions={"Anna": {"Stunned": 1}, "Carl": {"Stunned": 1}})


def turns(play, count):
    """Who has this turn and those after it, each with the round."""
    found = []
    for _ in range(count):
        shown = play.show("initiative")
        found.append(f"{shown['turn']} {shown['round']}")
        play.do("next")
    return found


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("join Bruno 0", ["Carl 1", "Bruno 1", "Anna 2"]),
        ("move Bruno 3", ["Carl 1", "Bruno 1", "Anna 2"]),
        ("move Bruno 1", ["Bruno 1", "Carl 1", "Bruno 2"]),
        ("move Anna 3", ["Bruno 1", "Carl 1", "Bruno 2"]),
        ("move Carl 1", ["Bruno 1", "Carl 1", "Carl 2"]),
        ("leave Anna\njoin Anna 0", ["Bruno 1", "Carl 1", "Bruno 2"]),
        ("add Dora\njoin Dora 7", ["Bruno 1", "Carl 1", "Anna 2", "Dora 2"]),
        ("add Dora\njoin Dora 7\njoin Dora 2", ["Bruno 1", "Dora 1", "Carl 1", "Anna 2"]),
        ("add Dora\njoin Dora 7\nback", ["Anna 1", "Bruno 1", "Carl 1", "Anna 2"]),
        ("move Carl 1\nnext\nnext\nback", ["Carl 1", "Carl 2", "Anna 2"]),
    ],
)
def test_everyone_acts_once_a_round(board, changes, expected):
    board.do("next", changes)
    board.reopen()
    assert turns(board, len(expected)) == expected


def test_a_row_whose_place_would_mislead_says_so(board):
    assert "No turn until next round: Anna." in board.do("next", "move Carl 1", "move Anna 3")
    assert board.show("initiative") == Having(order=["Carl", "Bruno", "Anna"], waiting=["Carl"])
    shown = board.do("show initiative")
    assert "Carl  still to act" in shown
    assert "Anna  acts next round" in shown


def test_a_delay_keeps_a_condition_for_the_delayed_turn_and_brings_up_the_next_duel(board):
    board.do("add Dora", "add Emil", "duel Carl vs Dora", "duel Anna vs Emil", "next", "condition Bruno Stunned 1")
    board.do("move Bruno 3")
    assert board.show("duel")["sides"] == [["Carl"], ["Dora"]]
    board.do("next")
    assert board.show("initiative") == Having(turn="Bruno", conditions={"Bruno": {"Stunned": 1}})


def test_a_board_stored_with_only_its_turn_goes_on_from_there():
    seats = tuple(initiative.Seat(who, 0) for who in "abc")
    stored = initiative.Board(seats, turn="b", round=3)
    assert stored.still_to_come() == ["b", "c"]
    back = initiative.stepped_back(stored, bool)
    further = initiative.stepped_back(back, bool)
    assert [(back.turn, back.round), (further.turn, further.round)] == [("a", 3), ("c", 2)]


class Table:
    """A board used at random, with a tally of turns that is kept apart from the board's own."""

    def __init__(self, dice, fallen):
        self.dice = dice
        self.fallen = fallen
        self.board = initiative.Board()
        for who in "abcd":
            self.board = initiative.joined(self.board, who, dice.randrange(6), self.can_act)
        self.taken = [(1, self.turn)]  # Every turn that has been ended and not stepped back over.
        self.board = initiative.stepped_on(self.board, self.can_act)
        self.latest_round = 1
        self.excused = set()  # Who was, in which round, off the board at some time.

    def can_act(self, who):
        return who not in self.fallen

    @property
    def turn(self):
        return self.seated[self.board.current(self.can_act)]

    @property
    def seated(self):
        return [seat.who for seat in self.board.seats]

    def step_on(self):
        self.taken.append((self.board.round, self.turn))
        self.board = initiative.stepped_on(self.board, self.can_act)

    def step_back(self):
        """No further than the last turn of someone who is still there, in this round or the last."""
        if self.taken and self.taken[-1][1] in self.seated and self.taken[-1][0] >= self.latest_round - 1:
            self.board = initiative.stepped_back(self.board, self.can_act)
            assert (self.board.round, self.turn) == self.taken.pop()

    def move(self):
        place = self.dice.randrange(len(self.seated))
        who = self.seated[place]
        turn = self.turn
        self.board = initiative.moved(self.board, place, self.dice.randrange(len(self.seated)), self.can_act)
        assert self.turn == turn or who == turn

    def join(self):
        who = self.dice.choice("abcdef")
        turn = self.turn
        self.board = initiative.joined(self.board, who, self.dice.randrange(6), self.can_act)
        assert self.turn == turn or who == turn

    def leave(self):
        who = self.dice.choice(self.seated)
        turn = self.turn
        if sum(map(self.can_act, self.seated)) > 1:
            self.excused.add((self.board.round, who))
            self.board = initiative.left(self.board, who, self.can_act)
            assert (self.turn == turn) == (who != turn)

    def play(self, count):
        for _ in range(count):
            self.dice.choice([*[self.step_on] * 3, self.step_back, self.move, self.move, self.join, self.leave])()
            self.latest_round = max(self.latest_round, self.board.round)
            self.excused |= {(self.board.round, who) for who in "abcdef" if who not in self.seated}
            assert self.can_act(self.turn)


@pytest.mark.parametrize("fallen", ["", "b"])
def test_however_the_board_is_used_nobody_acts_twice_in_a_round_or_loses_a_turn(fallen):
    owed = 0
    for seed in range(300):
        table = Table(Random(seed), fallen)
        table.play(60)
        taken = Counter(table.taken)
        assert max(taken.values(), default=1) == 1, seed
        for number in range(2, table.board.round):
            present = {(number, who) for who in "abcdef" if who not in fallen} - table.excused
            assert present <= taken.keys(), seed
            owed += len(present)
    assert owed > 3000
