"""Who takes a turn together: the fighters of a duel, and a band of numbered NPCs who have one score."""

import re
from collections.abc import Hashable, Sequence
from functools import cache

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone
from gm_companion.features.duels.overview import AnyDuel, duel_id, duel_of, sides
from gm_companion.games.registry import game_of, game_of_duel
from gm_companion.language.call import Call
from gm_companion.rules.initiative import Seat
from gm_companion.rules.shared_turns import SharedTurns
from gm_companion.world.secrets import public_name

_NUMBERED = re.compile("(.+) [0-9]+")


def band_name(person: Anyone) -> str:
    """`Thug`, for the NPC Thug 2. Empty for anyone who is one of a kind."""
    numbered = _NUMBERED.fullmatch(public_name(person.name))
    if numbered and game_of(person).is_npc(person) and not person.provisional:
        return numbered[1]
    return ""


def bands(people: Sequence[Anyone]) -> list[list[Anyone]]:
    """Each band together, and everyone else alone, in the order that they first come."""
    found: dict[tuple[str, str], list[Anyone]] = {}
    for person in people:
        name = band_name(person)
        key = (game_of(person).word, name) if name else ("", person.id)
        found.setdefault(key, []).append(person)
    return list(found.values())


def band_title(band: Sequence[Anyone]) -> str:
    if len(band) == 1:
        return band[0].name
    return f"{band_name(band[0])} ×{len(band)}"


def shared_turns(present: Present) -> SharedTurns:
    """The hidden never share with those in sight, whose turns would jump about on the player screen."""
    people = present.campaign.people

    @cache
    def group_of(seat: Seat) -> Hashable:
        person = people.get(seat.who)
        if not person:
            return seat.who
        if duel := _duel_to_share(present, person):
            return duel_id(duel), _is_hidden(person)
        if name := band_name(person):
            return game_of(person).word, name, seat.score, _is_hidden(person)
        return seat.who

    return SharedTurns(cache(present.can_act), group_of)


def _is_hidden(person: Anyone) -> bool:
    return person.hidden or not public_name(person.name)


def _duel_to_share(present: Present, person: Anyone) -> AnyDuel | None:
    duel = running_duel(present, person.id)
    if not duel or _is_hidden(person):
        return duel
    people = present.campaign.people
    if any(all(_is_hidden(people[who]) for who in side if who in people) for side in sides(duel)):
        return None
    return duel


def running_duel(present: Present, who: str) -> AnyDuel | None:
    duel = duel_of(present, who)
    if duel and not duel.over and game_of_duel(duel).duels.holds(duel, who):
        return duel
    return None


def keep_the_turn_shared(call: Call) -> None:
    """After a move that may have begun or ended a duel.

    Those who shared the present turn have had it, and get no other, unless they have left it for a duel of their own.
    """
    board = call.campaign.board
    if not board.seats or board != call.before.campaign.board:
        return
    had = shared_turns(call.before).acting(board)
    if len(had) < 2:
        return
    holder, *others = had
    if board.turn is None and not running_duel(call.before, holder):  # A band is pairing off before play begins.
        return
    staying = tuple(who for who in others if not _is_in_another_duel(call.present, who, holder))
    acting = shared_turns(call.present).acting(board)
    if len(staying) < len(others) or not set(had) <= set(acting):
        call.put(replace(board, turn=holder, passed=board.gone_past, sharing=staying))


def _is_in_another_duel(present: Present, who: str, holder: str) -> bool:
    duel = running_duel(present, who)
    return duel is not None and not any(holder in side for side in sides(duel))
