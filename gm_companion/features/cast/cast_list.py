"""The cast as a table that can be searched, narrowed and sorted."""

from collections.abc import Callable
from operator import is_not
from typing import Any, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.queries.outlook import limb_words, limbs_lost
from gm_companion.campaign.queries.purses import purse_of
from gm_companion.campaign.records import Anyone, Character, plays
from gm_companion.features.cast.people import kind_cell
from gm_companion.features.money.ledger import purse_cell
from gm_companion.games.game import Game
from gm_companion.games.registry import GAMES, game_of
from gm_companion.rules.lace.condition import status_words
from gm_companion.rules.lace.sheet import CLASSES, STATS, Sheet
from gm_companion.rules.lace.weapons import carried_call
from gm_companion.rules.text import unmarked

_STATES = {"dying": "danger", "death-due": "danger", "down": "warning", "prone": "warning", "standing": ""}


class Column(NamedTuple):
    title: str
    width: int  # 0: a share of what is left.
    value: Callable[[Present, Any], Any]  # What it sorts by. None or empty goes last either way.
    cell: Callable[[Present, Any], Cell] | None = None
    lace_only: bool = False

    def value_of(self, present: Present, person: Anyone) -> Any:
        return None if self.lace_only and not plays(person, Sheet) else self.value(present, person)

    def cell_of(self, present: Present, person: Anyone) -> Cell:
        if self.lace_only and not plays(person, Sheet):
            return Cell()
        if self.cell:
            return self.cell(present, person)
        value = self.value(present, person)
        return Cell(" ".join(str(value)[:300].split()), digits=isinstance(value, int))


def _is_npc(person: Anyone) -> bool:
    return plays(person, Sheet) and person.sheet.is_npc


def _player(_: Present, person: Anyone) -> Cell:
    return Cell(person.player) if person.player else Cell("NPC" * _is_npc(person), "muted")


def _name(present: Present, person: Anyone) -> Cell:
    """The list beside a sheet has room for no State, so what is for good goes with the name."""
    who = present.condition(person.id) if plays(person, Sheet) else None
    if who and who.dead:
        return Cell(f"† {person.name} (dead)", "muted")
    if who and (lost := limbs_lost(who)):
        limb = "limbs" if lost[1:] else lost[0].rpartition("-")[2].replace("unknown", "limb")
        return Cell(f"{person.name} ({limb} lost)")
    return Cell(person.name, name=True)


def _hp(present: Present, who: Character) -> Cell:
    hp = present.condition(who.id).hp
    return Cell(f"{hp}/{who.sheet.max_hp}", "warning" if hp < who.sheet.max_hp else "", digits=True)


def _weapon(_: Present, person: Anyone) -> Cell:
    call = carried_call(person.sheet) if plays(person, Sheet) else None
    untrained = "untrained" if call and call.level is None and call.weapon != "Rapier" else ""
    return Cell(", ".join(filter(None, (getattr(person.sheet, "weapon", ""), untrained or (call and call.call)))))


def _state(present: Present, person: Anyone) -> Cell:
    status = present.status(person.id)
    words = [] if status == "standing" else [status_words(status)]
    if plays(person, Sheet) and (lost := limbs_lost(present.condition(person.id))):
        words.append(f"{limb_words(lost)} lost")
    words += ["hidden"] * person.hidden
    return Cell(", ".join(words), _STATES.get(status, "muted") or "muted")


def _class(_: Present, who: Character) -> Any:
    """By rank, with any other word after the four."""
    name = who.sheet.social_class
    return name and f"{CLASSES.index(name) if name in CLASSES else 9}{name}"


def _stat(stat: str) -> Column:
    return Column("Drive" if stat == "drive" else stat[:3].title(), 52, lambda _, p: p.sheet.stat(stat), lace_only=True)


_ALL = (
    Column("#", 46, lambda _, p: p.number, lambda _, p: Cell(str(p.number), "muted", digits=True)),
    Column("Name", 0, lambda _, p: p.name, _name),
    Column("Race", 88, lambda _, p: kind_cell(p).text, lambda _, p: kind_cell(p)),
    Column("Player", 92, lambda _, p: p.player, _player),
    Column("Class", 76, _class, lambda _, p: Cell(p.sheet.social_class), True),
    Column("HP", 58, lambda _, p: p.sheet.max_hp, _hp, True),
    Column("WL", 46, lambda _, p: p.sheet.serious_from, lace_only=True),
    Column("XP", 46, lambda present, p: xp_of(present.campaign, p), lace_only=True),
    Column("State", 100, lambda present, p: _state(present, p).text, _state),
    Column("Weapon", 138, lambda _, p: getattr(p.sheet, "weapon", ""), _weapon),
    Column("Purse", 120, lambda at, p: purse_of(at.campaign, p), lambda at, p: purse_cell(purse_of(at.campaign, p))),
    *map(_stat, STATS),
    Column("Technique", 88, lambda _, p: p.sheet.technique, lace_only=True),
    Column("Skills", 0, lambda _, p: ", ".join(f"{s.name} {s.level}" for s in p.sheet.skills), lace_only=True),
    Column("Abilities", 0, lambda _, p: ", ".join(each.name for each in p.sheet.abilities), lace_only=True),
    Column("Ties", 0, lambda _, p: ", ".join(each.name for each in p.sheet.ties), lace_only=True),
    Column("Homeland", 110, lambda _, p: p.homeland),
    Column("Faction", 110, lambda _, p: p.faction),
    Column("Notes", 0, lambda _, p: p.notes),
)  # fmt: skip
COLUMNS = {column.title: column for column in _ALL}
# Each after the number and name. Where there isn't room, the last go first.
COLUMN_SETS = {
    "Overview": ("Race", "Player", "Class", "HP", "WL", "XP", "State", "Weapon", "Purse"),
    "Stats": ("Race", *(_stat(stat).title for stat in STATS), "HP", "WL", "Technique"),
    "Skills": ("Skills", "Abilities", "XP"),
    "Story": ("Notes", "Faction", "Homeland", "Ties"),
}


def _playing(game: Game[Any]) -> Callable[[Present, Anyone], bool]:
    return lambda _, person: game_of(person) is game


FILTERS: dict[str, Callable[[Present, Anyone], bool]] = {
    "Everyone": lambda *_: True,
    "Player characters": lambda _, p: plays(p, Sheet) and not p.sheet.is_npc,
    "NPCs": lambda _, p: _is_npc(p),
    "Living": lambda present, p: present.status(p.id) != "dead",
    "Dead": lambda present, p: present.status(p.id) == "dead",
    "Hidden": lambda _, p: p.hidden,
    "Provisional": lambda _, p: p.provisional,
    "With XP to spend": lambda present, p: plays(p, Sheet) and xp_of(present.campaign, p) > 0,
    "With a rule overruled": lambda _, p: plays(p, Sheet) and bool(p.sheet.overruled),
    **{game.title: _playing(game) for game in GAMES},
}


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else unmarked(text)


def _searchable(person: Anyone) -> str:
    words = [str(person.number), person.name, person.player, person.place, person.homeland, person.faction]
    words += game_of(person).search_words(person.sheet)
    return _folded(" ".join((*words, person.notes)))


def _sortable(value: Any) -> Any:
    """Ruffian 2 comes before Ruffian 10."""
    if not isinstance(value, str):
        return value
    stem = (text := _folded(value)).rstrip("0123456789")
    return stem, len(text), text


class CastList:
    def __init__(self) -> None:
        self.text, self.narrowed, self.sorted_by, self.descending = "", "Everyone", "#", False
        self._last: tuple[tuple[object, ...], list[object], list[str]] | None = None
        self._searched: dict[str, tuple[Anyone, str]] = {}

    def ordered(self, present: Present) -> list[str]:
        """Worked out again only when something that it goes by has changed."""
        asked, tables = (self.text, self.narrowed, self.sorted_by, self.descending), present.campaign.tables
        sources: list[object] = [tables[name] for name in ("characters", "xp", "payments")]
        sources.append(present if self.sorted_by == "State" or self.narrowed in ("Living", "Dead") else None)
        if not self._last or self._last[0] != asked or any(map(is_not, self._last[1], sources)):
            self._last = asked, sources, self._ordered(present)
        return self._last[2]

    def _ordered(self, present: Present) -> list[str]:
        """Every word of the search must be somewhere on the sheet."""
        people, column = present.campaign.everyone, COLUMNS[self.sorted_by]
        if self.narrowed != "Everyone":
            people = [person for person in people if FILTERS[self.narrowed](present, person)]
        for word in unmarked(self.text).split():
            people = [person for person in people if word in self._text_of(person)]
        if self.sorted_by == "#":
            return [person.id for person in (reversed(people) if self.descending else people)]
        values = {person.id: column.value_of(present, person) for person in people}
        filled = {key: _sortable(value) for key, value in values.items() if value not in (None, "")}
        order = sorted(filled, key=filled.__getitem__, reverse=self.descending)
        return order + [key for key in values if key not in filled]

    def _text_of(self, person: Anyone) -> str:
        known = self._searched.get(person.id)
        if not known or known[0] is not person:
            known = self._searched[person.id] = (person, _searchable(person))
        return known[1]
