"""The columns that a roster may have, and what people call them."""

import re
from functools import cache, lru_cache
from typing import Any

from gm_companion.games.game import Game
from gm_companion.games.keys import Field
from gm_companion.games.registry import GAMES
from gm_companion.language.kinds.sheet_keys import keys_for
from gm_companion.rules.text import plain, squash

IGNORE = "ignore"
WORKED_OUT = "worked-out"
SAFETY = "safety"  # Any number of columns may hold it. It goes to the player's note, and not to the sheet.
CREW = "crew"  # A file with such a column lists the crew, and no characters.
SURNAMES = {"surname": "name", "player-surname": "player"}  # Each is joined to the end of another field.
# Any game's roster may have such columns of its own. They are read only for those who play Fudging Blades.
ONLY_IF_THEIRS = ("brawling", "gifts", "faults")


FIELDS = {
    field.key: field
    for field in (
        Field(
            "number",
            "Number",
            "no, nr, num, n°, numéro, nummer, id, character number, character no, char no, character id, badge",
        ),
        Field(
            "name",
            "Name",
            "character, character name, char name, char, pc, pc name, npc name, ic name, nom, personnage,"
            " nombre, charakter",
        ),
        Field("surname", "Surname"),
        Field("player", "Player", "player name, player's name, played by, real name, ooc name, joueur, spieler"),
        Field("player-surname", "Player's Surname"),
        Field("game", "Game", "system, ruleset"),
        *(field for game in GAMES for field in game.roster_fields),
        Field("purse", "Purse", "money, wealth, cash"),
        Field("homeland", "Homeland", "nationality"),
        Field("faction", "Faction"),
        Field("side", "Side"),
        Field("available", "Available"),
        Field("place", "Place"),
        Field("hidden", "Hidden", "secret"),
        Field("provisional", "Provisional"),
        Field("extra", "Nameless Extra"),
        Field(CREW, "Crew Member", "crew name"),
        Field("notes", "Notes", "note, gm notes, gm's notes, ref notes"),
        Field(SAFETY, "Safety note"),
        Field(WORKED_OUT, "Worked Out"),  # Exported for the reader's sake, and never read back.
    )
}
_BY_HEADING = {
    squash(heading): field.key
    for field in FIELDS.values()
    for heading in (field.key, field.title, *field.also.split(", "))
    if heading and heading != "extra"  # By itself that is as likely to head "anything else?".
}
ASIDE = re.compile(r"[(\[（［]([^()\[\]（）［］]*)[)\]）］]")
# "HP (current)" is not the maximum, nor "Name (player)" the character's.
_HARMLESS = re.compile(r"|[0-9 -]*(to [0-9]+)?|optional|required|max(imum)?|if any|y(es)?/no?|ic|character")


@cache
def fields_of(game: Game[Any]) -> list[str]:
    """Those that its characters have, in the order of an export."""
    theirs = {"game", "purse", *keys_for(game.sheet), *(field.key for field in game.roster_fields)}
    return [key for key in FIELDS if key in theirs]


@lru_cache(maxsize=4096)
def field_called(heading: str) -> str | None:
    """The field of which this is a title or a short form. For a form's questions see `field_meant`."""
    if len(heading) > 80:
        return None
    heading = re.sub(r"#|№|\bnº", " no ", heading, flags=re.I)
    if key := _BY_HEADING.get(squash(heading)):
        return key
    key = _BY_HEADING.get(squash(ASIDE.sub("", heading)))
    if key == "purse" or _HARMLESS.fullmatch(aside(heading)):
        return key
    return None


def aside(heading: str) -> str:
    """What is in its brackets."""
    return plain(" ".join(ASIDE.findall(heading)))
