"""The duels of all three games, side by side."""

from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.tabletop_duels import current_table, tables
from gm_companion.campaign.records import entered
from gm_companion.games.duels import AnyDuel as AnyDuel
from gm_companion.games.duels import Sides
from gm_companion.games.lace import rapier
from gm_companion.games.registry import game_of, game_of_duel
from gm_companion.rules.text import listed


class Listing(NamedTuple):
    id: str
    title: str
    fighter: str  # The id of one whose latest duel it is, which is how `duel WHO` gets back to it.


def current_duel(present: Present) -> AnyDuel | None:
    return current_table(present.campaign) or rapier.duel_of(present, present.campaign.focus.fighter)


def duel_of(present: Present, who: str) -> AnyDuel | None:
    """The one that they are in, or else were in last."""
    person = present.campaign.people.get(who)
    return game_of(person).duels.latest(present, who) if person else None


def duel_id(duel: AnyDuel) -> str:
    return game_of_duel(duel).duels.id_of(duel)


def sides(duel: AnyDuel) -> Sides:
    return game_of_duel(duel).duels.sides(duel)


def duel_title(present: Present, duel: AnyDuel) -> str:
    return " vs ".join(listed([present.campaign.name_of(who) for who in side], most=2) for side in sides(duel))


def ending(present: Present, duel: AnyDuel) -> str:
    if not duel.winner:
        return "The duel is over, with no winner"
    side = int(duel.winner not in sides(duel)[0])
    several = len(sides(duel)[side]) > 1
    return f"The duel is over: {present.campaign.name_of(duel.winner)}{' and the others win' if several else ' wins'}"


def duel_words(present: Present, duel: AnyDuel) -> str:
    if duel.over:
        return ending(present, duel)
    return game_of_duel(duel).duels.state_words(present, duel)


def terms(duel: AnyDuel) -> str:
    return game_of_duel(duel).duels.terms(duel)


def state_words(present: Present, duel: AnyDuel) -> str:
    """Short enough for a heading."""
    if duel.over:
        return f"★ {present.campaign.name_of(duel.winner)} wins" if duel.winner else "Over, with no winner"
    next_round = game_of_duel(duel).duels.next_round(duel)
    stage = f"Round {next_round}" if next_round else "Under way"
    return ", ".join(filter(None, (stage, terms(duel))))


def is_closed(duel: AnyDuel) -> bool:
    return game_of_duel(duel).duels.is_closed(duel)


def duel_data(present: Present, duel: AnyDuel) -> dict[str, Any]:
    name_of = present.campaign.name_of
    game = game_of_duel(duel)
    return {
        "game": game.word,
        "over": duel.over,
        "winner": name_of(duel.winner) if duel.winner else None,
        "sides": [[name_of(who) for who in side] for side in sides(duel)],
        **game.duels.data(present, duel),
    }


def listings(present: Present) -> list[Listing]:
    """Those under way, then finished ones that are still somebody's latest."""
    campaign, current = present.campaign, current_duel(present)
    found: list[AnyDuel] = [*rapier.running_duels(present), *tables(campaign), *filter(None, [current])]
    rows = []
    for duel in sorted({duel_id(d): d for d in found}.values(), key=lambda d: (d.over, entered(duel_id(d)))):
        fighters = (campaign.people[who] for side in sides(duel) for who in side if who in campaign.people)
        ways_back = (p for p in fighters if not p.removed and duel_id(duel_of(present, p.id) or duel) == duel_id(duel))
        if fighter := next(ways_back, None):
            rows.append(Listing(duel_id(duel), duel_title(present, duel) + " (over)" * duel.over, fighter.id))
    return rows


def foes(present: Present, who: str) -> str:
    """Whom they are fighting now, if anyone."""
    duel = duel_of(present, who)
    if not duel or duel.over or not game_of_duel(duel).duels.holds(duel, who):
        return ""
    return listed([present.campaign.name_of(foe) for foe in sides(duel)[who in sides(duel)[0]]], most=2)
