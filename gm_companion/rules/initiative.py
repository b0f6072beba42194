"""The initiative board. None of the games has a turn order, so this is the GM's tool for any scene."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

CanAct = Callable[[str], bool]


class Mark(Struct, frozen=True, omit_defaults=True):
    """A condition such as Stunned. It lasts through its bearer's turn in `last_round`, or until cleared."""

    name: str
    last_round: int | None = None


class Seat(Struct, frozen=True, omit_defaults=True):
    who: str
    score: int
    conditions: tuple[Mark, ...] = ()


class Board(Struct, frozen=True, omit_defaults=True):
    seats: tuple[Seat, ...] = ()
    turn: str | None = None  # None until the first `next`.
    round: Annotated[int, Meta(ge=1)] = 1

    def place(self, who: str | None) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.who == who), None)

    def current(self, can_act: CanAct) -> int | None:
        """The place of the one whose turn it is."""
        if (place := self.place(self.turn)) is not None:
            return place
        return next((index for index, seat in enumerate(self.seats) if can_act(seat.who)), None)

    def next_turn_round(self, place: int) -> int:
        """The round in which this seat has its present or next turn."""
        return self.round + (place < (self.place(self.turn) or 0))

    def conditions(self, place: int) -> list[tuple[str, int | None]]:
        """Those in force, with the rounds that each has left. Expired ones are kept, so `back` revives them."""
        coming = self.next_turn_round(place)
        return [
            (mark.name, None if mark.last_round is None else mark.last_round - coming + 1)
            for mark in self.seats[place].conditions
            if mark.last_round is None or mark.last_round >= coming
        ]


def joined(board: Board, who: str, score: int) -> Board:
    """Highest first; a tie keeps the order of joining. Joining again changes the score."""
    place = board.place(who)
    if place is not None and board.seats[place].score == score:
        return board
    seat = Seat(who, score) if place is None else replace(board.seats[place], score=score)
    others = [other for other in board.seats if other.who != who]
    return _reordered(board, sorted([*others, seat], key=lambda each: -each.score))


def moved(board: Board, place: int, to: int) -> Board:
    """The score changes as little as will keep the board in order, so that later arrivals still slot in."""
    seats = list(board.seats)
    seat = seats.pop(place)
    score = min(seat.score, seats[to - 1].score) if to > 0 else seat.score
    score = max(score, seats[to].score) if to < len(seats) else score
    seats.insert(to, replace(seat, score=score))
    return _reordered(board, seats)


def _reordered(board: Board, seats: list[Seat]) -> Board:
    """A seat that crosses the turn gains or loses one this round. Its conditions keep the rounds that they had left."""
    new = replace(board, seats=tuple(seats))
    was = {seat.who: board.next_turn_round(place) for place, seat in enumerate(board.seats) if seat.conditions}
    for place, seat in enumerate(seats):
        if seat.conditions and (shift := new.next_turn_round(place) - was[seat.who]):
            marks = [m if m.last_round is None else Mark(m.name, m.last_round + shift) for m in seat.conditions]
            seats[place] = replace(seat, conditions=tuple(marks))
    return replace(board, seats=tuple(seats))


def stepped(board: Board, step: int, can_act: CanAct) -> Board:
    """Pass the turn on (1) or back (-1), skipping those who can't act."""
    if not board.seats:
        raise Refusal("Nobody is on the initiative board: join someone first.")
    start = board.current(can_act) or 0
    for distance in range(1, len(board.seats) + 1):
        laps, place = divmod(start + step * distance, len(board.seats))
        if can_act(board.seats[place].who):
            if board.round + laps < 1:
                raise Refusal("This is the first turn of the first round.")
            return replace(board, turn=board.seats[place].who, round=board.round + laps)
    raise Refusal("Nobody on the initiative board can act.")


def left(board: Board, who: str, can_act: CanAct) -> Board:
    others = tuple(seat for seat in board.seats if seat.who != who)
    if not others:
        return Board()
    if board.turn == who:
        anyone = any(can_act(seat.who) for seat in others)
        board = stepped(board, 1, lambda other: other != who and (can_act(other) or not anyone))
    return replace(board, seats=others)


def marked(board: Board, place: int, name: str, rounds: int | None) -> Board:
    last_round = None if rounds is None else board.next_turn_round(place) + rounds - 1
    return unmarked(board, place, name, Mark(name, last_round))


def unmarked(board: Board, place: int, name: str, *instead: Mark) -> Board:
    seat = board.seats[place]
    kept = [mark for mark in seat.conditions if plain(mark.name) != plain(name)]
    seat = replace(seat, conditions=(*kept, *instead))
    return replace(board, seats=(*board.seats[:place], seat, *board.seats[place + 1 :]))
