"""Names and places as a referee's phone shows them: without any part that is marked for the GM alone."""

import hashlib

from gm_companion.campaign.derived import derived
from gm_companion.campaign.records import Character
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.secrecy import WITHHELD, gives_away
from gm_companion.world.secrets import public_name


def veiled(campaign: Campaign, text: str) -> str:
    """For a sentence that may name anybody, or any place or scene, or a Tie to something secret."""
    for whole, shown in _marked(campaign):
        text = text.replace(whole, shown)
    return public_name(text)  # Whatever is still marked, such as an affliction's name, ends it.


@derived("characters", "scenes", "world")
def _marked(campaign: Campaign) -> list[tuple[str, str]]:
    """Each such name and what is shown of it, longest first."""
    names = {scene.name for scene in campaign.scenes.values()}
    for person in campaign.people.values():
        names |= {person.name, person.place}
    marked = {name: shown(name) for name in names if public_name(name) != name}
    ties = {tie.name for who in campaign.cast for tie in who.sheet.ties}
    secret_ties = [tie for tie in ties if gives_away(campaign, tie) and not any(tie in name for name in names)]
    marked |= dict.fromkeys(secret_ties, WITHHELD)
    return sorted(marked.items(), key=lambda each: len(each[0]), reverse=True)


def handle(character_id: str) -> str:
    """What a phone knows someone by. Their id is made from their first name in full, secret part and all."""
    return hashlib.sha256(character_id.encode()).hexdigest()[:12]


@derived("characters")
def by_handle(campaign: Campaign) -> dict[str, Character]:
    return {handle(who.id): who for who in campaign.characters.values()}


def shown(name: str) -> str:
    if not name:
        return ""
    return public_name(name) or WITHHELD
