"""The duels of all three games, side by side."""

from itertools import chain
from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.tabletop_duels import table_by_id, tables
from gm_companion.campaign.records import Focus, entered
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
    return duel_in_focus(present, present.campaign.focus)


def duel_in_focus(present: Present, focus: Focus) -> AnyDuel | None:
    return table_by_id(present.campaign, focus.tabletop) or rapier.duel_of(present, focus.fighter)


def duel_of(present: Present, who: str) -> AnyDuel | None:
    """The one that they are in, or else were in last."""
    person = present.campaign.people.get(who)
    if not person:
        return None
    return game_of(person).duels.latest(present, who)


def duel_id(duel: AnyDuel) -> str:
    return game_of_duel(duel).duels.id_of(duel)


def sides(duel: AnyDuel) -> Sides:
    return game_of_duel(duel).duels.sides(duel)


def _names(present: Present, side: tuple[str, ...]) -> str:
    return listed([present.campaign.name_of(who) for who in side], most=2)


def duel_title(present: Present, duel: AnyDuel) -> str:
    return " vs ".join(_names(present, side) for side in sides(duel))


def ending(present: Present, duel: AnyDuel) -> str:
    if not duel.winner:
        return "The duel is over, with no winner"
    name = present.campaign.name_of(duel.winner)
    if any(duel.winner in side and len(side) > 1 for side in sides(duel)):
        return f"The duel is over: {name} and the others win"
    return f"The duel is over: {name} wins"


def duel_words(present: Present, duel: AnyDuel) -> str:
    if duel.over:
        return ending(present, duel)
    return game_of_duel(duel).duels.state_words(present, duel)


def terms(duel: AnyDuel) -> str:
    return game_of_duel(duel).duels.terms(duel)


def state_words(present: Present, duel: AnyDuel) -> str:
    """Short enough for a heading."""
    if duel.over and duel.winner:
        return f"★ {present.campaign.name_of(duel.winner)} wins"
    if duel.over:
        return "Over, with no winner"
    duels = game_of_duel(duel).duels
    next_round = duels.next_round(duel)
    terms = duels.brief_terms(duel)
    if not next_round:
        return terms.capitalize() or "Under way"
    return ", ".join(filter(None, (f"Round {next_round}", terms)))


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
    """The duels that can be turned to: those under way, then finished ones that are still somebody's latest."""
    duels = [*rapier.running_duels(present), *tables(present.campaign)]
    if current := current_duel(present):
        duels.append(current)
    by_id = {duel_id(duel): duel for duel in duels}
    rows = []
    for duel in sorted(by_id.values(), key=lambda duel: (duel.over, entered(duel_id(duel)))):
        title = duel_title(present, duel)
        if duel.over:
            title += " (over)"
        if fighter := _way_back(present, duel):
            rows.append(Listing(duel_id(duel), title, fighter))
    return rows


def _way_back(present: Present, duel: AnyDuel) -> str | None:
    """One of its fighters whose latest duel it is."""
    for who in chain(*sides(duel)):
        person = present.campaign.people.get(who)
        latest = duel_of(present, who) or duel
        if person and not person.removed and duel_id(latest) == duel_id(duel):
            return who
    return None


def foes(present: Present, who: str) -> str:
    """Whom they are fighting now, if anyone."""
    duel = duel_of(present, who)
    if not duel or duel.over or not game_of_duel(duel).duels.holds(duel, who):
        return ""
    first, second = sides(duel)
    other_side = second if who in first else first
    return _names(present, other_side)
