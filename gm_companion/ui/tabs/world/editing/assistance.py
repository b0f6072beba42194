"""What the editor needs to know of the world: names to link to, and how a draft will read."""

import re

from gm_companion.campaign.queries.pictures import illustrations
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.choosing import handle
from gm_companion.features.reference.finder import Result, finder
from gm_companion.ui.tabs.world.editing.draft import Fields
from gm_companion.ui.tabs.world.markup import link
from gm_companion.ui.widgets.choice_list import Choice
from gm_companion.world.entry import CAST, CROSS_LINK
from gm_companion.world.names import linkable
from gm_companion.world.rich_text import prose


def link_choices(reader: Reader, begun: str) -> list[Choice]:
    """Each choice's key is what to write between the brackets."""
    choices = []
    for result in finder(secrets_hidden=False).names(reader.campaign, begun):
        written = linkable(result.name)
        target = _link_target(reader, result)
        if target != result.name:
            written = f"{target}|{written}"
        choices.append(Choice(written, result.name, result.label))
    return choices


def _link_target(reader: Reader, result: Result) -> str:
    """Its name, unless that leads to a namesake."""
    entry = reader.world.entries.get(result.key)
    if entry and result.group != "cast":
        return handle(reader.world, entry)
    by_id = CAST + result.key
    if reader.named(linkable(result.name)).id == by_id:
        return result.name
    return by_id


def preview_markup(reader: Reader, fields: Fields) -> str:
    def by_id(found: re.Match[str]) -> str:
        name = reader.linked_name(found[1].strip())
        return f"[[{reader.named(name).id}|{found[2] or name}]]"

    pictures = illustrations(reader.campaign)
    parts = [prose(CROSS_LINK.sub(by_id, text), link, pictures) for text in (fields.text, fields.annotation)]
    return "".join(parts) or "Nothing is written yet."
