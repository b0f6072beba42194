"""What importing a file would do. This is the slow part, which the window leaves to a worker."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from gm_companion.campaign.records import GAMES, HIGHEST_NUMBER, AnySheet, Person, game_of
from gm_companion.commands.effects import progress
from gm_companion.commands.rosters.cells import is_blank, read_game, read_value, require_plain, with_values
from gm_companion.commands.rosters.columns import IGNORE, KEYS_OF, WORKED_OUT, is_heading
from gm_companion.commands.rosters.headings import Layout, layout_of, sheet_wanted
from gm_companion.commands.rosters.shapes import Choices, Column, Member, Plan, Step, Verdict
from gm_companion.commands.rosters.updating import BadCell, Setting, updated
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.catalogue import Catalogue, Entry
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.storage.rosters.books import Version, read_book
from gm_companion.storage.rosters.grid import MOST_ROWS, Grid, Row, letter, too_many_rows

_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|average|count)\b[ :0-9]*")


@lru_cache(maxsize=1)
def _book(version: Version) -> list[Grid]:
    """Changing a column's meaning needn't read the file again."""
    return read_book(version.path, is_heading, lambda row: progress(f"Reading row {row:,}"))


def plan_for(version: Version, choices: Choices, cast: Iterable[Member], entries: Iterable[Entry], rate: int) -> Plan:
    plan = Plan()
    try:
        book = _book(version)
        plan = Plan(tuple(grid.name for grid in book if grid.name and (grid.rows or grid.trouble)))
        grid = sheet_wanted(book, choices)
        unread = [other.name for other in book if other is not grid and other.rows and not other.hidden]
        plan = plan._replace(sheet=grid.name, unread=() if choices.sheet else tuple(unread))
        if grid.trouble:
            raise Refusal(grid.trouble)
        layout = layout_of(grid, choices)
        columns = {column.key: column for column in layout.columns if column.key not in (IGNORE, WORKED_OUT)}
        game = read_game(choices.game) if choices.game else _likeliest_game(columns)
        plan = plan._replace(header=layout.header, columns=tuple(layout.columns), game=game_of(game).word)
        if len(layout.rows) > MOST_ROWS:
            raise too_many_rows()
        if "name" not in columns and "number" not in columns:
            raise Refusal("No column is headed Name or Number. Say which one holds the names, as in A=name.")
        if not layout.rows:
            raise Refusal(f"It has headings in row {layout.header}, and nobody under them.")
        setting = Setting(columns, Catalogue(entries), rate, choices.clear)
        return plan._replace(steps=tuple(_Matching(list(cast), grid, layout, setting, game).steps()))
    except Refusal as refusal:
        return plan._replace(trouble=refusal.message)


def _likeliest_game(columns: dict[str, Column]) -> type[AnySheet]:
    if "game" in columns:
        return lace.Sheet
    filled = [key for key, column in columns.items() if column.sample]
    return max((game.sheet for game in GAMES), key=lambda game: sum(key in KEYS_OF[game] for key in filled))


class _Matching:
    def __init__(self, cast: list[Member], grid: Grid, layout: Layout, setting: Setting, game: type[AnySheet]) -> None:
        self._grid, self._layout, self._setting, self._game = grid, layout, setting, game
        self._by_number = {member.person.number: member for member in cast}
        self._by_name = {plain(member.person.name): member for member in cast}
        self._claimed: dict[tuple[str, object], tuple[int, dict[str, str]]] = {}  # By which row, and what it said.
        self._unnumbered: list[int] = []

    def steps(self) -> list[Step]:
        steps = []
        for done, row in enumerate(self._layout.rows):
            progress("Checking rows", done, len(self._layout.rows))
            found = {key: row.cells.get(column.place, "") for key, column in self._setting.columns.items()}
            cells = {key: text for key, text in found.items() if not is_blank(key, text)}
            who = " ".join(f"{cells.get('number', '')} {cells.get('name', '')}".split())[:60]
            try:
                reason = self._no_character(row, cells)
                steps.append(Step(row.number, "skipped", who, reason) if reason else self._step(row, cells))
            except Refusal as refusal:
                steps.append(Step(row.number, "bad", who, refusal.message))
        return self._numbered(steps)

    def _no_character(self, row: Row, cells: dict[str, str]) -> str:
        columns, (first, text) = self._setting.columns, min(row.cells.items())
        if not cells:
            return "only ignored columns are filled"
        if all(text == columns[key].heading for key, text in cells.items()) and len(cells) == len(columns):
            return "the headings again"
        if _TOTAL.fullmatch(plain(text[:40])) and row is self._layout.rows[-1]:
            return "a total"
        if cells.keys() == {"number"} and first == columns["number"].place and len(row.cells) == 1:
            if len(text) > 3 and sum(map(str.isalpha, text)) > 2 and type(text) is str:
                return f"a remark, “{text[:40]}”"
            if text.isdecimal() and len(text) < 9 and int(text) not in self._by_number and "name" in columns:
                return "a number that nobody has yet"
        return ""

    def _step(self, row: Row, cells: dict[str, str]) -> Step:
        self._require_in_line(row)
        name, number, game = self._identity(cells)
        old = self._match(name, number)
        claims = [("the number", number), ("the name", name and plain(name)), ("the character", old and old.person.id)]
        for claim in (claim for claim in claims if claim[1] is not None):
            first, said = self._claimed.setdefault(claim, (row.number, cells))
            if said is not cells and said == cells:
                return Step(row.number, "skipped", name or str(number), f"the same as row {first}")
            if said is not cells:
                what = {"the number": number, "the name": name}.get(claim[0], old and old.person.name)
                raise Refusal(f"Row {first} has {claim[0]} {what} too.")
        if old and game and game is not type(old.person.sheet):
            theirs = game_of(type(old.person.sheet)).title
            raise Refusal(f"{old.person.name} plays {theirs}, and a character can't change games.")
        start = old or Member(Person("", name or "", number or 0, (game or self._game)()))
        member, changes, kept = updated(start, cells, self._setting, new=not old)
        who = f"{member.person.number} {member.person.name}"
        if old:
            verdict: Verdict = "same" if member == old else "changed"
            return Step(row.number, verdict, who, ", ".join(changes), None if member == old else member, tuple(kept))
        if number is None:
            self._unnumbered.append(row.number)
        return Step(row.number, "new", who, " ".join(", ".join(changes).split()), member)

    def _require_in_line(self, row: Row) -> None:
        """In a text file, a separator that should have been quoted pushes every later cell into the wrong column."""
        width = self._grid.width or {}
        if (wide := width.get(self._layout.header)) and max(row.cells) >= wide:
            place = letter(max(row.cells))
            if all(column.key == IGNORE for column in self._layout.columns if column.place >= wide):
                raise Refusal(
                    f"It runs to column {place}, past the last heading."
                    " Put quotes round any text that holds a separator, or give the column a heading."
                )

    def _identity(self, cells: dict[str, str]) -> tuple[str | None, int | None, type[AnySheet] | None]:
        found = {}
        for key, text in cells.items():
            try:
                require_plain(key, text)
                if key in ("name", "number", "game"):
                    found[key] = read_game(text) if key == "game" else read_value(lace.Sheet, key, text)
            except Refusal as refusal:
                raise BadCell(self._setting.columns[key], refusal.message) from None
        return found.get("name"), found.get("number"), found.get("game")  # type: ignore[return-value]

    def _match(self, name: str | None, number: int | None) -> Member | None:
        numbered = None if number is None else self._by_number.get(number)
        named = self._by_name.get(plain(name)) if name else None
        if numbered and named and numbered is not named:
            raise Refusal(
                f"The number {number} is {numbered.person.name}'s, but {named.person.name} is no."
                f" {named.person.number}. Correct one, or ignore the column of numbers."
            )
        if name and name.isdecimal() and not named:
            raise Refusal(f"A name can't be only digits, or it would be taken for a number: “{name}”.")
        if not (name or numbered):
            raise Refusal("There is no name." if number is None else f"There is no name, and nobody is no. {number}.")
        return numbered or named

    def _numbered(self, steps: list[Step]) -> list[Step]:
        """Newcomers with no number follow everyone who has one, in the cast or further down the file."""
        taken = [*self._by_number, *(step.member.person.number for step in steps if step.member)]
        numbers, wanting = count(max(taken, default=0) + 1), set(self._unnumbered)
        for index, step in enumerate(steps):
            if step.row in wanting and step.member:
                number, name = next(numbers), step.member.person.name
                steps[index] = step._replace(
                    who=f"{number} {name}", member=with_values(step.member, {"number": number})
                )
                if number > HIGHEST_NUMBER:
                    steps[index] = Step(step.row, "bad", name, f"Numbers stop at {HIGHEST_NUMBER}. Give this row one.")
        return steps
