"""The initiative board, as a row for each turn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone
from gm_companion.features.duels.overview import foes, sides
from gm_companion.features.duels.turns import band_title, bands, running_duel, shared_turns
from gm_companion.games.registry import game_of
from gm_companion.rules.initiative import Score
from gm_companion.rules.lace.condition import status_words
from gm_companion.rules.text import counted


class SeatRow(NamedTuple):
    person: Anyone
    score: Score
    has_turn: bool
    state: str  # Empty for someone who can act.
    wounds: str
    conditions: list[tuple[str, int | None]]
    done: bool  # They have no turn to come in this round.

    @property
    def notes(self) -> list[str]:
        notes = [self.state, self.wounds]
        for name, rounds in self.conditions:
            if rounds is None:
                notes.append(name)
            else:
                notes.append(f"{name} ({counted(rounds, 'round')})")
        return list(filter(None, notes))


class TurnRow(NamedTuple):
    """One person, a band, or the fighters of a duel."""

    id: str  # Of the one whose score places it.
    title: str
    score: Score
    seats: tuple[SeatRow, ...]
    has_turn: bool
    notes: str

    @property
    def people(self) -> list[Anyone]:
        return [seat.person for seat in self.seats]


def seats(present: Present) -> list[SeatRow]:
    board = present.campaign.board
    acting = set(shared_turns(present).acting(board))
    to_come = set(board.still_to_come())
    rows = []
    for place, seat in enumerate(board.seats):
        person = present.campaign.people.get(seat.who)
        if not person:
            continue
        state = ""
        wounds = ""
        if present.can_act(seat.who):
            wounds = game_of(person).wounds_in_brief(present, person)
        else:
            state = status_words(present.status(seat.who))
        done = seat.who not in to_come
        rows.append(SeatRow(person, seat.score, seat.who in acting, state, wounds, board.conditions(place), done))
    return rows


def turns(present: Present) -> list[TurnRow]:
    by_id = {row.person.id: row for row in seats(present)}
    groups = shared_turns(present).groups(present.campaign.board)
    members = [tuple(by_id[seat.who] for seat in group) for group in groups if group[0].who in by_id]
    now = next((place for place, group in enumerate(members) if any(seat.has_turn for seat in group)), None)
    rows = []
    for place, group in enumerate(members):
        able = [seat for seat in group if not seat.state]
        leader = (able or group)[0]
        notes = [*_notes(present, group)]
        if able and now is not None:
            notes.insert(0, _out_of_order(place, now, all(seat.done for seat in able)))
        title = turn_title(present, [seat.person for seat in group])
        rows.append(TurnRow(leader.person.id, title, leader.score, group, place == now, ", ".join(filter(None, notes))))
    return rows


def turn_title(present: Present, people: Sequence[Anyone]) -> str:
    """`Athos`, `Thug ×3`, or `Athos, Porthos vs Thug ×3`."""
    duel = running_duel(present, people[0].id) if len(people) > 1 else None
    if not duel:
        return _names(people)
    first_side, second_side = sides(duel)
    first = [person for person in people if person.id in first_side]
    second = [person for person in people if person.id in second_side]
    title = " vs ".join(_names(side) for side in (first, second) if side)
    if others := [person for person in people if person.id not in first_side + second_side]:
        return f"{title}; {_names(others)}"
    return title


def _names(people: Sequence[Anyone]) -> str:
    return ", ".join(map(band_title, bands(people)))


def _notes(present: Present, group: Sequence[SeatRow]) -> list[str]:
    if len(group) > 1:
        return [shared_notes((seat.person, seat.notes) for seat in group)]
    (seat,) = group
    if others := foes(present, seat.person.id):
        return [*seat.notes, f"vs {others}"]
    return seat.notes


def shared_notes(noted: Iterable[tuple[Anyone, Sequence[str]]]) -> str:
    """`Athos: Hurt; Thug ×3: 1 Hurt, 2 out`. A row that is all one band leaves off its name."""
    pairs = list(noted)
    notes = {person.id: each for person, each in pairs}
    found = bands([person for person, _ in pairs])
    parts = []
    for band in found:
        counts = Counter(note for person in band for note in notes[person.id])
        words = list(counts)
        if len(band) > 1:
            words = [f"{count} {note}" for note, count in counts.items()]
        if words:
            name = f"{band_title(band)}: " if len(found) > 1 else ""
            parts.append(name + ", ".join(words))
    return "; ".join(parts)


def _out_of_order(place: int, now: int, done: bool) -> str:
    """Said when a row's place on the board would mislead."""
    if place < now and not done:
        return "still to act"
    if place > now and done:
        return "acts next round"
    return ""


def initiative_data(present: Present) -> dict[str, Any]:
    rows = seats(present)
    board = present.campaign.board
    acting = [present.campaign.name_of(who) for who in shared_turns(present).acting(board)]
    return {
        "order": [row.person.name for row in rows],
        "turn": next(iter(acting), None),
        "acting": acting,
        "turns": [[person.name for person in turn.people] for turn in turns(present)],
        "round": board.round,
        "waiting": [row.person.name for row in rows if not (row.has_turn or row.done or row.state)],
        "scores": [row.score for row in rows],
        "conditions": {row.person.name: dict(row.conditions) for row in rows if row.conditions},
        "wounds": {row.person.name: row.wounds for row in rows if row.wounds},
    }


def turn_words(present: Present) -> str:
    row = next((row for row in turns(present) if row.has_turn), None)
    if not row:
        whose = "nobody's turn"
    elif len(row.seats) > 1:
        whose = row.title
    else:
        whose = f"{row.title}'s turn"
    return f"Round {present.campaign.board.round}: {whose}"
