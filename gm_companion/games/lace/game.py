"""Lace & Steel: played live, so that a character's state is worked out from timed facts."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.queries.outlook import outlook
from gm_companion.campaign.records import Character, GameWord, Record
from gm_companion.campaign.state import Campaign
from gm_companion.games.game import Game
from gm_companion.games.lace.character import character_data, character_text
from gm_companion.games.lace.duels import RapierDuels
from gm_companion.games.lace.keys import FIELDS, KEYS
from gm_companion.games.lace.pages import LacePages
from gm_companion.rules.house import HouseRules
from gm_companion.rules.lace.facts import Recover
from gm_companion.rules.lace.sheet import STATS, Sheet
from gm_companion.rules.text import counted


class Lace(Game[Sheet]):
    word: GameWord = "lace"
    title = "Lace & Steel"
    pitch = "Live action: casualties against the clock, first aid, scenes, cues and the radio."
    short_title = title
    other_names = ("Lace and Steel", "L&S")
    sheet = Sheet
    keys = KEYS
    roster_fields = FIELDS
    duels = RapierDuels()
    pages = LacePages()

    def data(self, present: Present, person: Character) -> dict[str, Any]:
        return character_data(present, person)

    def sheet_words(self, sheet: Sheet) -> str:
        return f"{sheet.race.title()}, {sheet.max_hp} HP, Wound Level {sheet.serious_from}"

    def state_words(self, present: Present, person: Character) -> str:
        return outlook(present, person.id)

    def wounds_in_brief(self, present: Present, person: Character) -> str:
        hp = present.condition(person.id).hp
        return f"{hp}/{person.sheet.max_hp} HP" if hp < person.sheet.max_hp else ""

    def initiative(self, sheet: Sheet, rules: HouseRules, chance: Random) -> int:
        return chance.randint(1, 10) + sheet.stat("dexterity")

    def full_text(self, present: Present, person: Character) -> str:
        return character_text(present, person)

    def search_words(self, sheet: Sheet) -> list[str]:
        names = [each.name for listed in (sheet.skills, sheet.abilities, sheet.ties) for each in listed]
        return [sheet.race, sheet.social_class, sheet.weapon, *names]

    def worked_out(self, sheet: Sheet) -> str:
        figures = [f"HP {sheet.max_hp}", f"Wound Level {sheet.serious_from}"]
        if not sheet.is_npc:
            figures += [f"{stat[:3].title()} {sheet.stat(stat)}" for stat in STATS]
        return ", ".join(figures)

    def is_npc(self, person: Character) -> bool:
        return person.sheet.is_npc

    def fresh_copy(self, campaign: Campaign, person: Character) -> Sheet:
        return replace(person.sheet, xp=max(0, xp_of(campaign, person)))

    def ailments(self, present: Present, person: Character) -> list[str]:
        now = present.condition(person.id)
        if now.dead:
            return []
        pools = (
            ("HP", now.hp, person.sheet.max_hp),
            ("Fatigue", now.fatigue, person.sheet.max_fatigue),
            ("Drive", now.drive, person.sheet.max_drive),
        )
        found = [f"{name} {held}/{most}" for name, held, most in pools if held < most]
        mendable = [wound for wound in now.wounds if not wound.severed or wound.open or wound.left > 0]
        if mendable:
            found.append(counted(len(mendable), "wound"))
        if now.cooldown_ends is not None:
            found.append("a cooldown")
        return found + [affliction.name for affliction in now.afflictions]

    def recovery(self, person: Character, new_id: Callable[[], str], at: int, routine: bool) -> Record:
        return Recover(id=new_id(), at=at, who=person.id, routine=routine)
