"""Finding the duel that a command is about, and storing what a move did to it."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from gm_companion.campaign.queries.tabletop_duels import DuelInPlay, table_of, tables
from gm_companion.campaign.records import Anyone
from gm_companion.features.duels.looking import current, focus_on, focus_on_fighter
from gm_companion.features.duels.overview import duel_title, ending
from gm_companion.features.duels.turns import keep_the_turn_shared
from gm_companion.games.registry import GAMES, duels_like
from gm_companion.language.call import Call
from gm_companion.rules.refusal import Offer, Refusal

Kind = TypeVar("Kind", bound=DuelInPlay)


def at_hand(call: Call, kind: type[Kind], who: Anyone | None = None) -> Kind:
    """The duel of whoever is named, or else the current one."""
    duel = focus_on_fighter(call, who) if who else current(call)
    if not isinstance(duel, kind):
        game = next(game.short_title for game in GAMES if game.duels.kind is kind)
        raise Refusal(f"That is a move in {game}, which {duel_title(call.present, duel)} is not. Choose with: duel WHO")
    return duel


def played(call: Call, table: DuelInPlay, text: str) -> str:
    """Store the duel and its fighters as a move left them, with its line in the log."""
    people = call.campaign.people
    call.put(duels_like(table).logged(table, text))
    changed = {who: sheet for who, sheet in table.sheets.items() if sheet != people[who].sheet}
    call.put(*(replace(people[who], sheet=sheet) for who, sheet in changed.items()))
    keep_the_turn_shared(call)
    if table.over and not table.duel.closed:
        return f"{text} {ending(call.present, table)}."
    return text


def make_free(call: Call, person: Anyone) -> None:
    """Refuse unless they are free to fight. A duel of theirs that is over is closed for them."""
    last = table_of(call.campaign, person.id)
    if last and last.duel.holds(person.id):
        if not last.over:
            raise Refusal(f"{person.name} is in a duel already: end it first, or withdraw them from it.")
        close(call, last, None)
    if not call.present.can_act(person.id):
        heal = Offer(f"Heal {person.name}", f"mend {person.number}")
        raise Refusal(f"{person.name} is {call.present.status(person.id)}, and can't fight until healed.", heal)


def forget_old_duels(call: Call) -> None:
    """A closed duel is kept while it is somebody's latest. The Chronicle keeps the rest."""
    for table in tables(call.campaign):
        if table.duel.closed and not any(_is_their_latest(call, table, who) for who in table.sheets):
            call.drop(table.duel)


def _is_their_latest(call: Call, table: DuelInPlay, who: str) -> bool:
    if call.campaign.people[who].removed:
        return False
    latest = table_of(call.campaign, who)
    return latest is not None and latest.duel.id == table.duel.id


def close(call: Call, table: DuelInPlay, winner: str | None) -> None:
    table = duels_like(table).closed(table, winner)
    played(call, table, f"{ending(call.present, table)}.")


def leave(call: Call, table: DuelInPlay, who: str) -> None:
    """They are gone for good. If they were still in this duel, it goes on without them or else closes."""
    if not table.duel.holds(who):
        return
    duels = duels_like(table)
    if withdrawal := duels.withdrawal(table, who):
        played(call, *withdrawal)
    else:
        close(call, table, duels.winner_without(table, who))


def change_sheet(call: Call, person: Anyone, sheet: Any, text: str, lost_wounds: Iterable[int] = ()) -> str:
    """Something that can happen in or out of a duel. If they are in one, its log says so.

    `lost_wounds` are the indexes of those that it heals.
    """
    table: Any = table_of(call.campaign, person.id)
    if not table or not table.duel.holds(person.id):
        call.put(replace(person, sheet=sheet))
        return text
    for index in lost_wounds:
        table = duels_like(table).after_healing(table, person.id, index)
    focus_on(call, table)
    return played(call, table._replace(sheets={**table.sheets, person.id: sheet}), text)
