"""Anyone in the campaign, whichever game they play."""

from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.purses import purse_of, purse_words
from gm_companion.campaign.records import Anyone
from gm_companion.games.registry import game_of
from gm_companion.language.kinds.sheet_keys import EVERYONES_KEYS


def person_data(present: Present, person: Anyone) -> dict[str, Any]:
    data = {key: getattr(person, key) for key in EVERYONES_KEYS}
    game = game_of(person)
    data["game"] = game.word
    data["purse"] = purse_of(present.campaign, person)
    return data | game.data(present, person)


def person_line(present: Present, person: Anyone) -> str:
    """How they stand, in a few words."""
    return game_of(person).state_words(present, person)


def person_text(present: Present, person: Anyone) -> str:
    text = game_of(person).full_text(present, person)
    if person.side:
        text += f"\nSide: {person.side}"
    if not person.available:
        text += "\nUnavailable: the triage plan doesn't send them."
    if held := purse_of(present.campaign, person):
        text += f"\nPurse: {purse_words(held)}"
    return text
