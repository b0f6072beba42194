"""Finding the roster in a file: which sheet, which row of headings, and what each column holds."""

from collections.abc import Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from gm_companion.features.rosters.columns import CREW, FIELDS, IGNORE, SAFETY, SURNAMES, field_called
from gm_companion.features.rosters.name_columns import name_columns
from gm_companion.features.rosters.questions import field_meant, is_forms_own, name_heading
from gm_companion.features.rosters.safety_columns import is_about_safety
from gm_companion.features.rosters.shapes import Choices, Column
from gm_companion.rules.lace.sheet import STATS
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain, squash
from gm_companion.storage.spreadsheets.grid import MOST_ABOVE, MOST_COLUMNS, Grid, Row, letter

_LETTERS = {letter(column): column for column in range(MOST_COLUMNS)}
# On a booking form, these are about the booking or whoever made it.
_NOT_THE_CHARACTERS = {"reason", "notes", "note", "nationality", "experience", "place", "cash", "money", "drive", "end"}


class Layout(NamedTuple):
    header: int
    columns: list[Column]
    rows: list[Row]
    is_form: bool  # It came from a booking form or a ticket shop.


class _Header(NamedTuple):
    row: Row
    score: int


def _keys(row: Row, choices: Choices) -> set[str]:
    told = {plain(heading): key for heading, key in choices.columns}
    found = (told.get(plain(text[:200])) or field_meant(text) for text in row.cells.values())
    return {key for key in found if key and key != IGNORE}


def _stacked(above: Row, row: Row) -> Row:
    """Two rows of headings: Name beside Stats, and under Stats, Str and End."""
    if above.number + 1 != row.number or not any(map(field_called, row.cells.values())):
        return row
    return Row(row.number, {place: text for place, text in above.cells.items() if field_called(text)} | row.cells)


def _header(grid: Grid, choices: Choices) -> _Header | None:
    """The row with the most known headings. A title may be one too, but is seldom several."""
    best = None
    for above, row in pairwise([Row(-1, {}), *grid.rows[: MOST_ABOVE + 1]]):
        headings = _stacked(above, row) if len(_keys(row, choices)) > 1 else row
        keys = _keys(headings, choices)
        if not keys:
            continue
        score = len(keys)
        if keys & {"name", "number"}:
            score += 1
        follows_a_title = best is not None and len(best.row.cells) == 1 and len(row.cells) > 1
        if not best or score > best.score or (score == best.score and follows_a_title):
            best = _Header(headings, score)
    return best


def sheet_wanted(book: Sequence[Grid], choices: Choices) -> Grid:
    """The one named; or else the one that looks most like a roster, the first among equals."""
    if choices.sheet:
        if found := [grid for grid in book if plain(grid.name) == plain(choices.sheet)]:
            return found[0]
        names = [f"“{grid.name}”" for grid in book if grid.name]
        others = f", only {listed(names)}" if names else ""
        raise Refusal(f"It has no sheet “{choices.sheet}”{others}.")
    if not book:
        raise Refusal("It has no sheet of cells.")

    def likeness(grid: Grid) -> tuple[bool, bool, int, bool]:
        holds_anything = bool(grid.rows or grid.trouble)
        header = _header(grid, choices)
        if not header:
            return False, not grid.hidden, 0, holds_anything
        lists_names = grid.rows[-1].number > header.row.number and "name" in _keys(header.row, choices)
        return lists_names, not grid.hidden, header.score, holds_anything

    return max(book, key=likeness)


def layout_of(grid: Grid, choices: Choices, cast_names: Set[str]) -> Layout:
    """`cast_names` are those of the campaign's characters, made plain."""
    if not grid.rows:
        raise Refusal("It is empty.")
    if choices.header is not None:
        header = next((row for row in grid.rows if row.number == choices.header), Row(choices.header, {}))
    elif found := _header(grid, choices):
        header = found.row
    elif choices.columns:  # Taking the first row for headings might lose a character without a word.
        header = Row(0, {})
    else:
        header = max(grid.rows[: MOST_ABOVE + 1], key=lambda row: len(row.cells))
    rows = [row for row in grid.rows if row.number > header.number]
    samples: dict[int, str] = {}
    for row in reversed(rows):
        samples |= row.cells
    places = sorted({*header.cells, *samples})
    is_form = any(map(is_forms_own, header.cells.values()))
    told = _told(header, places, choices)
    names = name_columns(header.cells, rows, told, is_form, cast_names)
    keys = _with_other_fields(names.keys, header, is_form)
    doubtful = names.doubtful
    if CREW in told.values() or (set(keys.values()) - {IGNORE, SAFETY} == {CREW} and not doubtful):
        keys = _of_a_crew_list(keys, header)
        doubtful = []
    else:  # Beside characters, it may as well be their ship's.
        keys = {place: key for place, key in keys.items() if key != CREW}
    columns = []
    for place in places:
        heading = str(header.cells.get(place, ""))
        sample = str(samples.get(place, ""))[:80]
        columns.append(Column(place, heading, keys.get(place, IGNORE), sample, place in doubtful))
    return Layout(header.number, columns, rows, is_form)


def _of_a_crew_list(keys: dict[int, str], header: Row) -> dict[int, str]:
    """Only their names and their safety are read. A first name is joined by the surname that goes with it."""
    kept = {place: key for place, key in keys.items() if key in (CREW, SAFETY)}
    names = next(place for place, key in keys.items() if key == CREW)
    first = name_heading(header.cells.get(names, ""))
    if first and first.part == "first":
        surnames = [place for place, text in header.cells.items() if name_heading(text) == first._replace(part="last")]
        kept |= dict.fromkeys(surnames[:1], "player-surname")
    return kept


def _told(header: Row, places: list[int], choices: Choices) -> dict[int, str]:
    """The fields that the GM has given to columns."""
    keys: dict[int, str] = {}
    for said, key in choices.columns:
        named = [place for place, text in header.cells.items() if plain(text[:200]) == plain(said)]
        by_letter = _LETTERS.get(said.upper())
        if by_letter is not None and by_letter in places and (said.isupper() or not named):
            named = [by_letter]
        if not named:
            headings = [f"“{text[:40]}”" for text in header.cells.values()] or list(map(letter, places))
            raise Refusal(f"It has no column “{said}”. Its columns are {listed(headings, most=30)}.")
        if key in (IGNORE, SAFETY):
            keys |= dict.fromkeys(named, key)
        elif any(other == key for place, other in keys.items() if place != named[0]):
            raise Refusal(f"Only one column can hold {FIELDS[key].title}.")
        else:
            keys[named[0]] = key
    return keys


def _with_other_fields(settled: dict[int, str], header: Row, is_form: bool) -> dict[int, str]:
    guesses = {place: field_meant(text) for place, text in header.cells.items() if place not in settled}
    has_stats = "strength" in guesses.values()
    keys = {place: SAFETY for place in guesses if is_about_safety(header.cells[place])} | settled
    # Where two would do, as ID and Number would, the one that says so outright is taken.
    for place in sorted(guesses, key=lambda each: (squash(header.cells[each][:80]) != guesses[each], each)):
        key = guesses[place]
        word = squash(header.cells[place][:80])
        if not key or key in ("name", "player", *SURNAMES) or key in keys.values() or place in keys:
            continue
        if key == "number" and word in ("id", "") and (is_form or "name" not in keys.values()):
            continue  # ID or # may only count the rows, and there is no name to check it by.
        if is_form and word in _NOT_THE_CHARACTERS and not (has_stats and key in STATS):
            continue
        keys[place] = key
    return keys
