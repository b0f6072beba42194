"""The columns of the cast's table: what each shows, and what it sorts by."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.events import is_dead
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.queries.outlook import limb_words, limbs_lost
from gm_companion.campaign.queries.purses import purse_of
from gm_companion.campaign.records import Anyone, Character, plays
from gm_companion.campaign.state import Campaign
from gm_companion.features.money.ledger import purse_cell
from gm_companion.games.registry import game_of, games_on, plays_live
from gm_companion.rules.lace.condition import status_words
from gm_companion.rules.lace.sheet import CLASSES, STATS, Sheet
from gm_companion.rules.lace.weapons import carried_call
from gm_companion.rules.lace.wounds import Location

_STATUS_TONES = {"dying": "danger", "death-due": "danger", "down": "warning", "prone": "warning"}
_LONGEST_CELL = 300


class Column(NamedTuple):
    title: str
    width: int  # 0: a share of what is left.
    value: Callable[[Present, Any], Any]  # What it sorts by. None or empty goes last either way.
    cell: Callable[[Present, Any], Cell] | None = None  # None: it shows that value.
    lace_only: bool = False

    def applies_to(self, person: Anyone) -> bool:
        return not self.lace_only or plays(person, Sheet)

    def value_of(self, present: Present, person: Anyone) -> Any:
        if not self.applies_to(person):
            return None
        return self.value(present, person)

    def cell_of(self, present: Present, person: Anyone) -> Cell:
        if not self.applies_to(person):
            return Cell()
        if self.cell:
            return self.cell(present, person)
        value = self.value(present, person)
        on_one_line = " ".join(str(value)[:_LONGEST_CELL].split())
        return Cell(on_one_line, digits=isinstance(value, int))


def is_npc(person: Anyone) -> bool:
    return plays(person, Sheet) and person.sheet.is_npc


def _number(_: Present, person: Anyone) -> Cell:
    return Cell(str(person.number), "muted", digits=True)


def _race(_: Present, who: Character) -> Cell:
    if who.provisional:
        return Cell("provisional", "warning")
    return Cell(who.sheet.race.title(), "muted")


def _game(_: Present, person: Anyone) -> Cell:
    return Cell(game_of(person).short_title, "muted")


def _player(_: Present, person: Anyone) -> Cell:
    if person.player:
        return Cell(person.player)
    if is_npc(person):
        return Cell("NPC", "muted")
    return Cell()


def _limbs_lost(present: Present, person: Anyone) -> list[Location]:
    if not plays(person, Sheet):
        return []
    return limbs_lost(present.condition(person.id))


def _name(present: Present, person: Anyone) -> Cell:
    """The list beside a sheet has room for no State, so a death or a lost limb goes with the name."""
    if is_dead(present, person.id):
        return Cell(f"† {person.name} (dead)", "muted")
    lost = _limbs_lost(present, person)
    if len(lost) > 1:
        return Cell(f"{person.name} (limbs lost)")
    if lost:
        limb = lost[0].rpartition("-")[2].replace("unknown", "limb")
        return Cell(f"{person.name} ({limb} lost)")
    return Cell(person.name, name=True)


def _hp(present: Present, who: Character) -> Cell:
    hp = present.condition(who.id).hp
    tone = "warning" if hp < who.sheet.max_hp else ""
    return Cell(f"{hp}/{who.sheet.max_hp}", tone, digits=True)


def _weapon_name(_: Present, person: Anyone) -> str:
    return getattr(person.sheet, "weapon", "")


def _weapon(present: Present, person: Anyone) -> Cell:
    """With the damage that they call, if the game has calls."""
    name = _weapon_name(present, person)
    if not plays(person, Sheet):
        return Cell(name)
    call = carried_call(person.sheet)
    if not call:
        return Cell(name)
    if call.level is None and call.weapon != "Rapier":
        return Cell(f"{name}, untrained")
    return Cell(f"{name}, {call.call}")


def _state(present: Present, person: Anyone) -> Cell:
    status = present.status(person.id)
    words = []
    if status != "standing":
        words.append(status_words(status))
    if lost := _limbs_lost(present, person):
        words.append(f"{limb_words(lost)} lost")
    if person.hidden:
        words.append("hidden")
    return Cell(", ".join(words), _STATUS_TONES.get(status, "muted"))


def _class_rank(_: Present, who: Character) -> str:
    """It sorts by rank, with any other word after the game's classes."""
    name = who.sheet.social_class
    if not name:
        return ""
    rank = CLASSES.index(name) if name in CLASSES else len(CLASSES)
    return f"{rank}{name}"


def _purse(present: Present, person: Anyone) -> Cell:
    return purse_cell(purse_of(present.campaign, person))


def _skills(_: Present, who: Character) -> str:
    return ", ".join(f"{skill.name} {skill.level}" for skill in who.sheet.skills)


def _abilities(_: Present, who: Character) -> str:
    return ", ".join(ability.name for ability in who.sheet.abilities)


def _ties(_: Present, who: Character) -> str:
    return ", ".join(tie.name for tie in who.sheet.ties)


def _stat_column(stat: str) -> Column:
    title = "Drive" if stat == "drive" else stat[:3].title()
    return Column(title, 52, lambda _, who: who.sheet.stat(stat), lace_only=True)


_STAT_COLUMNS = [_stat_column(stat) for stat in STATS]
_ALL = (
    Column("#", 46, lambda _, who: who.number, _number),
    Column("Name", 0, lambda _, who: who.name, _name),
    Column("Race", 88, lambda present, who: _race(present, who).text, _race, lace_only=True),
    Column("Player", 92, lambda _, who: who.player, _player),
    Column("Class", 76, _class_rank, lambda _, who: Cell(who.sheet.social_class), lace_only=True),
    Column("HP", 58, lambda _, who: who.sheet.max_hp, _hp, lace_only=True),
    Column("WL", 46, lambda _, who: who.sheet.serious_from, lace_only=True),
    Column("XP", 46, lambda present, who: xp_of(present.campaign, who), lace_only=True),
    Column("State", 100, lambda present, who: _state(present, who).text, _state),
    Column("Weapon", 138, _weapon_name, _weapon),
    Column("Purse", 120, lambda present, who: purse_of(present.campaign, who), _purse),
    Column("Game", 112, lambda present, who: _game(present, who).text, _game),
    *_STAT_COLUMNS,
    Column("Technique", 88, lambda _, who: who.sheet.technique, lace_only=True),
    Column("Skills", 0, _skills, lace_only=True),
    Column("Abilities", 0, _abilities, lace_only=True),
    Column("Ties", 0, _ties, lace_only=True),
    Column("Homeland", 110, lambda _, who: who.homeland),
    Column("Faction", 110, lambda _, who: who.faction),
    Column("Side", 90, lambda _, who: who.side),
    Column("Notes", 0, lambda _, who: who.notes),
)
COLUMNS = {column.title: column for column in _ALL}
# Each after the number and name. Where there isn't room, the last go first.
COLUMN_SETS = {
    "Overview": ("Race", "Player", "Class", "HP", "WL", "XP", "State", "Weapon", "Purse", "Game"),
    "Stats": ("Race", *(column.title for column in _STAT_COLUMNS), "HP", "WL", "Technique"),
    "Skills": ("Skills", "Abilities", "XP"),
    "Story": ("Notes", "Faction", "Side", "Homeland", "Ties"),
}


def worth_showing(campaign: Campaign, titles: Iterable[str]) -> list[str]:
    """Those of these columns that could tell one of this campaign's characters from another."""
    is_live = plays_live(campaign)
    titles = [title for title in titles if is_live or not COLUMNS[title].lace_only]
    if len(games_on(campaign)) == 1:
        return [title for title in titles if title != "Game"]
    return titles
