"""From the rows under the headings to a step for each."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from gm_companion.campaign.records import HIGHEST_NUMBER
from gm_companion.campaign.tables.rosters import RosterMemory
from gm_companion.features.rosters.cells import (
    blank_member,
    is_blank,
    read_game,
    read_value,
    require_plain,
    with_values,
)
from gm_companion.features.rosters.columns import IGNORE, SAFETY, SURNAMES
from gm_companion.features.rosters.comparing import RowComparison, first_cells
from gm_companion.features.rosters.headings import Layout
from gm_companion.features.rosters.matching import Entry, Match, Matcher
from gm_companion.features.rosters.memory import OVERRULED, Marks, Recollection, mark
from gm_companion.features.rosters.safety_columns import note_in
from gm_companion.features.rosters.shapes import Choices, Known, SafetyAnswer, Step, Verdict
from gm_companion.features.rosters.updating import BadCell, Setting, updated
from gm_companion.games.game import Game
from gm_companion.games.registry import LACE, game_of
from gm_companion.language.effects import progress
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.storage.spreadsheets.grid import Grid, Odd, Row, letter

_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|average|count)\b[ :0-9]*")


class RowReader:
    """Sorts the rows into those that are about someone, and the rest."""

    def __init__(self, grid: Grid, layout: Layout, setting: Setting, numbers_in_use: set[int]) -> None:
        self._widths = grid.width or {}
        self._layout = layout
        self._columns = setting.columns
        self._surnames = [column for column in layout.columns if column.key in SURNAMES]
        self._numbers_in_use = numbers_in_use

    def read(self, row: Row) -> Entry | Step:
        cells = self._cells(row)
        who = _who(cells)
        if reason := self._why_nobody(row, cells):
            return Step(row.number, "skipped", who, reason)
        try:
            self._require_in_line(row)
            return self._entry(row, cells)
        except Refusal as refusal:
            return Step(row.number, "bad", who, refusal.message)

    def safety_answers(self, steps: list[Step]) -> Iterator[SafetyAnswer]:
        """Crew who have no character have a note too."""
        for row, step in zip(self._layout.rows, steps, strict=True):
            cells = self._cells(row)
            player = " ".join(cells.get("player", "").split())
            is_about_someone = step.verdict != "skipped" or (player and not self._repeats_the_headings(row))
            if is_about_someone and step.verdict != "bad" and (text := note_in(row, self._layout.columns)):
                yield SafetyAnswer(row.number, player, step.character, text)

    def _repeats_the_headings(self, row: Row) -> bool:
        return all(row.cells.get(column.place, "") == column.heading for column in self._columns.values())

    def _cells(self, row: Row) -> dict[str, str]:
        cells = {}
        for key, column in self._columns.items():
            text = row.cells.get(column.place, "")
            if not is_blank(key, text):
                cells[key] = text
        for column in self._surnames:
            key = SURNAMES[column.key]
            parts = [part for part in (cells.get(key), row.cells.get(column.place)) if part]
            if parts and key in self._columns:
                cells[key] = next((part for part in parts if isinstance(part, Odd)), " ".join(parts))
        return cells

    def _why_nobody(self, row: Row, cells: dict[str, str]) -> str:
        place, text = min(row.cells.items())
        if not cells:
            return "only ignored columns are filled"
        if self._repeats_the_headings(row):
            return "the headings again"
        if _TOTAL.fullmatch(plain(text[:40])) and row is self._layout.rows[-1]:
            return "a total"
        lists_players = self._layout.is_form or any(column.key == SAFETY for column in self._layout.columns)
        if lists_players and cells.keys() == {"player"}:
            return f"{cells['player'][:40]} has no character"
        if cells.keys() == {"number"} and place == self._columns["number"].place and len(row.cells) == 1:
            if len(text) > 3 and sum(map(str.isalpha, text)) > 2 and not isinstance(text, Odd):
                return f"a remark, “{text[:40]}”"
            is_number = text.isdecimal() and len(text) < 9
            if is_number and int(text) not in self._numbers_in_use and "name" in self._columns:
                return "a number that nobody has yet"
        return ""

    def _require_in_line(self, row: Row) -> None:
        """In a text file, a separator that should have been quoted pushes every later cell into the wrong column."""
        width = self._widths.get(self._layout.header)
        if not width or max(row.cells) < width:
            return
        if all(column.key == IGNORE for column in self._layout.columns if column.place >= width):
            raise Refusal(
                f"It runs to column {letter(max(row.cells))}, past the last heading."
                " Put quotes round any text that holds a separator, or give the column a heading."
            )

    def _entry(self, row: Row, cells: dict[str, str]) -> Entry:
        entry = Entry(row.number, cells, None, None, None)
        for key, text in cells.items():
            try:
                require_plain(key, text)
                if key == "name":
                    entry = entry._replace(name=read_value(LACE, key, text))
                elif key == "number":
                    entry = entry._replace(number=read_value(LACE, key, text))
                elif key == "game":
                    entry = entry._replace(game=read_game(text))
            except Refusal as refusal:
                raise BadCell(self._columns[key], refusal.message) from None
        return entry


def _who(cells: dict[str, str]) -> str:
    return " ".join(f"{cells.get('number', '')} {cells.get('name', '')}".split())[:60]


class StepMaker:
    """Works out what each row would do. `game` is that of a newcomer whose row doesn't say."""

    def __init__(self, matcher: Matcher, source: str, setting: Setting, choices: Choices, game: Game[Any]) -> None:
        self._matcher = matcher
        self._source = source
        self._setting = setting
        self._choices = choices
        self._game = game
        self._claimed: dict[tuple[str, object], Entry] = {}
        self._unnumbered: set[int] = set()

    def steps(self, rows: list[Entry | Step]) -> list[Step]:
        steps = []
        for done, row in enumerate(rows):
            progress("Checking rows", done, len(rows))
            if isinstance(row, Step):
                steps.append(row)
                continue
            try:
                steps.append(self._step(row))
            except Refusal as refusal:
                steps.append(Step(row.row, "bad", _who(row.cells), refusal.message))
        return list(self._numbered(steps))

    def _step(self, entry: Entry) -> Step:
        match = self._matcher.match(entry)
        if twin := self._claim(entry, match):
            return Step(entry.row, "skipped", entry.name or str(entry.number), f"the same as row {twin.row}")
        if match.kind == "removed":
            step = Step(entry.row, "skipped", _who(entry.cells), f"{entry.name} has been removed from the cast")
        elif match.kind == "unsure":
            question = f"No. {entry.number} is {match.resembles}. Is {entry.name} their new name, or someone new?"
            step = Step(entry.row, "unsure", _who(entry.cells), question)
        elif match.known:
            step = self._update(entry, match.known, match.withheld)
        else:
            step = self._newcomer(entry, match.withheld)
        return step._replace(remark=match.remark, resembles=match.resembles, could_rename=match.could_rename)

    def _claim(self, entry: Entry, match: Match) -> Entry | None:
        """No two rows may be about one character. Gives an earlier row that says just the same, if there is one."""
        claims: list[tuple[str, object, object]] = []
        if entry.number is not None and "number" not in match.withheld:
            claims.append(("the number", entry.number, entry.number))
        if entry.name:
            claims.append(("the name", plain(entry.name), entry.name))
        if match.known:
            claims.append(("the character", match.known.member.person.id, match.known.member.person.name))
        for what, value, shown in claims:
            first = self._claimed.setdefault((what, value), entry)
            if first is entry:
                continue
            if first.cells == entry.cells:
                return first
            raise Refusal(f"Row {first.row} has {what} {shown} too.")
        return None

    def _update(self, entry: Entry, known: Known, withheld: frozenset[str]) -> Step:
        old = known.member.person
        if entry.game and entry.game is not game_of(old):
            raise Refusal(f"{old.name} plays {game_of(old).title}, and a character can't change games.")
        recollection = self._matcher.recollection(known)
        comparison = RowComparison(known, recollection, entry.row, entry.cells, withheld, self._setting, self._choices)
        update, differences, cells = comparison.result()
        person = update.member.person
        changed = update.member != known.member
        verdict: Verdict = "changed" if changed else "same"
        if any(difference.winner is None for difference in differences):
            verdict = "clash"
        return Step(
            entry.row,
            verdict,
            f"{person.number} {person.name}",
            ", ".join(update.changes),
            member=update.member if changed else None,
            kept=tuple(update.kept),
            differences=tuple(differences),
            memory=recollection.after_import(cells),
            character=old.id,
            old_name=old.name if old.name != person.name else "",
        )

    def _newcomer(self, entry: Entry, withheld: frozenset[str]) -> Step:
        game = entry.game or self._game
        blank = blank_member(game, entry.name or "")
        update = updated(blank, entry.cells, self._setting, new=True)
        cells = first_cells(update.member, entry.cells, self._setting)
        if entry.number is None or "number" in withheld:
            self._unnumbered.add(entry.row)
            cells.pop("number", None)
        if entry.number is not None and "number" in withheld:
            cells["number"] = Marks(mark(entry.number), OVERRULED)
        memory = Recollection(RosterMemory(""), game, self._source).after_import(cells)
        words = " ".join(", ".join(update.changes).split())
        return Step(entry.row, "new", f"{entry.number} {entry.name}", words, update.member, memory=memory)

    def _numbered(self, steps: list[Step]) -> Iterable[Step]:
        """Newcomers with no number follow everyone who has one, in the cast or further down the file."""
        given = [step.member.person.number for step in steps if step.member and step.row not in self._unnumbered]
        numbers = count(max([*self._matcher.by_number, *given], default=0) + 1)
        for step in steps:
            if step.row not in self._unnumbered or not step.member:
                yield step
                continue
            number = next(numbers)
            name = step.member.person.name
            if number > HIGHEST_NUMBER:
                yield Step(step.row, "bad", name, f"Numbers stop at {HIGHEST_NUMBER}. Give this row one.")
            else:
                yield step._replace(who=f"{number} {name}", member=with_values(step.member, {"number": number}))
