"""NPCs, the nameless extras among them, and the crew who play them."""

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone, Character, plays
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.crew import CrewMember
from gm_companion.rules.lace.facts import Respawn
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import plain


def is_npc(person: Anyone) -> bool:
    """Unless the GM has said, someone with a player is a player's character, however their numbers were given."""
    if not plays(person, Sheet):
        return False
    if person.sheet.npc is None and person.player and not person.extra:
        return False
    return person.sheet.is_npc


def is_extra(campaign: Campaign, person: Anyone) -> bool:
    """A nameless NPC, whose fall rings no alarm and needs no ruling. An unknown casualty may be anyone, so never is."""
    return person.extra and not person.provisional and is_npc(person) and campaign.rules.extras == "quiet"


def is_fallen_extra(present: Present, person: Anyone) -> bool:
    return is_extra(present.campaign, person) and present.condition(person.id).is_dying_or_due


def is_on_the_crew(campaign: Campaign, name: str) -> bool:
    return bool(listed_as(campaign, name))


def listed_as(campaign: Campaign, name: str) -> list[CrewMember]:
    """By name, since one who was written into the file by hand may have any id."""
    return [member for member in campaign.tables["crew"].values() if plain(member.name) == plain(name)]


def crew_names(campaign: Campaign) -> list[str]:
    """Those on the crew list, and anyone else who plays an NPC, by name."""
    names = {plain(who.player): who.player for who in campaign.cast if who.player and is_npc(who)}
    names |= {plain(member.name): member.name for member in campaign.tables["crew"].values()}
    return [names[key] for key in sorted(names)]


def parts_in_play(present: Present) -> dict[str, list[Character]]:
    """By name, for all of the crew: their NPCs that are neither dead nor fallen extras. With none they are free."""
    parts: dict[str, list[Character]] = {}
    for who in present.campaign.cast:
        if not who.player or not is_npc(who):
            continue
        if not present.condition(who.id).dead and not is_fallen_extra(present, who):
            parts.setdefault(plain(who.player), []).append(who)
    return {name: parts.get(plain(name), []) for name in crew_names(present.campaign)}


def same_life(campaign: Campaign, who: str, one: int, other: int) -> bool:
    """They didn't respawn between these two instants."""
    earlier, later = sorted((one, other))
    theirs = campaign.facts_of.get(who, ())
    return not any(isinstance(fact, Respawn) and earlier < fact.at <= later for fact in theirs)
