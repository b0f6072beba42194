"""Tabletop duels, put together with their fighters."""

from itertools import chain

from gm_companion.campaign.records import Anyone, TabletopDuel, entered
from gm_companion.campaign.state import Campaign
from gm_companion.rules.blades import duel as blades
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.stunts.conflict import Conflict

DuelInPlay = blades.Fight | Conflict


def at_table(campaign: Campaign, duel: TabletopDuel) -> DuelInPlay | None:
    """The duel with its fighters' sheets and names. None if a hand edit has taken one of them away."""
    sheets = {}
    names = {}
    for who in chain(*duel.fighters):
        person = campaign.people.get(who)
        if not person:
            return None
        sheets[who] = person.sheet
        names[who] = person.name
    return duel.at_table(sheets, names, campaign.rules)


def tables(campaign: Campaign) -> list[DuelInPlay]:
    """Oldest first."""
    duels = sorted(campaign.tables["duels"].values(), key=lambda duel: entered(duel.id))
    found = (at_table(campaign, duel) for duel in duels)
    return [table for table in found if table]


def table_of(campaign: Campaign, who: str) -> DuelInPlay | None:
    """The duel that they are in, or else were in last."""
    theirs = [duel for duel in campaign.tables["duels"].values() if who in chain(*duel.fighters)]
    if not theirs:
        return None
    latest = max(theirs, key=lambda duel: (duel.holds(who), entered(duel.since(who))))
    return at_table(campaign, latest)


def table_by_id(campaign: Campaign, duel_id: str | None) -> DuelInPlay | None:
    duel = campaign.tables["duels"].get(duel_id or "")
    if not duel:
        return None
    return at_table(campaign, duel)


def tabletop_status(campaign: Campaign, person: Anyone) -> str:
    """Their latest duel may have left them prone or subdued. Otherwise the sheet says it all."""
    assert not isinstance(person.sheet, lace.Sheet)
    if table := table_of(campaign, person.id):
        return table.status(person.id)
    return "out" if person.sheet.out else "standing"
