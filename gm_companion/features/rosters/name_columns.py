"""Which columns hold the characters' names, and which the players'."""

from typing import NamedTuple

from gm_companion.features.rosters.columns import SURNAMES
from gm_companion.features.rosters.questions import NameHeading, Owner, is_personal, may_name_characters, name_heading
from gm_companion.rules.text import squash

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


def name_columns(headings: dict[int, str], filled: set[int], told: dict[int, str], is_form: bool) -> NameColumns:
    """`told` is what the GM has said of some columns. A plain Name is the character's only if nothing hints that it
    is the player's."""
    names = _names(headings)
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
        about_people = any(map(is_personal, headings.values())) or any(name.surname is not None for name in unsure)
        if is_form or hinted or (about_people and not has_players):
            doubtful = [*hinted, *(name.place for name in unsure)] if unsure or is_form else []
        else:
            assign("name", "unsure")
    if doubtful:
        assign("player", "player")
    else:
        assign("player", "player", "unsure")
    return NameColumns(keys, doubtful)


def _names(headings: dict[int, str]) -> dict[Owner, list[_Name]]:
    found = {place: name for place, text in sorted(headings.items()) if (name := name_heading(text))}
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
            theirs.append(_Name(firsts[0], lasts[0] if lasts else None))
        elif lasts and theirs:  # Name and Surname.
            theirs[0] = _Name(theirs[0].place, lasts[0])
    return names


def _beside_foreign_first_name(place: int, headings: dict[int, str]) -> bool:
    return any(squash(headings.get(other, "")) in ("prenom", "vorname") for other in (place - 1, place + 1))
