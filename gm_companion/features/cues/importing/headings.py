"""Finding the running order in a spreadsheet: which sheet, which row of headings, and what each column holds."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain, split_words
from gm_companion.storage.spreadsheets.grid import MOST_ABOVE, Grid, Row, letter

IGNORE = "ignore"
# The words that head each field's column, the surest first. A heading with words of two fields goes to the earlier.
FIELDS = {
    "notes": "notes note description details detail brief briefing summary comments props costume secret secrets",
    "command": "command commands",
    "warn": "warn",  # Not "warning", which is as likely to be of fire or loud bangs.
    "links": "links link world lore gazetteer",
    "crew": "crew npc npcs who cast monsters staff people volunteers roles",
    "wait": "wait offset lag gap",
    "after": "after follows following trigger triggered depends",
    "time": "time when start starts begin begins hour clock kickoff",
    "day": "day date weekday",
    "place": "place location where venue area site room",
    "name": "cue name title encounter event scene what beat module activity item action plot",
}
_UNITS = {"minutes", "mins", "min", "hours"}
_OF_NO_USE = {"end", "ends", "finish", "until", "duration", "length", "no", "number", "id", "type", "status", "state"}
_MAY_BE_SEVERAL = ("notes", "crew", "links", "day")

Meaning = tuple[str, str]  # A heading or a column's letter, and the field that it holds.


class Column(NamedTuple):
    place: int
    heading: str
    field: str


def field_meant(heading: str) -> str | None:
    words = split_words(plain(heading[:200]))
    if len(words) > 6 or not _OF_NO_USE.isdisjoint(words) or "#" in heading:
        return None
    if "after" in words and not _UNITS.isdisjoint(words):
        return "wait"
    if "delay" in words:
        return "wait"
    return next((field for field, known in FIELDS.items() if set(words) & set(known.split())), None)


def is_heading(text: str) -> bool:
    return field_meant(text) is not None


def _fields_in(row: Row) -> int:
    return len({field_meant(text) for text in row.cells.values()} - {None})


def header_of(grid: Grid) -> Row:
    """The row with the most known headings. A title may have one too, but stands alone."""
    rows = grid.rows[: MOST_ABOVE + 1]
    return max(rows, key=lambda row: (_fields_in(row), len(row.cells) > 1), default=Row(0, {}))


def sheets_wanted(book: Sequence[Grid], name: str) -> list[Grid]:
    """The one named; or else those that look most like a running order, best first."""
    if name:
        if found := [grid for grid in book if plain(grid.name) == plain(name)]:
            return found
        raise Refusal(f"It has no sheet “{name}”.")
    if not book:
        raise Refusal("It has no sheet of cells.")

    def likeness(grid: Grid) -> tuple[bool, bool, int]:
        fields = {field_meant(text) for text in header_of(grid).cells.values()}
        return not grid.hidden, bool(fields & {"time", "after"}), len(fields - {None})

    return sorted(book, key=likeness, reverse=True)


def columns_of(header: Row, rows: Sequence[Row], told: Sequence[Meaning]) -> list[Column]:
    places = sorted({*header.cells, *(place for row in rows for place in row.cells)})
    fields = _told(header, places, told)
    guesses = {place: field_meant(text) for place, text in header.cells.items() if place not in fields}
    for place in sorted(guesses, key=lambda each: _rank(header.cells[each], guesses[each])):
        field = guesses[place]
        is_taken = field in fields.values() and field not in _MAY_BE_SEVERAL
        if field and not is_taken and not (field == "name" and _only_counts(rows, place)):
            fields[place] = field
    notes = [place for place in guesses if fields.get(place) == "notes"]
    if notes and "name" not in fields.values():  # A description is all the name that it has.
        fields[notes[0]] = "name"
    return [Column(place, str(header.cells.get(place, "")), fields.get(place, IGNORE)) for place in places]


def _rank(heading: str, field: str | None) -> int:
    """Of two columns for one field, Cue comes before Plot, and Time before Start."""
    words = split_words(plain(heading[:200]))
    known = FIELDS.get(field or "", "").split()
    return min((known.index(word) for word in words if word in known), default=0)


def _only_counts(rows: Sequence[Row], place: int) -> bool:
    cells = [row.cells[place] for row in rows if place in row.cells]
    return bool(cells) and all(cell.replace(".", "").isdecimal() for cell in cells)


def _told(header: Row, places: Sequence[int], told: Sequence[Meaning]) -> dict[int, str]:
    fields: dict[int, str] = {}
    for said, field in told:
        by_letter = [place for place in places if letter(place) == said]
        found = by_letter or [place for place, text in header.cells.items() if plain(text[:200]) == plain(said)]
        if not found:
            headings = [f"“{text[:40]}”" for text in header.cells.values()]
            raise Refusal(f"It has no column “{said}”. Its columns are {listed(headings, most=30)}.")
        if field in fields.values() and field not in (*_MAY_BE_SEVERAL, IGNORE):
            raise Refusal(f"Only one column can hold the {field}.")
        fields[found[0]] = field
    return fields
