"""Anyone in the campaign, whichever game they play."""

from typing import Any

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.outlook import outlook
from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone, game_of, plays
from gm_companion.games.blades.words import fighter_data, fighter_words
from gm_companion.games.lace.character import character_data, character_text
from gm_companion.games.stunts.words import stunter_data, stunter_words
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.stunts import sheet as stunts

_OWN = ("name", "number", "player", "place", "provisional", "hidden", "notes", "homeland", "faction")


def person_data(present: Present, person: Anyone) -> dict[str, Any]:
    data = {key: getattr(person, key) for key in _OWN}
    data["game"] = game_of(type(person.sheet)).word
    data["purse"] = purse_of(present.campaign, person)
    if plays(person, lace.Sheet):
        data |= character_data(present, person)
    elif plays(person, blades.Sheet):
        data |= fighter_data(present.campaign, person)
    elif plays(person, stunts.Sheet):
        data |= stunter_data(present.campaign, person)
    return data


def person_line(present: Present, person: Anyone) -> str:
    """How they stand, in a few words."""
    if plays(person, blades.Sheet):
        return fighter_words(present.campaign, person)
    return stunter_words(person) if plays(person, stunts.Sheet) else outlook(present, person.id)


def person_text(present: Present, person: Anyone) -> str:
    purse = f"\nPurse: {purse_words(held)}" if (held := purse_of(present.campaign, person)) else ""
    if plays(person, lace.Sheet):
        return character_text(present, person) + purse
    return f"{person.number} {person.name}: {person_line(present, person)}{purse}"


def kind_cell(person: Anyone) -> Cell:
    if person.provisional:
        return Cell("provisional", "warning")
    if plays(person, lace.Sheet):
        return Cell(person.sheet.race.title(), "muted")
    return Cell("Blades" if plays(person, blades.Sheet) else "Tarafore", "muted")
