"""The initiative board. None of the games has a turn order, so this is the GM's tool for any scene."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

CanAct = Callable[[str], bool]
HIGHEST_SCORE = 999
Score = int | Annotated[float, Meta(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]


class Mark(Struct, frozen=True, omit_defaults=True):
    """A condition such as Stunned. It lasts through its bearer's turn in `last_round`, or until cleared."""

    name: str
    last_round: int | None = None


class Seat(Struct, frozen=True, omit_defaults=True):
    who: str
    score: Score
    conditions: tuple[Mark, ...] = ()


class Board(Struct, frozen=True, omit_defaults=True):
    """Everyone acts once a round. The turn goes to the highest seat that is still waiting for one."""

    seats: tuple[Seat, ...] = ()
    turn: str | None = None  # None until the first `next`.
    round: Annotated[int, Meta(ge=1)] = 1
    # Those whom the turn has gone past this round, in that order, with any who have left since. None: those above it.
    passed: tuple[str, ...] | None = None
    passed_before: tuple[str, ...] = ()  # The same of the round before, for stepping back into it.
    # Those who sit this round out without having acted: they were skipped, or joined above the turn.
    missed: tuple[str, ...] = ()
    sharing: tuple[str, ...] = ()  # Those who have the present turn too. See shared_turns.py.

    def place(self, who: str | None) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.who == who), None)

    def current(self, can_act: CanAct) -> int | None:
        """The place of the one whose turn it is."""
        if (place := self.place(self.turn)) is not None:
            return place
        return next((index for index, seat in enumerate(self.seats) if can_act(seat.who)), None)

    @property
    def gone_past(self) -> tuple[str, ...]:
        """Those whom the turn has passed in this round."""
        if self.passed is not None:
            return self.passed
        return tuple(seat.who for seat in self.seats[: self.place(self.turn) or 0])

    def is_done(self, who: str) -> bool:
        """They have no turn to come in this round."""
        return who != self.turn and (who in self.gone_past or who in self.missed)

    def still_to_come(self) -> list[str]:
        """Those whose turn in this round is now or later, from the top."""
        done = {*self.gone_past, *self.missed} - {self.turn}
        return [seat.who for seat in self.seats if seat.who not in done]

    def next_turn_round(self, place: int) -> int:
        """The round in which this seat has its present or next turn."""
        if self.is_done(self.seats[place].who):
            return self.round + 1
        return self.round

    def conditions(self, place: int) -> list[tuple[str, int | None]]:
        """Those in force, with the rounds that each has left. Expired ones are kept, so `back` revives them."""
        marks = self.seats[place].conditions
        if not marks:
            return []
        coming = self.next_turn_round(place)
        in_force: list[tuple[str, int | None]] = []
        for mark in marks:
            if mark.last_round is None:
                in_force.append((mark.name, None))
            elif mark.last_round >= coming:
                in_force.append((mark.name, mark.last_round - coming + 1))
        return in_force


def joined(board: Board, who: str, score: Score, can_act: CanAct) -> Board:
    """Highest first; a tie keeps the order of joining. Joining again changes the score."""
    place = board.place(who)
    if place is not None and board.seats[place].score == score:
        return board
    seat = Seat(who, score) if place is None else replace(board.seats[place], score=score)
    others = [other for other in board.seats if other.who != who]
    return _reseated(board, who, list(_in_order([*others, seat])), can_act)


def all_joined(board: Board, scores: Mapping[str, Score]) -> Board:
    """As if each had `joined` in turn, but with one sorting. The turn must be with none of them, and so stays put."""
    old = {seat.who: seat for seat in board.seats}
    moving = {who: score for who, score in scores.items() if who not in old or old[who].score != score}
    if not moving:
        return board
    seats = {who: seat for who, seat in old.items() if who not in moving}
    seats |= {who: replace(old.get(who, Seat(who, score)), score=score) for who, score in moving.items()}
    holder = old.get(board.turn or "")
    if not holder:
        return Board(_in_order(seats.values()), round=board.round)
    had_missed = set(board.missed)
    done = {*board.gone_past, *had_missed}
    above = [who for who, score in moving.items() if score > holder.score and who not in old and who not in done]
    let_in = {who for who, score in moving.items() if score <= holder.score and who in had_missed}
    for who in let_in:
        seats[who] = replace(seats[who], conditions=tuple(map(_a_round_sooner, seats[who].conditions)))
    return replace(
        board,
        seats=_in_order(seats.values()),
        passed=_without(board.gone_past, let_in),
        missed=(*_without(board.missed, let_in), *above),
        sharing=_without(board.sharing, moving),
    )


def _in_order(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(sorted(seats, key=lambda each: -each.score))


def moved(board: Board, place: int, to: int, can_act: CanAct) -> Board:
    """The score changes as little as will keep the board in order, so that later arrivals still slot in."""
    if to == place:
        return board
    seats = list(board.seats)
    seat = seats.pop(place)
    score = seat.score
    if to > 0:
        score = min(score, seats[to - 1].score)
    if to < len(seats):
        score = max(score, seats[to].score)
    seats.insert(to, replace(seat, score=score))
    return _reseated(board, seat.who, seats, can_act)


def _reseated(board: Board, who: str, seats: list[Seat], can_act: CanAct) -> Board:
    """The board once `who` has taken their place among these seats."""
    if board.place(board.turn) is None:  # Play hasn't begun, so the turn is simply with whoever is on top.
        return Board(tuple(seats), round=board.round)
    old_place = board.place(who)
    board = replace(board, seats=tuple(seats), passed=board.gone_past)
    order = [seat.who for seat in seats]
    place = order.index(who)
    turn_place = order.index(board.turn or "")
    if who == board.turn:
        delays = old_place is not None and place > old_place
        if delays:
            return _handed_on(board, can_act)
        return board
    if old_place is None and place < turn_place and not board.is_done(who):
        return replace(board, missed=(*board.missed, who))
    if who in board.missed and place > turn_place:
        return _let_in(board, place)
    return board


def _let_in(board: Board, place: int) -> Board:
    """Someone who was to miss this round acts in it after all. Their conditions keep the turns that they had left."""
    seat = board.seats[place]
    marks = tuple(map(_a_round_sooner, seat.conditions))
    board = _with_seat(board, place, replace(seat, conditions=marks))
    passed = _without(board.gone_past, [seat.who])
    return replace(board, passed=passed, missed=_without(board.missed, [seat.who]))


def _a_round_sooner(mark: Mark) -> Mark:
    if mark.last_round is None:
        return mark
    return Mark(mark.name, mark.last_round - 1)


def _without(people: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    left_out = set(gone)
    return tuple(who for who in people if who not in left_out)


def _with_seat(board: Board, place: int, seat: Seat) -> Board:
    return replace(board, seats=(*board.seats[:place], seat, *board.seats[place + 1 :]))


def _handed_on(board: Board, can_act: CanAct) -> Board:
    """Give the turn to the highest who is still to come and can act: in a new round, if nobody is left in this one."""
    if not any(can_act(seat.who) for seat in board.seats):
        return board
    waiting = board.still_to_come()
    for count, who in enumerate(waiting):
        if can_act(who):
            skipped = waiting[:count]
            passed = (*board.gone_past, *skipped)
            return replace(board, turn=who, passed=passed, missed=(*board.missed, *skipped))
    new_round = Board(board.seats, round=board.round + 1, passed_before=(*board.gone_past, *waiting))
    return _handed_on(new_round, can_act)


def begun(board: Board, can_act: CanAct) -> Board:
    """The board with its turn given to someone. It is refused if there is nobody to step to."""
    if not board.seats:
        raise Refusal("Nobody is on the initiative board: join someone first.")
    if not any(can_act(seat.who) for seat in board.seats):
        raise Refusal("Nobody on the initiative board can act.")
    if board.place(board.turn) is None:
        return _handed_on(Board(board.seats, round=board.round), can_act)
    return board


def stepped_on(board: Board, can_act: CanAct) -> Board:
    """End this turn, and skip those who can't act."""
    board = begun(board, can_act)
    ended = replace(board, turn=None, passed=(*board.gone_past, board.turn))
    return _handed_on(ended, can_act)


def stepped_back(board: Board, can_act: CanAct) -> Board:
    """Return the turn to the last who had it and can still act. Everyone since has theirs to come again."""
    board = begun(board, can_act)
    if earlier := _rewound(board, can_act):
        return earlier
    if board.round == 1:
        raise Refusal("This is the first turn of the first round.")
    seated = tuple(seat.who for seat in board.seats)
    order = board.passed_before
    if not any(who in seated and can_act(who) for who in order):
        order = seated
    ended = Board(board.seats, round=board.round - 1, passed=order, missed=_without(seated, order))
    return _rewound(ended, can_act) or board


def _rewound(board: Board, can_act: CanAct) -> Board | None:
    """None if there is no earlier turn in this round."""
    passed = board.gone_past
    for count, who in reversed(list(enumerate(passed))):
        if board.place(who) is not None and can_act(who):
            missed = _without(board.missed, passed[count:])
            return replace(board, turn=who, passed=passed[:count], missed=missed)
    return None


def left(board: Board, who: str, can_act: CanAct) -> Board:
    return all_left(board, {who}, can_act)


def all_left(board: Board, people: Collection[str], can_act: CanAct) -> Board:
    others = tuple(seat for seat in board.seats if seat.who not in people)
    if not others:
        return Board()
    if board.place(board.turn) is None:
        return Board(others, round=board.round)
    board = replace(board, seats=others, passed=board.gone_past)
    if board.turn not in people:
        return board
    if any(can_act(seat.who) for seat in others):
        return _handed_on(board, can_act)
    return _handed_on(board, lambda _: True)  # The turn must be with someone.


def all_marked(board: Board, people: Collection[str], name: str, rounds: int | None) -> Board:
    to_come = set(board.still_to_come())

    def with_the_mark(seat: Seat) -> Seat:
        first_round = board.round if seat.who in to_come else board.round + 1
        last_round = None if rounds is None else first_round + rounds - 1
        return replace(seat, conditions=(*_cleared(seat, name).conditions, Mark(name, last_round)))

    return replace(board, seats=tuple(with_the_mark(seat) if seat.who in people else seat for seat in board.seats))


def unmarked(board: Board, place: int, name: str) -> Board:
    return _with_seat(board, place, _cleared(board.seats[place], name))


def _cleared(seat: Seat, name: str) -> Seat:
    kept = tuple(mark for mark in seat.conditions if plain(mark.name) != plain(name))
    return replace(seat, conditions=kept)
