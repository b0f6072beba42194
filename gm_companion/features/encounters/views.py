"""The encounters that are prepared, whom each holds, and whom it would be fought against."""

import re
from collections.abc import Iterable
from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.catalogue import templates_of
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.campaign.tables.encounters import Encounter, Foes
from gm_companion.games.game import Game
from gm_companion.games.registry import GAMES, TABLETOP_GAMES
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


def encounters_of(campaign: Campaign) -> list[Encounter]:
    return sorted(campaign.tables["encounters"].values(), key=lambda encounter: plain(encounter.name))


def encounter_called(campaign: Campaign, name: str) -> Encounter | None:
    return next((each for each in encounters_of(campaign) if plain(each.name) == plain(name)), None)


def template_called(campaign: Campaign, name: str) -> Template | None:
    return next((each for each in templates_of(campaign) if plain(each.name) == plain(name)), None)


def line_up(campaign: Campaign, encounter: Encounter) -> list[tuple[Template, int]]:
    """Each template, and how many of it. Refused if a hand edit or a merge has taken one away."""
    found = []
    for foes in encounter.foes:
        template = template_called(campaign, foes.template)
        if not template:
            advice = "Keep someone as that template again, or take it out of the encounter."
            raise Refusal(f"{encounter.name} needs the template {foes.template}, which has gone. {advice}")
        found.append((template, foes.count))
    return found


def games_in(campaign: Campaign, encounter: Encounter) -> list[Game[Any]]:
    templates = filter(None, (template_called(campaign, foes.template) for foes in encounter.foes))
    sheets = {type(template.npc) for template in templates}
    return [game for game in GAMES if game.sheet in sheets]


def could_face(present: Present, encounter: Encounter) -> list[Anyone]:
    """Those of its tabletop games who are able to fight."""
    games = [game for game in games_in(present.campaign, encounter) if game in TABLETOP_GAMES]
    return [who for game in games for who in present.campaign.playing(game.sheet) if present.can_act(who.id)]


def usual_party(present: Present, encounter: Encounter) -> list[Anyone]:
    """Those who have a player. If nobody in the campaign has, all who aren't hidden, numbered or a template's model."""
    campaign = present.campaign
    able = could_face(present, encounter)
    games = games_in(campaign, encounter)
    if any(who.player for game in games for who in campaign.playing(game.sheet)):
        return [who for who in able if who.player]
    named = [who for who in able if not re.search(" [0-9]+$", who.name)]
    return [who for who in named if not who.hidden and not template_called(campaign, who.name)]


def foes_words(foes: Iterable[Foes]) -> str:
    """`Thug ×3, Captain`."""
    return ", ".join(each.template if each.count == 1 else f"{each.template} ×{each.count}" for each in foes)


def encounter_data(encounter: Encounter) -> dict[str, Any]:
    return {"name": encounter.name, "foes": {foes.template: foes.count for foes in encounter.foes}}
