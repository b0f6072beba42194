"""Finding the roster in a file: which sheet, which row of headings, and what each column holds."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_companion.commands.rosters.columns import FIELDS, IGNORE, field_called
from gm_companion.commands.rosters.shapes import Choices, Column
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain, squash
from gm_companion.storage.rosters.grid import MOST_ABOVE, MOST_COLUMNS, Grid, Row, letter

_LETTERS = {letter(column): column for column in range(MOST_COLUMNS)}


class Layout(NamedTuple):
    header: int
    columns: list[Column]
    rows: list[Row]


def _keys(row: Row, choices: Choices) -> set[str]:
    told = {plain(heading): key for heading, key in choices.columns}
    found = (told.get(plain(text[:200])) or field_called(text) for text in row.cells.values())
    return {key for key in found if key and key != IGNORE}


def _stacked(above: Row, row: Row) -> Row:
    """Two rows of headings: Name beside Stats, and under Stats, Str and End."""
    if above.number + 1 != row.number or not any(map(field_called, row.cells.values())):
        return row
    return Row(row.number, {place: text for place, text in above.cells.items() if field_called(text)} | row.cells)


def _header(grid: Grid, choices: Choices) -> tuple[int, Row] | None:
    """The row with the most known headings, and how many. A title may be one too, but is seldom several."""
    best, rows = None, grid.rows[: MOST_ABOVE + 1]
    for above, row in zip([Row(-1, {}), *rows], rows, strict=False):
        own = _keys(row, choices)
        stacked = _stacked(above, row) if len(own) > 1 else row
        keys = _keys(stacked, choices)
        score = len(keys) + bool(keys & {"name", "number"})
        wider = best and score == best[0] and len(best[1].cells) == 1 < len(row.cells)
        if keys and (not best or score > best[0] or wider):
            best = score, stacked
    return best


def sheet_wanted(book: Sequence[Grid], choices: Choices) -> Grid:
    """The one named; or else the one that looks most like a roster, the first among equals."""
    if choices.sheet:
        if found := [grid for grid in book if plain(grid.name) == plain(choices.sheet)]:
            return found[0]
        names = [f"“{grid.name}”" for grid in book if grid.name]
        raise Refusal(f"It has no sheet “{choices.sheet}”{f', only {listed(names)}' if names else ''}.")
    if not book:
        raise Refusal("It has no sheet of cells.")

    def likeness(grid: Grid) -> tuple[bool, bool, int, bool]:
        score, row = _header(grid, choices) or (0, None)
        filled = bool(row and grid.rows[-1].number > row.number and "name" in _keys(row, choices))
        return filled, not grid.hidden, score, bool(grid.rows or grid.trouble)

    return max(book, key=likeness)


def layout_of(grid: Grid, choices: Choices) -> Layout:
    if not grid.rows:
        raise Refusal("It is empty.")
    if choices.header is not None:
        header = next((row for row in grid.rows if row.number == choices.header), Row(choices.header, {}))
    elif found := _header(grid, choices):
        header = found[1]
    elif choices.columns:  # Taking the first row for headings might lose a character without a word.
        header = Row(0, {})
    else:
        header = max(grid.rows[: MOST_ABOVE + 1], key=lambda row: len(row.cells))
    rows = [row for row in grid.rows if row.number > header.number]
    samples: dict[int, str] = {}
    for row in reversed(rows):
        samples |= row.cells
    places = sorted({*header.cells, *samples})
    keys = _assigned(header, places, choices)
    columns = [
        Column(n, str(header.cells.get(n, "")), keys.get(n, IGNORE), str(samples.get(n, ""))[:80]) for n in places
    ]
    return Layout(header.number, columns, rows)


def _assigned(header: Row, places: list[int], choices: Choices) -> dict[int, str]:
    keys: dict[int, str] = {}
    for said, key in choices.columns:
        named = [place for place, text in header.cells.items() if plain(text[:200]) == plain(said)]
        by_letter = _LETTERS.get(said.upper())
        if by_letter in places and (said.isupper() or not named):
            named = [by_letter or 0]
        if not named:
            headings = [f"“{text[:40]}”" for text in header.cells.values()] or list(map(letter, places))
            raise Refusal(f"It has no column “{said}”. Its columns are {listed(headings, most=30)}.")
        if key != IGNORE and key in (other for place, other in keys.items() if place != named[0]):
            raise Refusal(f"Only one column can hold {FIELDS[key].title}.")
        keys |= dict.fromkeys(named if key == IGNORE else named[:1], key)
    guessed = {place: field_called(header.cells.get(place, "")) for place in places if place not in keys}
    names = [place for place, key in guessed.items() if key == "name"]
    bare = [place for place in names if squash(header.cells[place]) in ("name", "nom")]
    if len(bare) == 1 < len(names):  # A booking form has Name and Character.
        guessed[bare[0]] = None if "player" in guessed.values() else "player"
    # Where two would do, as ID and Number would, the one that says so outright is taken.
    for place in sorted(guessed, key=lambda n: squash(header.cells.get(n, "")[:80]) != guessed[n]):
        if (guess := guessed[place]) and guess not in keys.values():
            keys[place] = guess
    return keys
