"""The initiative board."""

from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.features.duels.overview import foes
from gm_companion.rules.lace.condition import status_words
from gm_companion.rules.text import counted


class SeatRow(NamedTuple):
    id: str
    name: str
    score: int
    has_turn: bool
    state: str  # Empty for someone who can act.
    conditions: list[tuple[str, int | None]]
    foes: str
    done: bool  # They have no turn to come in this round.
    out_of_order: str  # Said when their place on the board would mislead.

    @property
    def notes(self) -> str:
        notes = [self.state, self.out_of_order]
        for name, rounds in self.conditions:
            if rounds is None:
                notes.append(name)
            else:
                notes.append(f"{name} ({counted(rounds, 'round')})")
        if self.foes:
            notes.append(f"vs {self.foes}")
        return ", ".join(filter(None, notes))


def seats(present: Present) -> list[SeatRow]:
    board = present.campaign.board
    turn = board.current(present.can_act)
    to_come = set(board.still_to_come())
    rows = []
    for place, seat in enumerate(board.seats):
        if seat.who not in present.campaign.people:
            continue
        done = seat.who not in to_come
        state = ""
        out_of_order = ""
        if present.can_act(seat.who):
            out_of_order = _out_of_order(place, turn, done)
        else:
            state = status_words(present.status(seat.who))
        row = SeatRow(
            id=seat.who,
            name=present.campaign.name_of(seat.who),
            score=seat.score,
            has_turn=place == turn,
            state=state,
            conditions=board.conditions(place),
            foes=foes(present, seat.who),
            done=done,
            out_of_order=out_of_order,
        )
        rows.append(row)
    return rows


def _out_of_order(place: int, turn: int | None, done: bool) -> str:
    if turn is None:
        return ""
    if place < turn and not done:
        return "still to act"
    if place > turn and done:
        return "acts next round"
    return ""


def initiative_data(present: Present) -> dict[str, Any]:
    rows = seats(present)
    return {
        "order": [row.name for row in rows],
        "turn": next((row.name for row in rows if row.has_turn), None),
        "round": present.campaign.board.round,
        "waiting": [row.name for row in rows if not (row.has_turn or row.done or row.state)],
        "scores": [row.score for row in rows],
        "conditions": {row.name: dict(row.conditions) for row in rows if row.conditions},
    }


def turn_words(present: Present) -> str:
    row = next((row for row in seats(present) if row.has_turn), None)
    whose = f"{row.name}'s turn" if row else "nobody's turn"
    return f"Round {present.campaign.board.round}: {whose}"
