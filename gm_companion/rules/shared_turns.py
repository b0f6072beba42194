"""Turns that several seats of the initiative board take together, as the fighters of one duel do.

Each seat still has one turn a round. When the turn comes to a seat, all of its group who are waiting have theirs with
it. Who they were is stored, since the group may break up before the turn ends.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.rules import initiative
from gm_companion.rules.initiative import Board, CanAct, Score, Seat


class SharedTurns(NamedTuple):
    """The board's moves, given who can act and which seats belong together."""

    can_act: CanAct
    group_of: Callable[[Seat], Hashable]

    def acting(self, board: Board) -> list[str]:
        """Whose turn it is: the seat that holds it, and then those who share it."""
        place = board.current(self.can_act)
        if place is None:
            return []
        holder = board.seats[place]
        group = self.group_of(holder)
        waiting = set(board.still_to_come()) - {holder.who}
        sharing = set(board.sharing)
        acting = [holder.who]
        for seat in board.seats:
            if seat.who not in waiting:
                continue
            if seat.who in sharing or (self.group_of(seat) == group and self.can_act(seat.who)):
                acting.append(seat.who)
        return acting

    def groups(self, board: Board) -> list[list[Seat]]:
        """The seats of each turn, in order. A group stands where the highest of it who can act does."""
        acting = self.acting(board)
        present_group = [self.group_of(seat) for seat in board.seats if seat.who in acting[:1]]
        has_the_turn = set(acting)
        by_group: dict[Hashable, list[Seat]] = {}
        for seat in board.seats:
            group = present_group[0] if seat.who in has_the_turn else self.group_of(seat)
            by_group.setdefault(group, []).append(seat)
        places = {seat.who: place for place, seat in enumerate(board.seats)}
        return sorted(by_group.values(), key=lambda seats: places[self.leader(seats).who])

    def leader(self, seats: Sequence[Seat]) -> Seat:
        return next((seat for seat in seats if self.can_act(seat.who)), seats[0])

    def stepped_on(self, board: Board) -> Board:
        board = initiative.begun(board, self.can_act)
        ended = replace(board, passed=(*board.gone_past, *self.acting(board)[1:]))
        return self._afresh(initiative.stepped_on(ended, self.can_act))

    def stepped_back(self, board: Board) -> Board:
        """To the start of the last turn, for all who shared it."""
        board = initiative.stepped_back(board, self.can_act)
        groups = {seat.who: self.group_of(seat) for seat in board.seats}
        passed = list(board.gone_past)
        again = {board.turn}
        while passed and passed[-1] in groups and groups[passed[-1]] == groups.get(board.turn or ""):
            again.add(passed.pop())
        turn = next((who for who in groups if who in again and self.can_act(who)), board.turn)
        missed = tuple(who for who in board.missed if who not in again)
        return self._afresh(replace(board, turn=turn, passed=tuple(passed), missed=missed))

    def joined(self, board: Board, who: str, score: Score) -> Board:
        """Someone who is given another score shares the present turn only if they still belong to its group."""
        after = initiative.joined(board, who, score, self.can_act)
        if after is board:
            return board
        after = replace(after, sharing=tuple(other for other in after.sharing if other != who))
        return self._settled(board, after)

    def all_joined(self, board: Board, scores: Mapping[str, Score]) -> Board:
        """Each in turn. Only whoever holds the turn can move it, so those in between are seated together."""
        waiting: dict[str, Score] = {}
        for who, score in scores.items():
            if who == board.turn:
                board = self.joined(initiative.all_joined(board, waiting), who, score)
                waiting = {}
            else:
                waiting[who] = score
        return initiative.all_joined(board, waiting)

    def all_left(self, board: Board, people: Collection[str]) -> Board:
        """Whoever holds the turn goes last, so that it passes straight to someone who stays."""
        holder = board.turn
        if others := {who for who in people if who != holder}:
            board = initiative.all_left(board, others, self.can_act)
        if holder and holder in people:
            board = self.left(board, holder)
        return board

    def left(self, board: Board, who: str) -> Board:
        """If others share their turn, it stays with those."""
        if board.turn == who and (others := self.acting(board)[1:]):
            board = replace(board, turn=others[0], passed=board.gone_past, sharing=tuple(others[1:]))
        return self._settled(board, initiative.left(board, who, self.can_act))

    def moved(self, board: Board, who: str, to: int) -> Board:
        """Their whole turn goes to this place among the turns. Any of its seats that are lower stay where they are."""
        groups = self.groups(board)
        place = next(index for index, seats in enumerate(groups) if any(seat.who == who for seat in seats))
        if place == to:
            return board
        score = self.leader(groups[place]).score
        neighbour = self.leader(groups[to])
        if to < place:
            movers = [seat for seat in groups[place] if seat.score >= score]
            return self._put_beside(board, movers, neighbour)
        neighbour = [seat for seat in groups[to] if seat.score == neighbour.score][-1]
        above = board.seats[: board.seats.index(neighbour)]
        movers = [seat for seat in groups[place] if seat in above]
        return self._put_beside(board, movers[::-1], neighbour)

    def _put_beside(self, board: Board, movers: Sequence[Seat], neighbour: Seat) -> Board:
        """Each in turn goes just past the neighbour."""
        after = board
        for seat in movers:
            place = after.place(seat.who) or 0
            after = initiative.moved(after, place, after.place(neighbour.who) or 0, self.can_act)
        return self._settled(board, after)

    def _settled(self, before: Board, after: Board) -> Board:
        if (before.turn, before.round) == (after.turn, after.round):
            return after
        return self._afresh(after)

    def _afresh(self, board: Board) -> Board:
        """The turn has just come to a seat."""
        board = replace(board, sharing=())
        if board.turn is None:
            return board
        return replace(board, sharing=tuple(self.acting(board)[1:]))
