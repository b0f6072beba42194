"""What one row makes of one character."""

from typing import Any, NamedTuple

from gm_companion.features.rosters.cells import (
    LISTS,
    ListKind,
    attribute,
    blank_member,
    list_kind,
    read_purse,
    read_value,
    stored,
    with_values,
    written,
)
from gm_companion.features.rosters.columns import FIELDS, ONLY_IF_THEIRS, aside, fields_of
from gm_companion.features.rosters.shapes import Column, Member
from gm_companion.games.registry import game_of
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.advancement import with_skill
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

# Figures of a Lace & Steel sheet that follow from the rest unless given, each with the property that works it out.
_FOLLOWING = {"hp": "max_hp", "wound-level": "serious_from", "fatigue": "max_fatigue", "npc": "is_npc"}


class Setting(NamedTuple):
    """What holds for every row."""

    columns: dict[str, Column]  # By field.
    catalogue: Catalogue
    gold_rate: int
    clear: bool
    has_antipathies: bool  # In a column of their own, and not among the Ties.


class BadCell(Refusal):
    def __init__(self, column: Column, reason: str) -> None:
        if reason.startswith(f"{column.key} "):  # The parsers of `add` begin with it, and the heading will do.
            super().__init__(column.called + reason.removeprefix(column.key))
        else:
            super().__init__(f"{column.called}: {reason}")


class Update(NamedTuple):
    member: Member
    changes: list[str]  # In words.
    kept: list[str]  # The titles of fields that have something which the row lacks.


def updated(old: Member, cells: dict[str, str], setting: Setting, new: bool) -> Update:
    """`cells` are those that aren't empty, by field."""
    theirs = fields_of(game_of(old.person))
    cells = {key: text for key, text in cells.items() if key in theirs or key not in ONLY_IF_THEIRS}
    values, kept = _read_row(old, cells, setting, new)
    values = {key: value for key, value in values.items() if value != stored(old, key)}
    if "weapon" in values:  # It resets these, though the row may give them as they were.
        values = {key: stored(old, key) for key in ("length", "improvised") if key in cells} | values
    if "name" in values and not new and old.person.provisional:
        values["provisional"] = False
    if "name" in values and old.person.extra:
        values["extra"] = False
    is_spelt_out = new and "npc" in setting.columns  # As an export is.
    if isinstance(old.person.sheet, lace.Sheet) and not is_spelt_out:
        member = _following(old, values, cells, new)
    else:
        member = with_values(old, values)
    if new:
        told = [_told(key, text) for key, text in cells.items() if key not in ("name", "number", "game")]
        return Update(member, told, [])
    given = [key for key in theirs if key in values]
    changes = [_change(old, member, key) for key in given if stored(old, key) != stored(member, key)]
    return Update(member, changes, kept)


def _read_row(old: Member, cells: dict[str, str], setting: Setting, new: bool) -> tuple[dict[str, Any], list[str]]:
    """Values by field, and the titles of the fields that keep something which the row lacks."""
    game = game_of(old.person)
    theirs = fields_of(game)
    blank = blank_member(game)
    values: dict[str, Any] = {}
    kept = []
    # Skills move the levels of Abilities, so what the row says of those comes last.
    for key, column in sorted(setting.columns.items(), key=lambda each: each[0] == "abilities"):
        text = cells.get(key, "")
        title = FIELDS[key].title
        if key == "game" or (key not in theirs and not text):
            continue
        try:
            if key not in theirs:
                raise Refusal(f"A {game.title} sheet has no {title}. Ignore the column, or give a Game.")
            if key in LISTS:
                field = attribute(key)
                values[field], lacking = _list(old, key, text, values.get(field, stored(old, key)), setting)
                if lacking:
                    kept.append(title)
                if key == "skills":
                    values |= _abilities_with(old, values[key], setting.catalogue)
            elif not new and text == str(written(old, key)):
                continue
            elif key == "purse" and text:
                values[key] = read_purse(text, aside(column.heading), setting.gold_rate)
            elif text:
                values[key] = read_value(game, key, text)
            elif key not in ("name", "number") and stored(old, key) != stored(blank, key):
                if setting.clear:
                    values[key] = stored(blank, key)
                else:
                    kept.append(title)
        except Refusal as refusal:
            raise BadCell(column, refusal.message) from None
    return values, kept


def _abilities_with(old: Member, skills: tuple[lace.Skill, ...], catalogue: Catalogue) -> dict[str, Any]:
    """Their Abilities at the levels that these Skills give, if they have any."""
    sheet = old.person.sheet
    if not isinstance(sheet, lace.Sheet) or not sheet.abilities:
        return {}
    for skill in skills:
        sheet = with_skill(sheet, catalogue, skill)
    return {"abilities": sheet.abilities}


def _list(old: Member, key: str, text: str, had: tuple[Any, ...], setting: Setting) -> tuple[tuple[Any, ...], bool]:
    """The list as it will be, and whether it keeps something that the cell lacks."""
    kind = list_kind(old, key)
    if key != "antipathies" and text == written(old, key) and had == stored(old, key):
        return had, False
    given = list(kind.read(text, had, setting.catalogue))
    if not kind.named:
        if given or setting.clear:
            return tuple(given), False
        return had, bool(had)
    unplaced = {plain(thing.name): thing for thing in given}
    shares_the_list = key == "antipathies" or (key == "ties" and setting.has_antipathies)
    merged = []
    lacking = False
    for thing in had:
        name = plain(thing.name)
        if name in unplaced:
            merged.append(unplaced.pop(name))
        elif shares_the_list and thing.antipathy != (key == "antipathies"):  # It is the other column's.
            merged.append(thing)
        elif not setting.clear:
            merged.append(thing)
            lacking = True
    return (*merged, *unplaced.values()), lacking


def _following(old: Member, values: dict[str, Any], cells: dict[str, str], new: bool) -> Member:
    """A Lace & Steel character with these values, but for those that only spell out what follows from the rest.

    Those go on following, or buying Strength would no longer raise HP, and a player's character would be an NPC.
    """
    was = old.person.sheet
    assert isinstance(was, lace.Sheet)
    is_a_players = bool(values.get("player") or old.person.player) or "strength" in cells or "skills" in cells
    may_follow: tuple[str, ...] = ()
    if not new:
        may_follow = (*lace.STATS, *_FOLLOWING)
    elif is_a_players:
        may_follow = tuple(_FOLLOWING)
    values = dict(values)
    for key in may_follow:
        if values.get(key) is not None and stored(old, key) is None and values[key] == _left_alone(old, values, key):
            del values[key]
    has_own_figures = bool(values.get("hp") or values.get("wound-level"))
    if is_a_players and has_own_figures and "npc" not in cells and not was.is_npc:
        values["npc"] = False
    return with_values(old, values)


def _left_alone(old: Member, values: dict[str, Any], key: str) -> Any:
    """What this figure would come to if it weren't given."""
    others = {other: value for other, value in values.items() if other != key}
    sheet = with_values(old, others).person.sheet
    assert isinstance(sheet, lace.Sheet)
    if key in _FOLLOWING:
        return getattr(sheet, _FOLLOWING[key])
    return sheet.stat(key)


def _told(key: str, text: str) -> str:
    """One cell of a newcomer's, in words."""
    if key == "notes":  # They may be long, and secret.
        return FIELDS[key].title
    return f"{FIELDS[key].title} {text[:200]}"


def _change(old: Member, new: Member, key: str) -> str:
    title = FIELDS[key].title
    if key == "notes":
        if not new.person.notes:
            return "Notes cleared"
        return "Notes replaced" if old.person.notes else "Notes added"
    if key in LISTS:
        return f"{title}: {_list_change(stored(old, key), stored(new, key), LISTS[key])}"
    before = written(old, key)
    after = written(new, key)
    if before == "":
        return f"{title} {after}"
    if after == "":
        return f"{title} {before} → cleared"
    return f"{title} {before} → {after}"


def _list_change(was: tuple[Any, ...], now: tuple[Any, ...], kind: ListKind) -> str:
    gone = [thing for thing in was if thing not in now]
    if kind.named:  # One that has only changed is not lost.
        names = {plain(thing.name) for thing in now}
        gone = [thing for thing in gone if plain(thing.name) not in names]
    words = [kind.write(thing) for thing in now if thing not in was]
    words += [f"loses {kind.write(thing)}" for thing in gone]
    return "; ".join(words)
