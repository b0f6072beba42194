"""The initiative board and the duels."""

from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import order
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.condition import STATUS_WORDS, Bout
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.text import counted


class SeatRow(NamedTuple):
    id: str
    name: str
    score: int
    has_turn: bool
    state: str  # Empty for someone who can act.
    conditions: list[tuple[str, int | None]]

    @property
    def notes(self) -> str:
        marks = [name if rounds is None else f"{name} ({counted(rounds, 'round')})" for name, rounds in self.conditions]
        return ", ".join(filter(None, (self.state, *marks)))


def seats(present: Present) -> list[SeatRow]:
    campaign, board = present.campaign, present.campaign.board
    turn = board.current(present.can_act)
    return [
        SeatRow(
            seat.who,
            campaign.name_of(seat.who),
            seat.score,
            place == turn,
            "" if present.can_act(seat.who) else STATUS_WORDS[present.condition(seat.who).status],
            board.conditions(place),
        )
        for place, seat in enumerate(board.seats)
        if seat.who in campaign.characters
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
    whose = f"{row.name}'s turn" + (f" ({row.notes})" if row.notes else "") if row else "nobody's turn"
    return f"Round {present.campaign.board.round}: {whose}"


class DuelView(NamedTuple):
    id: str
    fighters: tuple[str, str]
    first_blood: bool
    over: bool
    winner: str | None


def duel_of(present: Present, fighter: str | None) -> DuelView | None:
    """The duel that they are in, or fought last."""
    bout = present.condition(fighter).bout if fighter and fighter in present.campaign.characters else None
    return _duel(fighter, bout) if fighter and bout else None


def _duel(fighter: str, bout: Bout) -> DuelView:
    fighters = (fighter, bout.foe) if bout.first == fighter else (bout.foe, fighter)
    return DuelView(bout.id, fighters, bout.first_blood, bout.over, bout.winner)


def current_duel(present: Present) -> DuelView | None:
    return duel_of(present, present.campaign.focus.fighter)


def running_duels(present: Present) -> list[DuelView]:
    found = (duel_of(present, character.id) for character in present.campaign.cast)
    return list({duel.id: duel for duel in found if duel and not duel.over}.values())


def duel_title(present: Present, duel: DuelView) -> str:
    return " vs ".join(map(present.campaign.name_of, duel.fighters))


def duel_words(present: Present, duel: DuelView) -> str:
    name_of = present.campaign.name_of
    if duel.over:
        return f"The duel is over: {name_of(duel.winner)} wins" if duel.winner else "The duel is over, with no winner"
    return "Technique: " + ", ".join(f"{name_of(who)} {present.condition(who).technique}" for who in duel.fighters)


def duel_data(present: Present, duel: DuelView) -> dict[str, Any]:
    name_of = present.campaign.name_of
    return {
        "over": duel.over,
        "winner": name_of(duel.winner) if duel.winner else None,
        "fighters": [name_of(who) for who in duel.fighters],
        "technique": [present.condition(who).technique for who in duel.fighters],
        "first_blood": duel.first_blood,
        "log": duel_log(present, duel),
    }


def duel_log(present: Present, duel: DuelView) -> list[str]:
    campaign = present.campaign
    start = order(campaign.facts[duel.id])
    lines = []
    for fact in sorted((f for who in duel.fighters for f in campaign.facts_of[who] if order(f) > start), key=order):
        if fact.who not in duel.fighters or fact.id in campaign.conditions.void(fact.who):
            continue
        name, time = campaign.name_of(fact.who), present.moment.watch(fact.at, seconds=True)
        if isinstance(fact, facts.Duel):
            break
        if isinstance(fact, facts.Touch):
            deed = {"parried": "parries", "dodged": "dodges", "landed": "takes"}[fact.result]
            lines.append(f"{time}  {name} {deed} a {Blow(fact.grade)}")
        elif isinstance(fact, facts.Desperate):
            lines.append(f"{time}  {name} tries Desperate Measures")
    return lines
