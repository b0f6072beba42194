"""Tabletop duels, put together with their fighters."""

from typing import Any

from gm_companion.campaign.records import Anyone, TabletopDuel, entered
from gm_companion.campaign.state import Campaign
from gm_companion.rules.blades import duel as blades
from gm_companion.rules.blades.sheet import Sheet as BladesSheet
from gm_companion.rules.stunts.conflict import Conflict
from gm_companion.rules.stunts.sheet import Sheet as StuntsSheet

Table = blades.Fight | Conflict


def at_table(campaign: Campaign, duel: TabletopDuel) -> Table | None:
    """None if a hand edit has taken one of its fighters away."""
    game, whole = (BladesSheet, blades.Fight) if isinstance(duel, blades.Duel) else (StuntsSheet, Conflict)
    ids = [who for side in duel.fighters for who in side]
    people = {p.id: p for who in ids if (p := campaign.people.get(who)) and isinstance(p.sheet, game)}
    if len(people) < len(ids):
        return None
    parts: Any = duel, {who: p.sheet for who, p in people.items()}, {who: p.name for who, p in people.items()}
    table: Table = whole._make((*parts, campaign.rules))
    return table


def tables(campaign: Campaign) -> list[Table]:
    """Oldest first."""
    duels = sorted(campaign.tables["duels"].values(), key=lambda duel: entered(duel.id))
    return [table for duel in duels if (table := at_table(campaign, duel))]


def table_of(campaign: Campaign, who: str) -> Table | None:
    """The duel that they are in, or else were in last."""
    theirs = [duel for duel in campaign.tables["duels"].values() if any(who in side for side in duel.fighters)]
    latest = max(theirs, key=lambda duel: (duel.holds(who), entered(duel.since(who))), default=None)
    return at_table(campaign, latest) if latest else None


def current_table(campaign: Campaign) -> Table | None:
    duel = campaign.tables["duels"].get(campaign.focus.tabletop or "")
    return at_table(campaign, duel) if duel else None


def tabletop_status(campaign: Campaign, person: Anyone) -> blades.Status:
    sheet = person.sheet
    if not isinstance(sheet, BladesSheet):
        return "out" if isinstance(sheet, StuntsSheet) and sheet.out else "standing"
    fight = table_of(campaign, person.id)
    return blades.status(sheet, fight.duel.member(person.id) if isinstance(fight, blades.Fight) else None)
