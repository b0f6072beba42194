"""The columns that a roster may have, and what people call them."""

import re
from functools import lru_cache
from typing import NamedTuple

from gm_companion.campaign.records import GAMES, AnySheet
from gm_companion.language.sheet_keys import keys_for
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.stunts import sheet as stunts
from gm_companion.rules.text import plain, squash

IGNORE = "ignore"
WORKED_OUT = "worked-out"
SURNAMES = {"surname": "name", "player-surname": "player"}  # Each is joined to the end of another field.


class Field(NamedTuple):
    key: str  # As `add` has it, where it does.
    title: str
    also: str = ""  # Other headings, with commas between.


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
        Field("npc", "NPC", "is npc, short form"),
        Field("race", "Race", "species, rasse, character race"),
        Field("class", "Class", "social class, classe"),
        Field("strength", "Strength", "str"),
        Field("endurance", "Endurance", "end"),
        Field("dexterity", "Dexterity", "dex"),
        Field("reason", "Reason", "rea"),
        Field("intuition", "Intuition", "int"),
        Field("drive", "Drive", "dri, drv, max drive"),
        Field("charisma", "Charisma", "cha"),
        Field("magic", "Magical Aptitude", "mag, ma, magic aptitude"),
        Field("hp", "Max HP", "hit points, hitpoints, max hit points, maximum hp, hp max, hits"),
        Field("fatigue", "Max Fatigue", "fat, maximum fatigue"),
        Field("wound-level", "Wound Level", "wl"),
        Field("technique", "Technique", "tech"),
        Field("trades", "Trade-offs"),
        Field("skills", "Skills"),
        Field("abilities", "Abilities", "ability, abilities and spells"),
        Field("ties", "Ties", "tie, ties and antipathies, ties antipathies"),
        Field("antipathies", "Antipathies", "antipathy"),
        Field("xp", "XP", "exp, experience, experience points, unspent xp"),
        Field("overruled", "Overruled"),
        Field("skill", "Weapon Skill"),
        Field("acrobatics", "Acrobatics"),
        Field("luck", "Luck"),
        Field("missile", "Missile", "missile skill"),
        Field("brawling", "Brawling", "brawl, brawling skill"),
        Field("weapon", "Weapon", "weapons, main weapon"),
        Field("length", "Length", "weapon length"),
        Field("improvised", "Improvised"),
        Field("offhand", "Off-hand"),
        Field("offhand-skill", "Off-hand Skill"),
        Field("offhand-improvised", "Off-hand Improvised"),
        Field("armour", "Armour", "armor"),
        Field("helmet", "Helmet"),
        Field("trained", "Trained"),
        Field("fudge-points", "Fudge Points", "fp"),
        Field("traits", "Traits"),
        Field("gear", "Gear"),
        Field("mooks", "Mooks"),
        Field("purse", "Purse", "money, wealth, cash"),
        Field("homeland", "Homeland", "nationality"),
        Field("faction", "Faction"),
        Field("place", "Place"),
        Field("hidden", "Hidden", "secret"),
        Field("provisional", "Provisional"),
        Field("notes", "Notes", "note, gm notes, gm's notes, ref notes"),
        Field(WORKED_OUT, "Worked Out"),  # Exported for the reader's sake, and never read back.
    )
}
_OWN: dict[type[AnySheet], tuple[str, ...]] = {
    lace.Sheet: ("trades", "skills", "abilities", "ties", "antipathies", "overruled"),
    blades.Sheet: (),
    stunts.Sheet: ("traits",),
}
KEYS_OF = {
    game.sheet: [key for key in FIELDS if key in {*keys_for(game.sheet), *_OWN[game.sheet], "game", "purse"}]
    for game in GAMES
}
_BY_HEADING = {
    squash(word): field.key for field in FIELDS.values() for word in (*field[:2], *field.also.split(", ")) if word
}
ASIDE = re.compile(r"[(\[（［]([^()\[\]（）［］]*)[)\]）］]")
# "HP (current)" is not the maximum, nor "Name (player)" the character's.
_HARMLESS = re.compile(r"|[0-9 -]*(to [0-9]+)?|optional|required|max(imum)?|if any|y(es)?/no?|ic|character")


@lru_cache(maxsize=4096)
def field_called(heading: str) -> str | None:
    if len(heading) > 80:
        return None
    heading = re.sub(r"#|№|\bnº", " no ", heading, flags=re.I)
    if key := _BY_HEADING.get(squash(heading)):
        return key
    key = _BY_HEADING.get(squash(ASIDE.sub("", heading)))
    return key if key == "purse" or _HARMLESS.fullmatch(aside(heading)) else None


def aside(heading: str) -> str:
    """What is in its brackets."""
    return plain(" ".join(ASIDE.findall(heading)))
