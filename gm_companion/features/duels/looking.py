"""The current duel: the one that somebody is looking at, and that a move with no name in it is played in.

Turning to a duel changes the `Focus` record. That is never an entry by itself, and undo never swaps it back.
"""

from collections.abc import Iterator, Sequence

from gm_companion.campaign.queries.tabletop_duels import table_by_id, tables
from gm_companion.campaign.records import Anyone, Change, Focus, TabletopDuel, entered
from gm_companion.features.duels.overview import AnyDuel, current_duel, duel_id, duel_in_focus, duel_of
from gm_companion.games.lace import rapier
from gm_companion.language.call import Call
from gm_companion.rules.lace import facts
from gm_companion.rules.refusal import Refusal

HOW_TO_START = "Start one with: duel A vs B"
_OF_A_RAPIER_DUEL = facts.Duel | facts.Touch | facts.Desperate | facts.End


def is_a_look(change: Change) -> bool:
    """It only turns to another duel."""
    return change.table == "duel"


def current(call: Call) -> AnyDuel:
    if duel := current_duel(call.present):
        return duel
    raise Refusal(f"There is no duel yet. {HOW_TO_START}")


def focus_on(call: Call, duel: AnyDuel, fighter: str | None = None) -> None:
    """Make it the current one. A rapier duel is known by `fighter`, or else by its first."""
    was = current_duel(call.present)
    if was and duel_id(was) == duel_id(duel):
        return
    if isinstance(duel, rapier.DuelView):
        call.put(Focus(fighter or _whose_latest(call, duel)))
    else:
        call.put(Focus(tabletop=duel.duel.id))


def _whose_latest(call: Call, duel: rapier.DuelView) -> str:
    """Once it is over, one of its fighters may have gone on to another."""
    first, second = duel.fighters
    latest = rapier.duel_of(call.present, first)
    return first if latest and latest.id == duel.id else second


def focus_on_fighter(call: Call, who: Anyone) -> AnyDuel:
    duel = duel_of(call.present, who.id)
    if not duel:
        raise Refusal(f"{who.name} is not in a duel. {HOW_TO_START}")
    focus_on(call, duel, who.id)
    return duel


def follow_history(call: Call, changes: Sequence[Change], undone: bool) -> None:
    """Turn to the duel that an entry was about, now that it has been undone or redone. `changes` are as it made them.

    If that duel is gone, or there was none, go to where the entry turned from or to. Failing that, stay, or take any.
    """
    looks = [change for change in changes if is_a_look(change)]
    played_in = list(_played_in(call, changes))
    if not (looks or played_in):
        return
    wanted = _the_current_first(call, [duel for duel in played_in if duel])
    for look in looks:
        focus = look.before if undone else look.after
        if isinstance(focus, Focus):
            wanted.append(duel_in_focus(call.present, focus))
    wanted.append(current_duel(call.present))
    duel = next(filter(None, wanted), None) or _likeliest(call)
    if duel:
        focus_on(call, duel)
    else:
        call.drop(call.campaign.focus)


def _played_in(call: Call, changes: Sequence[Change]) -> Iterator[AnyDuel | None]:
    """Each duel that an entry was played in, as it is now: None for one that is gone."""
    records = [change.after for change in changes if isinstance(change.after, TabletopDuel)]
    left_open = [record for record in records if not record.closed]  # A new duel closes its fighters' old ones.
    for record in left_open or records:
        yield table_by_id(call.campaign, record.id)
    for change in changes:
        fact = change.after or change.before
        if isinstance(fact, facts.Duel) and fact.id not in call.campaign.facts:
            yield None
        elif isinstance(fact, _OF_A_RAPIER_DUEL):
            yield rapier.duel_of(call.present, fact.who)


def _the_current_first(call: Call, duels: list[AnyDuel]) -> list[AnyDuel | None]:
    """An entry may be about several, as an event's end is."""
    shown = current_duel(call.present)
    if shown and duel_id(shown) in map(duel_id, duels):
        return [shown]
    return list(duels)


def _likeliest(call: Call) -> AnyDuel | None:
    """The latest that is under way, or else the latest of all."""
    rapier_duels = (rapier.duel_of(call.present, who.id) for who in call.campaign.cast)
    duels: list[AnyDuel] = [*tables(call.campaign), *filter(None, rapier_duels)]
    return max(duels, key=lambda duel: (not duel.over, entered(duel_id(duel))), default=None)
