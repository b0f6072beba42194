"""A cue's links to the world and the cast. They are kept as ids, so they follow a rename."""

import re
from collections.abc import Sequence

from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.canon.articles import Reader
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.world.article import Reference
from gm_companion.world.entry import BOOK, CAST, OWN

MOST_LINKS = 30


def references(campaign: Campaign, links: Sequence[str]) -> list[Reference]:
    """The world is loaded only for a cue that has links."""
    if not links:
        return []
    reader = Reader(campaign)
    return [reader.named(link) for link in links]


def link_names(campaign: Campaign, cue: Cue) -> list[str]:
    return [reference.name for reference in references(campaign, cue.links)]


def links_from(campaign: Campaign, text: str, had: Sequence[str] = ()) -> tuple[str, ...]:
    """From names, between semicolons or commas. One that it `had` keeps its meaning, even if it has a namesake."""
    if not text.strip():
        return ()
    reader = Reader(campaign)
    known = {plain(reader.named(link).name): link for link in had}
    names = _names_in(reader, text)
    if len(names) > MOST_LINKS:
        raise Refusal(f"A cue can have at most {MOST_LINKS} links, and this has {len(names)}.")
    return tuple(dict.fromkeys(known.get(plain(name)) or _link_to(reader, name) for name in names))


def _names_in(reader: Reader, text: str) -> list[str]:
    names: list[str] = []
    for part in re.split(r"[;\n]|\[\[|\]\]", text):
        if reader.named(part.strip()).missing:
            names += part.split(",")
        else:
            names.append(part)
    return [" ".join(name.split()) for name in names if name.strip()]


def _link_to(reader: Reader, name: str) -> str:
    found = reader.named(name)
    if found.missing:
        return name
    if found.id.startswith((OWN, CAST)):
        return found.id
    return BOOK + found.id
