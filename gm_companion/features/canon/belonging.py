"""How the cast belongs to the world: by homeland, faction and Tie, and by links in either direction."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.world.entry import CROSS_LINK
from gm_companion.world.names import by_shorter_key, cast_id, name_key, without_anchor

HOMELAND = "Homeland"
FACTION = "Faction"
TIE = "Tie"
ANTIPATHY = "Antipathy"
NOTES = "Notes"


class Bond(NamedTuple):
    """A name on a character's sheet that may be an entry's."""

    kind: str
    name: str  # As the sheet has it.
    who: Anyone


def bonds_of(who: Anyone) -> Iterator[Bond]:
    if who.homeland:
        yield Bond(HOMELAND, who.homeland, who)
    if who.faction:
        yield Bond(FACTION, who.faction, who)
    for tie in getattr(who.sheet, "ties", ()):
        kind = ANTIPATHY if tie.antipathy else TIE
        yield Bond(kind, tie.name, who)
    if "[[" in who.notes:
        yield from (Bond(NOTES, link[1].strip(), who) for link in CROSS_LINK.finditer(who.notes))


@derived("characters")
def bonds_by_name(campaign: Campaign) -> dict[str, list[Bond]]:
    bonds: dict[str, list[Bond]] = {}
    for who in campaign.everyone:
        for bond in bonds_of(who):
            bonds.setdefault(bond.name, []).append(bond)
    return bonds


@derived("characters")
def cast_by_id(campaign: Campaign) -> dict[str, Anyone]:
    """By the id that links use."""
    return {cast_id(who.id): who for who in campaign.everyone}


@derived("characters")
def cast_by_name(campaign: Campaign) -> dict[str, Anyone]:
    """By a name's key. An id is made from a first name, which so still leads to them after a rename by hand."""
    as_typed = by_shorter_key((who.name, who.id) for who in campaign.everyone)
    cast = {key: campaign.people[id_] for key, id_ in as_typed.items()}
    cast |= {name_key(who.id): who for who in campaign.everyone}
    return cast | {name_key(who.name): who for who in campaign.everyone}


def may_be_linked(campaign: Campaign, who: Anyone) -> bool:
    """A cheap look, which spares most renames the loading of the world."""
    if campaign.tables["world"]:
        return True
    key = name_key(who.name)
    for name in bonds_by_name(campaign):
        if ":" in name or key in (name_key(name), name_key(without_anchor(name))):
            return True
    return False
