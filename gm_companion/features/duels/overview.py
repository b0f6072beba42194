"""The duels of all three games, side by side."""

from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.tabletop_duels import Table, current_table, table_of, tables
from gm_companion.campaign.records import entered
from gm_companion.games.blades.words import fight_data
from gm_companion.games.lace import rapier
from gm_companion.games.stunts.words import conflict_data
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.stunts.conflict import Conflict
from gm_companion.rules.text import listed

AnyDuel = Table | rapier.DuelView


class Listing(NamedTuple):
    id: str
    title: str
    fighter: int  # The number of one whose latest duel it is, which is how `duel WHO` gets back to it.


def current_duel(present: Present) -> AnyDuel | None:
    return current_table(present.campaign) or rapier.duel_of(present, present.campaign.focus.fighter)


def duel_of(present: Present, who: str) -> AnyDuel | None:
    return rapier.duel_of(present, who) or table_of(present.campaign, who)


def duel_id(duel: AnyDuel) -> str:
    return duel.id if isinstance(duel, rapier.DuelView) else duel.duel.id


def sides(duel: AnyDuel) -> tuple[tuple[str, ...], ...]:
    return tuple((who,) for who in duel.fighters) if isinstance(duel, rapier.DuelView) else duel.duel.fighters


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
    if isinstance(duel, rapier.DuelView):
        return rapier.technique_words(present, duel)
    data = fight_data(duel) if isinstance(duel, Fight) else conflict_data(duel)
    return "; ".join(f"{duel.side_name(side)}: {data['itemised'][side]}" for side in (0, 1))


def terms(duel: AnyDuel) -> str:
    if isinstance(duel, Conflict):
        return f"{'socially, ' * duel.duel.social}on {duel.duel.contested}"
    return "to first blood" if isinstance(duel, rapier.DuelView) and duel.first_blood else ""


def state_words(present: Present, duel: AnyDuel) -> str:
    """Short enough for a heading."""
    if duel.over:
        return f"★ {present.campaign.name_of(duel.winner)} wins" if duel.winner else "Over, with no winner"
    stage = "Under way" if isinstance(duel, rapier.DuelView) else f"Round {duel.duel.rounds + 1}"
    return ", ".join(filter(None, (stage, terms(duel))))


def is_closed(duel: AnyDuel) -> bool:
    """A tabletop duel that is over stays open until it is ended, since the loser may still escape."""
    return duel.over if isinstance(duel, rapier.DuelView) else duel.duel.closed


def duel_data(present: Present, duel: AnyDuel) -> dict[str, Any]:
    name_of = present.campaign.name_of
    data = {
        "over": duel.over,
        "winner": name_of(duel.winner) if duel.winner else None,
        "sides": [[name_of(who) for who in side] for side in sides(duel)],
    }
    if isinstance(duel, rapier.DuelView):
        return {"game": "lace", **data, **rapier.rapier_data(present, duel)}
    own = (
        {"game": "blades", **fight_data(duel)} if isinstance(duel, Fight) else {"game": "stunts", **conflict_data(duel)}
    )
    return {**data, "round": duel.duel.rounds, **own}


def listings(present: Present) -> list[Listing]:
    """Those under way, then finished ones that are still somebody's latest."""
    campaign, current = present.campaign, current_duel(present)
    found: list[AnyDuel] = [*rapier.running_duels(present), *tables(campaign), *filter(None, [current])]
    rows = []
    for duel in sorted({duel_id(d): d for d in found}.values(), key=lambda d: (d.over, entered(duel_id(d)))):
        fighters = (campaign.people[who] for side in sides(duel) for who in side if who in campaign.people)
        ways_back = (p for p in fighters if not p.removed and duel_id(duel_of(present, p.id) or duel) == duel_id(duel))
        if fighter := next(ways_back, None):
            rows.append(Listing(duel_id(duel), duel_title(present, duel) + " (over)" * duel.over, fighter.number))
    return rows


def foes(present: Present, who: str) -> str:
    """Whom they are fighting now, if anyone."""
    duel = duel_of(present, who)
    if not duel or duel.over or not (isinstance(duel, rapier.DuelView) or duel.duel.holds(who)):
        return ""
    return listed([present.campaign.name_of(foe) for foe in sides(duel)[who in sides(duel)[0]]], most=2)
