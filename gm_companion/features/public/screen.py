"""All that the players may see. It is an allow-list: a field that isn't copied here can't reach their screen.

Left out on purpose: characters' numbers, whose gaps would show; modifiers, which count every fighter on a side; and
duels' logs, which name everyone.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.scenes import halted_scenes, members, timers_by_scene
from gm_companion.campaign.queries.tabletop_duels import at_table
from gm_companion.campaign.records import Anyone, Focus, Timer
from gm_companion.features.canon.secrecy import gives_away, in_sight
from gm_companion.features.clock.timers import timers_in_order
from gm_companion.features.duels.initiative import shared_notes, turn_title
from gm_companion.features.duels.overview import AnyDuel, duel_of, foes, sides
from gm_companion.features.duels.turns import shared_turns
from gm_companion.features.public.exhibit import PublicEntry, PublicPicture, shown_entry, shown_picture
from gm_companion.features.public.happenings import happenings
from gm_companion.features.public.rolls import PublicRoll, public_rolls
from gm_companion.games.lace import rapier
from gm_companion.games.registry import game_called, game_of, game_of_duel
from gm_companion.rules import initiative
from gm_companion.rules.lace.condition import status_words
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import countdown
from gm_companion.world.secrets import public_name

TIME_UP_SHOWN = 60_000  # A timer that has run out stays on the screen this long.
LOOK_BACK = 50  # Changes of the current duel, for the one that was showing before a hidden one.


class PublicTimer(Struct, frozen=True, omit_defaults=True):
    name: str
    left: int
    scene_halted: bool = False


class PublicSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    notes: tuple[str, ...]  # Why they can't act, and their conditions.
    wounds: str = ""  # Only at the table. In live action, those who were not there don't know.


class PublicTurn(Struct, frozen=True):
    """Of one person, a band, or the fighters of a duel."""

    title: str
    notes: str
    has_turn: bool


class PublicInitiative(Struct, frozen=True):
    order: tuple[str, ...] = ()
    turn: str | None = None
    round: int | None = None
    seats: tuple[PublicSeat, ...] = ()
    turns: tuple[PublicTurn, ...] = ()


class PublicFighter(Struct, frozen=True):
    name: str
    status: str
    state: str  # `3/5 HP, Technique 2`, or their wounds.


class PublicDuel(Struct, frozen=True, omit_defaults=True):
    game: str
    sides: tuple[tuple[PublicFighter, ...], ...]
    terms: str
    over: bool
    winner: str | None
    round: int | None  # The one about to be rolled. A rapier duel has none.
    lead: int  # The stored bonus, or else the last margin; positive for the first side.
    dice: tuple[str, ...] = ()  # Of the last roll, by side.


class Public(Struct, frozen=True, omit_defaults=True):
    halted: bool
    timers: tuple[PublicTimer, ...]
    initiative: PublicInitiative
    duel: PublicDuel | None
    scene_halted: bool = False  # Never which, nor why: a name may give the plot away, and a reason may be an injury.
    at_table: bool = False  # No live action is in sight, so it is no news that play is running.
    happened: tuple[str, ...] = ()
    rolls: tuple[PublicRoll, ...] = ()
    entry: PublicEntry | None = None
    picture: PublicPicture | None = None


def public(present: Present, history: History) -> Public:
    board = _board(present)
    duel = _duel_of_the_turn(present, history, board) or _current_duel(present, history)
    return Public(
        halted=present.halted,
        timers=public_timers(present),
        initiative=_initiative(present, board),
        duel=_shown(present, duel) if duel else None,
        scene_halted=_scene_halted(present),
        at_table=_is_at_table(present),
        happened=happenings(present.campaign, history, duel) if duel else (),
        rolls=public_rolls(present),
        entry=shown_entry(present.campaign),
        picture=shown_picture(present.campaign),
    )


def _is_at_table(present: Present) -> bool:
    campaign = present.campaign
    if any(in_sight(campaign, who.id) for who in campaign.cast):
        return False
    is_chosen = bool(campaign.title.games) and "lace" not in campaign.title.games
    return is_chosen or any(in_sight(campaign, who.id) for who in campaign.everyone)


def _scene_halted(present: Present) -> bool:
    """One with nobody and nothing in sight doesn't count, or its halt would show that it exists."""
    for scene, _ in halted_scenes(present):
        if any(in_sight(present.campaign, who.id) for who in members(present).get(scene.id, ())):
            return True
        if any(is_public(present, timer) for timer in timers_by_scene(present).get(scene.id, ())):
            return True
    return False


def is_public(present: Present, timer: Timer) -> bool:
    return not timer.hidden and not gives_away(present.campaign, timer.name)


def public_timers(present: Present) -> tuple[PublicTimer, ...]:
    shown = []
    for timer in timers_in_order(present):
        if present.timer_until(timer) > -TIME_UP_SHOWN and is_public(present, timer):
            left = present.timer_left(timer)
            scene = present.timer_clock(timer).scene
            shown.append(PublicTimer(timer.name, left, bool(left and scene and present.halt_of(scene))))
    return tuple(shown)


def _board(present: Present) -> initiative.Board:
    """The board as it would be had the hidden left it: a turn of theirs is already with whoever comes next."""
    campaign = present.campaign
    whole = campaign.board
    seats = [seat for seat in whole.seats if seat.who == whole.turn or in_sight(campaign, seat.who)]
    board = replace(whole, seats=tuple(seats))
    if board.turn and board.place(board.turn) is not None and not in_sight(campaign, board.turn):
        board = shared_turns(present).left(board, board.turn)
    return board


def _initiative(present: Present, board: initiative.Board) -> PublicInitiative:
    seats = {seat.who: _seat(present, board, place) for place, seat in enumerate(board.seats)}
    order = tuple(seat.name for seat in seats.values())
    acting = shared_turns(present).acting(board)
    if not any(present.can_act(seat.who) for seat in board.seats):
        acting = []  # Rounds that went on would say that someone is still up.
    turns = tuple(_turns(present, board, seats, set(acting)))
    if not acting:
        return PublicInitiative(order, None, None, tuple(seats.values()), turns)
    return PublicInitiative(order, seats[acting[0]].name, board.round, tuple(seats.values()), turns)


def _seat(present: Present, board: initiative.Board, place: int) -> PublicSeat:
    campaign = present.campaign
    person = campaign.people[board.seats[place].who]
    notes = []
    wounds = ""
    if not present.can_act(person.id):
        notes.append(status_words(_status(present.status(person.id))))
    elif person.id not in campaign.characters:
        wounds = game_of(person).wounds_in_brief(present, person)
    notes += [name for name, _ in board.conditions(place) if not gives_away(campaign, name)]
    return PublicSeat(public_name(person.name), tuple(notes), wounds)


def _turns(
    present: Present, board: initiative.Board, seats: dict[str, PublicSeat], acting: set[str]
) -> Iterator[PublicTurn]:
    for group in shared_turns(present).groups(board):
        people: list[Anyone] = [replace(present.campaign.people[seat.who], name=seats[seat.who].name) for seat in group]
        noted = [(who, list(filter(None, (seats[who.id].wounds, *seats[who.id].notes)))) for who in people]
        yield PublicTurn(turn_title(present, people), shared_notes(noted), any(who.id in acting for who in people))


def _status(word: str) -> str:
    """Nobody is shown as dead before the referee has ruled."""
    return "dying" if word == "death-due" else word


def _duel_of_the_turn(present: Present, history: History, board: initiative.Board) -> AnyDuel | None:
    """`next` brings a fighter's duel up with their turn, so one that is shown their turn early gets their duel too."""
    if not board.turn or board.turn == present.campaign.board.turn or not foes(present, board.turn):
        return None
    if _referee_has_picked(present, history):
        return None
    theirs = duel_of(present, board.turn)
    if theirs and _is_open_to_view(present, theirs):
        return theirs
    return None


def _referee_has_picked(present: Present, history: History) -> bool:
    """A duel that the players may see, since the turn last moved."""
    picks = history.touching("duel")
    moves = history.touching("initiative")
    if not (picks and moves and picks[-1].serial > moves[-1].serial):
        return False
    current = _in_focus(present, present.campaign.focus)
    return current is not None and _is_open_to_view(present, current)


def _current_duel(present: Present, history: History) -> AnyDuel | None:
    """While that is with someone hidden, the screen keeps the one that it had."""
    duel = _in_focus(present, present.campaign.focus)
    if not duel or _is_open_to_view(present, duel):
        return duel
    for line in islice(reversed(history.touching("duel")), LOOK_BACK):
        for change in line.changes():
            if isinstance(change.before, Focus):
                earlier = _in_focus(present, change.before)
                if earlier and _is_open_to_view(present, earlier):
                    return earlier
    return None


def _in_focus(present: Present, focus: Focus) -> AnyDuel | None:
    if stored := present.campaign.tables["duels"].get(focus.tabletop or ""):
        return at_table(present.campaign, stored)
    return rapier.duel_of(present, focus.fighter)


def _is_open_to_view(present: Present, duel: AnyDuel) -> bool:
    return all(any(in_sight(present.campaign, who) for who in side) for side in sides(duel))


def _shown(present: Present, duel: AnyDuel) -> PublicDuel:
    campaign = present.campaign
    game = game_of_duel(duel)
    seen = [[who for who in side if in_sight(campaign, who)] for side in sides(duel)]
    fighters = tuple(tuple(_fighter(present, duel, who) for who in side) for side in seen)
    over, winning_side = game.duels.public_result(duel, {*seen[0], *seen[1]})
    winner = None if winning_side is None else fighters[winning_side][0].name
    terms = game.duels.public_terms(duel, partial(gives_away, campaign))
    next_round = game.duels.next_round(duel)
    return PublicDuel(game.word, fighters, terms, over, winner, next_round, game.duels.lead(duel), _dice(present, duel))


def _dice(present: Present, duel: AnyDuel) -> tuple[str, ...]:
    """None while anyone in it is hidden: with the margin, they would give away what that fighter adds."""
    if isinstance(duel, rapier.DuelView):
        return ()
    if all(in_sight(present.campaign, who) for side in sides(duel) for who in side):
        return tuple(duel.duel.dice)
    return ()


def _fighter(present: Present, duel: AnyDuel, who: str) -> PublicFighter:
    status, harm = game_of_duel(duel).duels.public_standing(present, duel, who)
    return PublicFighter(public_name(present.campaign.name_of(who)), _status(status), harm)


def duel_heading(duel: PublicDuel, board: PublicInitiative) -> str:
    """The players are given one round's number: the board's, if it has one."""
    if not duel.over:
        heading = f"Duel, round {duel.round}" if duel.round and not board.round else "Duel"
        return ", ".join(filter(None, (heading, duel.terms)))
    if not duel.winner:
        return "The duel is over"
    if any(len(side) > 1 and side[0].name == duel.winner for side in duel.sides):
        return f"{duel.winner}'s side wins"
    return f"{duel.winner} wins"


def lead_words(duel: PublicDuel, side: int) -> str:
    """For the side that is ahead."""
    lead = duel.lead if side == 0 else -duel.lead
    if duel.over or lead <= 0:
        return ""
    return game_called(duel.game).duels.lead_words(lead)


def time_left(timer: PublicTimer) -> str:
    if timer.scene_halted:
        return f"■ {countdown(timer.left)}"
    if timer.left:
        return countdown(timer.left)
    return "TIME"


def public_text(shown: Public) -> str:
    state = "Play is HALTED." if shown.halted else "Play is running."
    if shown.scene_halted:
        state += " A scene is HALTED."
    lines = [state, *(f"{timer.name}: {time_left(timer)}" for timer in shown.timers)]
    board = shown.initiative
    if board.order:
        line = f"Initiative: {', '.join(board.order)}."
        if board.turn:
            line += f" Round {board.round}: {board.turn}'s turn."
        lines.append(line)
    if shown.duel:
        teams = (listed([f"{each.name} ({each.state})" for each in side]) for side in shown.duel.sides)
        lines.append(f"{duel_heading(shown.duel, board)}: {' vs '.join(teams)}.")
    if shown.happened:
        lines.append(f"Just now: {'; '.join(shown.happened)}.")
    lines += [f"{roll.title}: {roll.dice}, {roll.result}." for roll in shown.rolls]
    if shown.entry:
        lines.append(f"Showing the entry {shown.entry.name}.")
    if shown.picture:
        lines.append("Showing a picture.")
    return "\n".join(lines)
