"""The initiative board."""

from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.rules.lace.condition import status_words
from gm_companion.rules.text import counted
from gm_companion.views.duels import foes


class SeatRow(NamedTuple):
    id: str
    name: str
    score: int
    has_turn: bool
    state: str  # Empty for someone who can act.
    conditions: list[tuple[str, int | None]]
    foes: str

    @property
    def notes(self) -> str:
        marks = [name if rounds is None else f"{name} ({counted(rounds, 'round')})" for name, rounds in self.conditions]
        return ", ".join(filter(None, (self.state, *marks, self.foes and f"vs {self.foes}")))


def seats(present: Present) -> list[SeatRow]:
    campaign, board = present.campaign, present.campaign.board
    turn = board.current(present.can_act)
    return [
        SeatRow(
            seat.who,
            campaign.name_of(seat.who),
            seat.score,
            place == turn,
            "" if present.can_act(seat.who) else status_words(present.status(seat.who)),
            board.conditions(place),
            foes(present, seat.who),
        )
        for place, seat in enumerate(board.seats)
        if seat.who in campaign.people
    ]


def initiative_data(present: Present) -> dict[str, Any]:
    rows = seats(present)
    return {
        "order": [row.name for row in rows],
        "turn": next((row.name for row in rows if row.has_turn), None),
        "round": present.campaign.board.round,
        "scores": [row.score for row in rows],
        "conditions": {row.name: dict(row.conditions) for row in rows if row.conditions},
    }


def turn_words(present: Present) -> str:
    row = next((row for row in seats(present) if row.has_turn), None)
    whose = f"{row.name}'s turn" if row else "nobody's turn"
    return f"Round {present.campaign.board.round}: {whose}"
