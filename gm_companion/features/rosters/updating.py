"""What one row makes of one character."""

from typing import Any, NamedTuple

from gm_companion.campaign.records import Person, game_of
from gm_companion.features.rosters.cells import LISTS, read_purse, read_value, stored, with_values, written
from gm_companion.features.rosters.columns import FIELDS, KEYS_OF, aside
from gm_companion.features.rosters.shapes import Column, Member
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.advancement import with_skill
from gm_companion.rules.lace.catalogue import Catalogue
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain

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
        key = f"{column.key} "  # The parsers of `add` begin with it, and the heading has said as much.
        super().__init__(f"{column.called}{' ' if reason.startswith(key) else ': '}{reason.removeprefix(key)}")


class Update(NamedTuple):
    member: Member
    changes: list[str]  # In words.
    kept: list[str]  # The titles of fields that have something which the row lacks.


def updated(old: Member, cells: dict[str, str], setting: Setting, new: bool) -> Update:
    """`cells` are those that aren't empty, by field."""
    game = type(old.person.sheet)
    blank, keys = Member(Person("", "", 0, game())), KEYS_OF[game]
    values: dict[str, Any] = {}
    kept = []
    # Skills move the levels of Abilities, so what the row says of those comes last.
    for key, column in sorted(setting.columns.items(), key=lambda each: each[0] == "abilities"):
        text = cells.get(key, "")
        if key == "game" or (key not in keys and not text):
            continue
        try:
            if key not in keys:
                raise Refusal(
                    f"A {game_of(game).title} sheet has no {FIELDS[key].title}. Ignore the column, or give a Game."
                )
            if key in LISTS:
                field = "ties" if key == "antipathies" else key
                values[field], lacking = _list(old, key, text, values.get(field, stored(old, key)), setting)
                kept += [FIELDS[key].title] * lacking
                if key == "skills" and isinstance(sheet := old.person.sheet, lace.Sheet) and sheet.abilities:
                    for skill in values[key]:
                        sheet = with_skill(sheet, setting.catalogue, skill)
                    values["abilities"] = sheet.abilities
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
                    kept.append(FIELDS[key].title)
        except Refusal as refusal:
            raise BadCell(column, refusal.message) from None
    values = {key: value for key, value in values.items() if value != stored(old, key)}
    if "weapon" in values:  # It resets these, though the row may give them as they were.
        values = {key: stored(old, key) for key in ("length", "improvised") if key in cells} | values
    if "name" in values and not new and old.person.provisional:
        values["provisional"] = False
    if game is lace.Sheet and not (new and "npc" in setting.columns):
        member = _following(old, values, cells, new)
    else:
        member = with_values(old, values)
    if new:
        told = [key for key in cells if key not in ("name", "number", "game")]
        return Update(member, [FIELDS[key].title + f" {cells[key][:200]}" * (key != "notes") for key in told], [])
    changes = [_change(old, member, key) for key in keys if key in values and stored(old, key) != stored(member, key)]
    return Update(member, changes, kept)


def _list(old: Member, key: str, text: str, had: tuple[Any, ...], setting: Setting) -> tuple[tuple[Any, ...], bool]:
    """The list as it will be, and whether it keeps something that the cell lacks."""
    kind = LISTS[key]
    if key != "antipathies" and text == written(old, key) and had == stored(old, key):
        return had, False
    given = list(kind.read(text, had, setting.catalogue))
    if not kind.named:
        return (tuple(given), False) if given or setting.clear else (had, bool(had))
    left = {plain(thing.name): thing for thing in given}
    shares_the_list = key == "antipathies" or (key == "ties" and setting.has_antipathies)
    merged, lacking = [], False
    for thing in had:
        ours = not shares_the_list or thing.antipathy == (key == "antipathies")
        if (name := plain(thing.name)) in left:
            merged.append(left.pop(name))
        elif not (ours and setting.clear):
            merged.append(thing)
            lacking |= ours
    return (*merged, *left.values()), lacking


def _following(old: Member, values: dict[str, Any], cells: dict[str, str], new: bool) -> Member:
    """A spreadsheet often spells out what follows from race and stats. Such a number goes on following from them, or
    buying Strength would no longer raise HP, and a player's character would be taken for an NPC."""
    was = old.person.sheet
    assert isinstance(was, lace.Sheet)
    a_player = bool(values.get("player") or old.person.player or any(s in cells for s in ("strength", "skills")))
    values = dict(values)
    for key in (*lace.STATS, *_FOLLOWING):
        if values.get(key) is None or stored(old, key) is not None or (new and not (a_player and key in _FOLLOWING)):
            continue
        without = with_values(old, {k: v for k, v in values.items() if k != key}).person.sheet
        assert isinstance(without, lace.Sheet)
        if values[key] == (getattr(without, _FOLLOWING[key]) if key in _FOLLOWING else without.stat(key)):
            del values[key]
    if a_player and "npc" not in cells and not was.is_npc and (values.get("hp") or values.get("wound-level")):
        values["npc"] = False
    return with_values(old, values)


def _change(old: Member, new: Member, key: str) -> str:
    title = FIELDS[key].title
    if key == "notes":  # They may be long, and secret.
        return f"Notes {'cleared' if not new.person.notes else 'replaced' if old.person.notes else 'added'}"
    if key in LISTS:
        was, now, write = stored(old, key), stored(new, key), LISTS[key].write
        names = {plain(getattr(thing, "name", "")) for thing in now} - {""}
        gone = [thing for thing in was if thing not in now and plain(getattr(thing, "name", "")) not in names]
        words = [*(write(thing) for thing in now if thing not in was), *(f"loses {write(thing)}" for thing in gone)]
        return f"{title}: {'; '.join(words)}"
    before, after = written(old, key), written(new, key)
    return f"{title} {after}" if before == "" else f"{title} {before} → {'cleared' if after == '' else after}"
