"""What importing a file would do. This is the slow part, which the window leaves to a worker."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from gm_companion.campaign.tables.rosters import RosterMemory
from gm_companion.features.rosters.cells import read_game
from gm_companion.features.rosters.columns import CREW, IGNORE, ONLY_IF_THEIRS, SAFETY, SURNAMES, WORKED_OUT, fields_of
from gm_companion.features.rosters.crew_list import with_crew
from gm_companion.features.rosters.encodings import TextReading, standard_name
from gm_companion.features.rosters.headings import Layout, layout_of, sheet_wanted
from gm_companion.features.rosters.matching import Entry, Matcher
from gm_companion.features.rosters.memory import source_name
from gm_companion.features.rosters.questions import is_heading
from gm_companion.features.rosters.rows import RowReader, StepMaker
from gm_companion.features.rosters.shapes import ALL, CLASHES, Choices, Column, Known, Plan
from gm_companion.features.rosters.updating import Setting
from gm_companion.games.game import Game
from gm_companion.games.registry import GAMES, LACE, game_called, game_of
from gm_companion.language.effects import progress
from gm_companion.rules.blades.sheet import LEVELS
from gm_companion.rules.lace import catalogue
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain
from gm_companion.storage.spreadsheets.books import Version, read_book
from gm_companion.storage.spreadsheets.grid import MOST_ROWS, Grid, too_many_rows

MOST_SAMPLES = 5
_BLADES = game_called("blades")
_NOT_ON_SHEETS = (IGNORE, WORKED_OUT, SAFETY, *SURNAMES)


@lru_cache(maxsize=1)
def _book(version: Version, encoding: str) -> list[Grid]:
    """Changing a column's meaning needn't read the file again."""
    return read_book(version.path, encoding, is_heading, lambda row: progress(f"Reading row {row:,}"))


def plan_for(
    version: Version,
    choices: Choices,
    cast: Iterable[Known],
    memories: Iterable[RosterMemory],
    abilities: Iterable[catalogue.Entry],
    gold_rate: int,
    crew: Collection[str] = (),
) -> Plan:
    """What has been learnt of the file is kept in the plan even if it then proves unusable, for the GM to correct."""
    plan = Plan()
    try:
        book = _book(version, choices.encoding)
        plan = Plan(sheets=tuple(grid.name for grid in book if grid.name and (grid.rows or grid.trouble)))
        grid = sheet_wanted(book, choices)
        plan = plan._replace(sheet=grid.name, unread=_unread(book, grid, choices))
        if grid.trouble:
            raise Refusal(grid.trouble)
        known = list(cast)
        layout = layout_of(grid, choices, {plain(each.member.person.name) for each in known})
        columns = {column.key: column for column in layout.columns if column.key not in _NOT_ON_SHEETS}
        game = read_game(choices.game) if choices.game else _likeliest_game(columns)
        games = {game, *(game_of(each.member.person) for each in known)}
        if _BLADES not in games and "game" not in columns:
            layout = _ignoring(layout, ONLY_IF_THEIRS)
            columns = {key: column for key, column in columns.items() if key not in ONLY_IF_THEIRS}
        plan = plan._replace(
            header=layout.header,
            columns=tuple(layout.columns),
            game=game.word,
            text=_text_reading(grid, layout, choices),
        )
        if plan.lists_the_crew and layout.rows:
            return with_crew(plan, layout, crew)
        _require_usable(layout, columns, choices)
        _require_places(layout, choices)

        setting = Setting(columns, catalogue.Catalogue(abilities), gold_rate, choices.clear, "antipathies" in columns)
        reader = RowReader(grid, layout, setting, {each.member.person.number for each in known})
        rows = [reader.read(row) for row in layout.rows]
        entries = [row for row in rows if isinstance(row, Entry)]
        sheet_name = grid.name if len(plan.sheets) > 1 else ""
        source = source_name(version.path, sheet_name)
        matcher = Matcher(known, memories, source, entries, setting, choices)
        steps = StepMaker(matcher, source, setting, choices, game).steps(rows)
        safety = reader.safety_answers(steps)
        return plan._replace(steps=tuple(steps), safety=tuple(safety), foreign_numbers=matcher.foreign_numbers)
    except Refusal as refusal:
        return plan._replace(trouble=refusal.message)


def _unread(book: list[Grid], read: Grid, choices: Choices) -> tuple[str, ...]:
    if choices.sheet:
        return ()
    return tuple(grid.name for grid in book if grid is not read and grid.rows and not grid.hidden)


def _likeliest_game(columns: dict[str, Column]) -> Game[Any]:
    if "game" in columns:
        return LACE
    telling = [column for column in columns.values() if column.sample and column.key not in ONLY_IF_THEIRS]
    return max(GAMES, key=lambda game: sum(_suggests(column, game) for column in telling))


def _suggests(column: Column, game: Game[Any]) -> bool:
    """Both tabletop games have Traits, but only Fudge's are Good or Great."""
    if column.key == "traits" and game is _BLADES:
        return any(word in LEVELS for word in re.findall("[a-z]+", plain(column.sample))) and not _has_numbers(column)
    return column.key in fields_of(game)


def _has_numbers(column: Column) -> bool:
    """With no sign, as Tarafore's are: `Great Axe 4`."""
    return bool(re.search("[ :(][0-9]", column.sample))


def _ignoring(layout: Layout, keys: Collection[str]) -> Layout:
    columns = [column._replace(key=IGNORE) if column.key in keys else column for column in layout.columns]
    return layout._replace(columns=columns)


def _text_reading(grid: Grid, layout: Layout, choices: Choices) -> TextReading | None:
    """The samples are only of columns that go on sheets, since a reply is kept in the Chronicle."""
    if not grid.source:
        return None
    read = [column for column in layout.columns if column.key not in (IGNORE, WORKED_OUT, SAFETY)]
    read.sort(key=lambda column: (column.key != "name", column.key != "player"))
    cells = (row.cells.get(column.place, "") for column in read for row in layout.rows)
    samples = dict.fromkeys(_sample(cell) for cell in cells if not cell.isascii())
    return TextReading(
        standard_name(grid.source.encoding),
        assumed=grid.source.is_assumed and not choices.encoding,
        has_gaps=grid.source.has_gaps,
        samples=tuple(islice(samples, MOST_SAMPLES)),
    )


def _sample(cell: str) -> str:
    """A name whole; of longer text, the first word that has such a letter."""
    if len(cell) <= 30 and "\n" not in cell:
        return cell
    return next(word for word in re.split("[ \r\n]", cell) if not word.isascii())[:30]


def _is_only_about_safety(layout: Layout, choices: Choices) -> bool:
    """It has the players' names and their notes. A column that isn't understood might still hold characters."""
    keys = {column.key for column in layout.columns}
    is_sure = IGNORE not in keys or any(key == "player" for _, key in choices.columns)
    return is_sure and keys - {IGNORE, *SURNAMES} == {"player", SAFETY}


def _require_usable(layout: Layout, columns: dict[str, Column], choices: Choices) -> None:
    if len(layout.rows) > MOST_ROWS:
        raise too_many_rows()
    if doubtful := [column for column in layout.columns if column.maybe_names]:
        headings = listed([f"“{column.called}”" for column in doubtful], "or")
        raise Refusal(f"Does {headings} hold the characters' names? A player's name must not be taken for one.")
    if not columns.keys() & {"name", "number", CREW} and not _is_only_about_safety(layout, choices):
        raise Refusal("No column is headed with the characters' names. Say which one holds them, as in A=name.")
    if not layout.rows:
        raise Refusal(f"It has headings in row {layout.header}, and nobody under them.")


def _require_places(layout: Layout, choices: Choices) -> None:
    """A slip in keep=, take=, renames= or new= must not pass for an answer."""
    letters = {"", *(column.letter for column in layout.columns if column.key != IGNORE)}
    rows = {"", *(str(row.number) for row in layout.rows)}
    for place in (*choices.keep, *choices.take, *choices.new, *choices.renames):
        column = place.rstrip("0123456789")
        if place not in (ALL, CLASHES) and (column not in letters or place.removeprefix(column) not in rows):
            raise Refusal(f"{place} is not among the cells that are read.")
    if both := sorted(set(choices.keep) & set(choices.take)):
        raise Refusal(f"Say keep or take for {listed(both)}, not both.")
