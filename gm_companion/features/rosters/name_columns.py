"""Which columns hold the characters' names, and which the players'."""

from collections.abc import Set
from typing import NamedTuple

from gm_companion.features.rosters.cells import could_be_a_name
from gm_companion.features.rosters.columns import SURNAMES
from gm_companion.features.rosters.questions import (
    NameHeading,
    Owner,
    field_meant,
    is_forms_own,
    is_personal,
    may_name_characters,
    name_heading,
)
from gm_companion.rules.text import plain, squash
from gm_companion.storage.spreadsheets.grid import Row

_SURNAME_OF = {whole: surname for surname, whole in SURNAMES.items()}


class NameColumns(NamedTuple):
    keys: dict[int, str]  # By column.
    doubtful: list[int]  # Columns that may hold the characters' names, if none is known to.


class _Name(NamedTuple):
    """A column with a whole name, or two with its parts."""

    place: int
    surname: int | None = None

    def keys(self, key: str) -> dict[int, str]:
        if self.surname is None:
            return {self.place: key}
        return {self.place: key, self.surname: _SURNAME_OF[key]}


def name_columns(
    headings: dict[int, str], rows: list[Row], told: dict[int, str], is_form: bool, cast_names: Set[str]
) -> NameColumns:
    """`told` is what the GM has said of some columns. A plain Name is the character's only if nothing hints that it
    is the player's."""
    names = _names(headings)
    filled = {place for row in rows for place in row.cells}
    keys = dict(told)
    for name in (*names["character"], *names["player"], *names["unsure"]):
        if told.get(name.place) in _SURNAME_OF:
            keys = name.keys(told[name.place]) | keys

    def assign(key: str, *owners: Owner) -> None:
        free = [name for owner in owners for name in names[owner] if name.place not in keys]
        free.sort(key=lambda name: name.place not in filled)
        if free and key not in keys.values():
            keys.update(free[0].keys(key) | keys)

    assign("name", "character")
    doubtful = []
    if "name" not in keys.values():
        unsure = [name for name in names["unsure"] if name.place not in keys]
        unread = {place: text for place, text in headings.items() if place not in keys and not name_heading(text)}
        hinted = [place for place, text in unread.items() if may_name_characters(text)]
        has_players = bool(names["player"]) or "player" in keys.values()
        if not has_players and not any(_names_the_cast(name.place, rows, cast_names) for name in unsure):
            hinted += [
                place for place, text in unread.items() if place not in hinted and _may_hold_names(text, place, rows)
            ]
        in_two_parts = any(name.surname is not None for name in unsure)
        about_people = in_two_parts or any(map(is_personal, headings.values()))
        may_be_the_players = bool(hinted) or (about_people and not has_players)
        if is_form or (unsure and may_be_the_players):
            doubtful = [*hinted, *(name.place for name in unsure)]
        else:
            assign("name", "unsure")
    if doubtful:
        assign("player", "player")
    else:
        assign("player", "player", "unsure")
    return NameColumns(keys, doubtful)


def _cells_at(place: int, rows: list[Row]) -> list[str]:
    return [row.cells[place] for row in rows if place in row.cells]


def _names_the_cast(place: int, rows: list[Row], cast_names: Set[str]) -> bool:
    """At least half of the column's names are of characters that the campaign has already."""
    cells = _cells_at(place, rows)
    known = [text for text in cells if plain(text[:200]) in cast_names]
    return bool(known) and 2 * len(known) >= len(cells)


def _may_hold_names(heading: str, place: int, rows: list[Row]) -> bool:
    """Its heading means nothing to us, and most of its cells are different from the others and could be names."""
    if field_meant(heading) or is_personal(heading) or is_forms_own(heading):
        return False
    cells = _cells_at(place, rows)
    names = set(filter(could_be_a_name, cells))
    return 2 * len(names) > len(cells)


def _names(headings: dict[int, str]) -> dict[Owner, list[_Name]]:
    found = {}
    for place, text in sorted(headings.items()):
        if name := name_heading(text):
            found[place] = name
    if NameHeading("unsure", "first") in found.values() and NameHeading("unsure", "last") not in found.values():
        for place, name in found.items():  # Beside Prénom or Vorname, Nom or Name is the surname.
            if name == NameHeading("unsure") and _beside_foreign_first_name(place, headings):
                found[place] = NameHeading("unsure", "last")
    names: dict[Owner, list[_Name]] = {"character": [], "player": [], "unsure": []}
    for owner, theirs in names.items():
        firsts = [place for place, name in found.items() if name == NameHeading(owner, "first")]
        lasts = [place for place, name in found.items() if name == NameHeading(owner, "last")]
        theirs += [_Name(place) for place, name in found.items() if name == NameHeading(owner)]
        if firsts:
            theirs.append(_Name(firsts[0], next(iter(lasts), None)))
        elif lasts and theirs:  # Name and Surname.
            theirs[0] = _Name(theirs[0].place, lasts[0])
    return names


def _beside_foreign_first_name(place: int, headings: dict[int, str]) -> bool:
    return any(squash(headings.get(other, "")) in ("prenom", "vorname") for other in (place - 1, place + 1))
