"""Initiative"""

import re
from collections.abc import Sequence

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.subjects import Subject
from gm_companion.features.duels.initiative import initiative_data, seats, turn_words, turns
from gm_companion.features.duels.looking import focus_on
from gm_companion.features.duels.turns import band_title, bands, running_duel, shared_turns
from gm_companion.games.registry import game_of
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.kinds.arguments import Name, Number
from gm_companion.language.kinds.names import EVERY_GAME, OneOf, Several, Who
from gm_companion.rules import initiative
from gm_companion.rules.initiative import HIGHEST_SCORE, Score
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import MOST_NAMED, counted, listed, plain

USUAL_CONDITIONS = ("Stunned", "Disarmed", "Prone", "Blinded", "Entangled")
_SCORE = re.compile(r"[+-]?([0-9]{1,12}|[0-9]{0,12}\.[0-9]{1,3})")


class InitiativeScore(Argument):
    """A number that may have decimals. A whole one is stored as a whole one."""

    name = "N"

    def read(self, reading: Reading) -> Score:
        return self._score(reading.words.take()[0].text)

    def accept(self, reading: Reading, value: Score) -> Score:
        return self._score(str(value))

    def spell(self, reading: Reading, value: Score) -> str:
        return str(value)

    def _score(self, text: str) -> Score:
        figures = plain(text)
        if not _SCORE.fullmatch(figures) or abs(float(figures)) > HIGHEST_SCORE:
            limits = f"from -{HIGHEST_SCORE} to {HIGHEST_SCORE}, with up to three decimals, such as 12.5"
            raise Refusal(f"A score must be a number {limits}, not “{text}”.")
        score = float(figures)
        return int(score) if score.is_integer() else score


def _place(call: Call, who: Anyone) -> int:
    place = call.campaign.board.place(who.id)
    if place is None:
        raise Refusal(f"{who.name} is not on the initiative board.")
    return place


def _seated(call: Call, people: Sequence[Anyone]) -> set[str]:
    """Their ids. It is refused unless all are on the board."""
    seated = {seat.who for seat in call.campaign.board.seats}
    for who in people:
        if who.id not in seated:
            _place(call, who)
    return {who.id for who in people}


def _put_board(call: Call, board: initiative.Board) -> None:
    """If the turn has passed, say which conditions that ends, and bring up the duel of whoever has it now."""
    old = call.campaign.board
    had = {row.person.id: dict(row.conditions) for row in seats(call.present)}
    call.put(board)
    for row in seats(call.present):
        has = dict(row.conditions)
        ended = [name for name in had.get(row.person.id, ()) if name not in has]
        call.remarks += [f"{row.person.name} is no longer {name}." for name in ended]
    has_passed = (board.turn, board.round) != (old.turn, old.round)
    if board.turn and has_passed and (duel := running_duel(call.present, board.turn)):
        focus_on(call, duel)


def _say_who_waits(call: Call, people: Sequence[Anyone]) -> None:
    """A row's place doesn't show whether it has a turn to come."""
    ids = {who.id for who in people}
    rows = [row for row in seats(call.present) if row.person.id in ids and not row.state]
    if done := [row.person.name for row in rows if row.done]:
        call.remarks.append(f"No turn until next round: {listed(done, most=4)}.")


@command("join", Several(games=EVERY_GAME), InitiativeScore(), example="join Ruffian* 4")
def join(call: Call, characters: list[Anyone], score: Score) -> str:
    """Put someone on the board, or change their score. Highest goes first, and a tie keeps the order of joining. A
    newcomer above the turn starts next round. N may have decimals. Numbered NPCs of one name and score share a turn,
    and so do the fighters of a duel."""
    scores = {who.id: score for who in characters}
    _put_board(call, shared_turns(call.present).all_joined(call.campaign.board, scores))
    _say_who_waits(call, characters)
    return f"{listed([who.name for who in characters])} on the board at {score}. {turn_words(call.present)}."


@command("roll initiative", Maybe(Several(games=EVERY_GAME)), example="roll initiative Guy,Odile")
def roll_initiative(call: Call, characters: list[Anyone] | None = None) -> str:
    """Roll scores, and put people on the board at them. With no names it is for all who are on the board, or for the
    whole cast if nobody is. A band of numbered NPCs rolls once. The dice are ours, since no game has a turn order: 4dF
    and Dexterity in Fudging Blades, the usual roll and any Trait called Initiative in Tarafore, and a d10 and Dexterity
    in Lace & Steel."""
    people = characters or [row.person for row in seats(call.present)]
    people = people or [who for who in call.campaign.everyone if call.present.can_act(who.id)]
    if not people:
        raise Refusal("There is nobody to roll for: add someone to the cast first.")
    return f"{seat_by_dice(call, people)} {turn_words(call.present)}."


def seat_by_dice(call: Call, people: Sequence[Anyone]) -> str:
    """Put them on the board, and say what they rolled."""
    scores: dict[str, Score] = {}
    rolls = []
    for band in bands(people):
        score = game_of(band[0]).initiative(band[0].sheet, call.campaign.rules, call.chance)
        rolls.append(f"{band_title(band)} at {score}")
        scores |= {who.id: score for who in band}
    _put_board(call, shared_turns(call.present).all_joined(call.campaign.board, scores))
    _say_who_waits(call, people)
    return f"Initiative: {listed(rolls, most=MOST_NAMED)}."


@command("leave", Several(games=EVERY_GAME))
def leave(call: Call, characters: list[Anyone]) -> str:
    """Take someone off the board. If it was their turn, it passes on."""
    _put_board(call, shared_turns(call.present).all_left(call.campaign.board, _seated(call, characters)))
    return f"{listed([who.name for who in characters])} off the board. {turn_words(call.present)}."


@command("next")
def next_turn(call: Call) -> str:
    """Pass the turn to the highest who hasn't had one this round, skipping those who can't act. If they are in a duel,
    it becomes the current one."""
    _put_board(call, shared_turns(call.present).stepped_on(call.campaign.board))
    return f"{turn_words(call.present)}."


@command("back")
def back(call: Call) -> str:
    """Step the turn back to whoever had it last."""
    _put_board(call, shared_turns(call.present).stepped_back(call.campaign.board))
    return f"{turn_words(call.present)}."


@command("move", Who(games=EVERY_GAME), Number("POSITION", 1, 9999))
def move(call: Call, who: Anyone, position: int) -> str:
    """Move someone to a position on the board, where 1 is the top. All who share their turn move too, and their score
    changes if it must. Nobody gains or loses a turn. If it is their turn and they move down, they act in their new
    place."""
    board = call.campaign.board
    _place(call, who)
    moves = shared_turns(call.present)
    to = min(position, len(moves.groups(board))) - 1
    _put_board(call, moves.moved(board, who.id, to))
    _say_who_waits(call, [who])
    row = next(row for row in turns(call.present) if who in row.people)
    return f"{row.title} moves to position {to + 1}, at {row.score}. {turn_words(call.present)}."


@command(
    "condition",
    Several(games=EVERY_GAME),
    Name("NAME", lambda _: USUAL_CONDITIONS),
    Maybe(Number("ROUNDS")),
    example="condition Guy Stunned 2",
)
def condition(call: Call, characters: list[Anyone], name: str, rounds: int | None = None) -> str:
    """Mark someone on the board. It ends after that many of their own turns, or lasts until cleared."""
    call.put(initiative.all_marked(call.campaign.board, _seated(call, characters), name, rounds))
    span = f"for {counted(rounds, 'round')}" if rounds else "until cleared"
    return f"{listed([who.name for who in characters])}: {name} {span}."


def _marks(reading: Reading) -> list[initiative.Mark]:
    board = reading.call.campaign.board
    return [initiative.Mark(name) for name, _ in board.conditions(_place(reading.call, reading.found[0]))]


@command("clear", Who(games=EVERY_GAME), OneOf("CONDITION", _marks, "{} has no condition"))
def clear(call: Call, who: Anyone, mark: initiative.Mark) -> str:
    """End a condition early."""
    call.put(initiative.unmarked(call.campaign.board, _place(call, who), mark.name))
    return f"{who.name} is no longer {mark.name}."


@command("clear initiative")
def clear_initiative(call: Call) -> str:
    """Empty the board for the next scene."""
    if call.campaign.board.seats:
        call.put(initiative.Board())
    return "The initiative board is empty."


@command("show initiative", about=Subject.DUELS)
def show_initiative(call: Call) -> str:
    """The order, the turn and the round."""
    lines = [turn_words(call.present)]
    for row in turns(call.present):
        pointer = ">" if row.has_turn else " "
        lines.append(f"{pointer} {row.score:>3}  {row.title}  {row.notes}".rstrip())
    return call.answer("\n".join(lines), initiative_data(call.present))
