"""Initiative"""

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.subjects import Subject
from gm_companion.features.duels.initiative import initiative_data, seats, turn_words
from gm_companion.features.duels.looking import focus_on
from gm_companion.features.duels.overview import duel_of, foes
from gm_companion.language.arguments import Name, Number
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe, Reading
from gm_companion.language.names import EVERY_GAME, OneOf, Several, Who
from gm_companion.rules import initiative
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed

USUAL_CONDITIONS = ("Stunned", "Disarmed", "Prone", "Blinded", "Entangled")


def _place(call: Call, who: Anyone) -> int:
    place = call.campaign.board.place(who.id)
    if place is None:
        raise Refusal(f"{who.name} is not on the initiative board.")
    return place


def _put_board(call: Call, board: initiative.Board) -> None:
    """If the turn has passed, say which conditions that ends, and bring up the duel of whoever has it now."""
    old = call.campaign.board
    had = {row.id: dict(row.conditions) for row in seats(call.present)}
    call.put(board)
    for row in seats(call.present):
        has = dict(row.conditions)
        ended = [name for name in had.get(row.id, ()) if name not in has]
        call.remarks += [f"{row.name} is no longer {name}." for name in ended]
    if board.turn and (board.turn, board.round) != (old.turn, old.round):
        duel = duel_of(call.present, board.turn)
        if duel and foes(call.present, board.turn):
            focus_on(call, duel)


def _say_who_waits(call: Call, people: list[Anyone]) -> None:
    """A row's place doesn't show whether it has a turn to come."""
    ids = {who.id for who in people}
    rows = [row for row in seats(call.present) if row.id in ids and not row.state]
    if done := [row.name for row in rows if row.done]:
        call.remarks.append(f"No turn until next round: {listed(done, most=4)}.")


@command("join", Several(games=EVERY_GAME), Number("N", -999, 999), example="join Ruffian* 4")
def join(call: Call, characters: list[Anyone], score: int) -> str:
    """Put someone on the board, or change their score. Highest goes first, and a tie keeps the order of joining. A
    newcomer above the turn starts next round."""
    board = call.campaign.board
    for who in characters:
        board = initiative.joined(board, who.id, score, call.present.can_act)
    _put_board(call, board)
    _say_who_waits(call, characters)
    return f"{listed([who.name for who in characters])} on the board at {score}. {turn_words(call.present)}."


@command("leave", Several(games=EVERY_GAME))
def leave(call: Call, characters: list[Anyone]) -> str:
    """Take someone off the board. If it was their turn, it passes on."""
    board = call.campaign.board
    for who in characters:
        _place(call, who)
        board = initiative.left(board, who.id, call.present.can_act)
    _put_board(call, board)
    return f"{listed([who.name for who in characters])} off the board. {turn_words(call.present)}."


@command("next")
def next_turn(call: Call) -> str:
    """Pass the turn to the highest who hasn't had one this round, skipping those who can't act. If they are in a duel,
    it becomes the current one."""
    _put_board(call, initiative.stepped_on(call.campaign.board, call.present.can_act))
    return f"{turn_words(call.present)}."


@command("back")
def back(call: Call) -> str:
    """Step the turn back to whoever had it last."""
    _put_board(call, initiative.stepped_back(call.campaign.board, call.present.can_act))
    return f"{turn_words(call.present)}."


@command("move", Who(games=EVERY_GAME), Number("POSITION", 1, 9999))
def move(call: Call, who: Anyone, position: int) -> str:
    """Move someone to a position on the board, 1 being the top. Their score follows if it has to. Nobody gains or loses
    a turn by it: moving down whoever has the turn is a delay, and they act in their new place."""
    board = call.campaign.board
    to = min(position, len(board.seats)) - 1
    _put_board(call, initiative.moved(board, _place(call, who), to, call.present.can_act))
    _say_who_waits(call, [who])
    score = call.campaign.board.seats[to].score
    return f"{who.name} moves to position {to + 1}, at {score}. {turn_words(call.present)}."


@command(
    "condition",
    Several(games=EVERY_GAME),
    Name("NAME", lambda _: USUAL_CONDITIONS),
    Maybe(Number("ROUNDS")),
    example="condition Guy Stunned 2",
)
def condition(call: Call, characters: list[Anyone], name: str, rounds: int | None = None) -> str:
    """Mark someone on the board. It ends after that many of their own turns, or lasts until cleared."""
    for who in characters:
        call.put(initiative.marked(call.campaign.board, _place(call, who), name, rounds))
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
    for row in seats(call.present):
        pointer = ">" if row.has_turn else " "
        lines.append(f"{pointer} {row.score:>3}  {row.name}  {row.notes}".rstrip())
    return call.answer("\n".join(lines), initiative_data(call.present))
