"""What has just happened in a duel, for the players. It is worked out from records, never taken from a log's words."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from gm_companion.campaign.history import History
from gm_companion.campaign.records import Change, Person, TabletopDuel, order
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.secrecy import in_sight
from gm_companion.features.duels.overview import AnyDuel, sides
from gm_companion.games.lace.rapier import DuelView
from gm_companion.rules.lace import facts
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.world.secrets import public_name

MOST_SHOWN = 3
LOOK_BACK = 60  # Entries about any tabletop duel.
_TOUCHED = {"parried": "parries", "dodged": "dodges", "landed": "is touched"}


def happenings(campaign: Campaign, history: History, duel: AnyDuel) -> tuple[str, ...]:
    """Newest first."""
    if isinstance(duel, DuelView):
        return tuple(islice(_touches(campaign, duel), MOST_SHOWN))
    fighters = set(chain(*sides(duel)))
    moves = _moves(history, duel.duel.id)
    said = (words for changes in moves for words in _move_words(campaign, duel.duel.id, fighters, changes))
    return tuple(islice(said, MOST_SHOWN))


def _touches(campaign: Campaign, duel: DuelView) -> Iterator[str]:
    start = campaign.facts.get(duel.id)
    if not start:  # It is so old that it has been sealed.
        return
    theirs = {fact for who in duel.fighters for fact in campaign.facts_of.get(who, ()) if isinstance(fact, facts.Touch)}
    for touch in sorted(theirs, key=order, reverse=True):
        counts = touch.id not in campaign.conditions.void(touch.who)
        if counts and order(touch) > order(start) and touch.who in duel.fighters:
            yield f"{_name(campaign, touch.who)} {_TOUCHED[touch.result]}"


def _moves(history: History, duel_id: str) -> Iterator[list[Change]]:
    """The changes of each entry that still stands and may be about this duel."""
    for line in islice(reversed(history.touching("duels")), LOOK_BACK):
        stands = line.kind == "entry" and line.entry not in history.undone
        if stands and f'["duels","{duel_id}"'.encode() in bytes(line.records):
            yield line.changes()


def _move_words(campaign: Campaign, duel_id: str, fighters: set[str], changes: Sequence[Change]) -> Iterator[str]:
    for _, who, before, after in changes:
        if isinstance(before, Person) and isinstance(after, Person) and who in fighters and in_sight(campaign, who):
            yield from _harm_words(_name(campaign, who), before, after)
    for _, record_id, before, after in changes:
        is_a_move = record_id == duel_id and isinstance(before, TabletopDuel) and isinstance(after, TabletopDuel)
        if is_a_move:
            yield from _round_words(campaign, before, after)


def _harm_words(name: str, before: Any, after: Any) -> Iterator[str]:
    if after.sheet.out and not before.sheet.out:
        yield f"{name} is out of the fight"
    elif len(after.sheet.wounds) > len(before.sheet.wounds):
        yield _wound_words(name, after.sheet.wounds[-1])
    elif len(after.sheet.wounds) < len(before.sheet.wounds):
        yield f"{name} is rid of a wound"


def _wound_words(name: str, wound: object) -> str:
    if isinstance(wound, stunts.Wound) and wound.social:
        return f"{name} is {wound}"
    return f"{name} takes a hit"


def _round_words(campaign: Campaign, before: Any, after: Any) -> Iterator[str]:
    if after.rounds <= before.rounds:
        return
    if not after.margin:
        yield "The roll is a tie"
        return
    side = after.fighters[0 if after.margin > 0 else 1]
    winners = [_name(campaign, who) for who in side if in_sight(campaign, who)]
    if len(winners) > 1:
        yield f"{winners[0]}'s side wins the roll by {abs(after.margin)}"
    elif winners:
        yield f"{winners[0]} wins the roll by {abs(after.margin)}"


def _name(campaign: Campaign, who: str) -> str:
    return public_name(campaign.name_of(who))
