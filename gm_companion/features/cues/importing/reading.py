"""A spreadsheet's rows as cues. It knows nothing of the campaign, so a worker can do it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from gm_companion.campaign.tables.cues import Watch
from gm_companion.features.cues.arguments import could_be_either_half
from gm_companion.features.cues.changes import MOST_CUES, Details
from gm_companion.features.cues.importing import cells
from gm_companion.features.cues.importing.cells import SheetTime
from gm_companion.features.cues.importing.headings import (
    IGNORE,
    Column,
    Meaning,
    columns_of,
    header_of,
    is_heading,
    sheets_wanted,
)
from gm_companion.features.cues.running_order import NO_WARNING
from gm_companion.features.rosters import encodings
from gm_companion.language.kinds.arguments import tidy
from gm_companion.language.kinds.watch_times import in_figures, in_one_half
from gm_companion.language.words import require_text
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain, split_words
from gm_companion.rules.time_grades import typed
from gm_companion.storage.spreadsheets.books import read_book
from gm_companion.storage.spreadsheets.grid import MOST_ABOVE, Grid, Odd, Row, letter

_NO_TIME_YET = ("tbc", "tba", "tbd", "?", "n/a", "any", "anytime", "waiting")
_FOR_THE_GM = {"gm", "ref", "refs", "referee", "referees", "secret", "secrets", "private"}
_AFTER = re.compile(r"(?:(.*?) )??after (.+)", re.IGNORECASE)
_PLUS = re.compile(r"(.*?) ?\+ ?([0-9].*)")
EVENING = 18
DAWN = 6


class Choices(NamedTuple):
    """What the GM has said about how to read it."""

    sheet: str = ""
    encoding: str = ""
    dates: str = ""
    day: str = ""  # For rows that give none.
    columns: tuple[Meaning, ...] = ()


class CueRow(NamedTuple):
    where: str  # `Row 7`.
    name: str
    details: Details
    watch: Watch | None = None
    after: str = ""  # A cue's name, or whatever else is to set it off.
    seconds: int = 0


class RunningOrder(NamedTuple):
    """What a file holds. With any `faults`, none of it is to be used."""

    rows: list[CueRow]
    faults: list[str]
    remarks: list[str]
    columns: list[Column]
    sheets: list[str]
    encoding: str = ""  # If it had to be assumed.


def read_running_order(path: Path, choices: Choices, today: date) -> RunningOrder | Refusal:
    try:
        book = read_book(path, choices.encoding, is_heading, lambda _: None)
        return _Reader(choices, today).read(book)
    except Refusal as refusal:
        return refusal


class _Reader:
    """Goes down the rows, carrying the day from each to the next."""

    def __init__(self, choices: Choices, today: date) -> None:
        self._choices = choices
        self._today = today
        self._rows: list[CueRow] = []
        self._faults: list[str] = []
        self._remarks: list[str] = []
        self._columns: list[Column] = []
        self._names: Counter[str] = Counter()
        self._day = ""
        self._last: Watch | None = None
        self._order = choices.dates
        self._is_24_hour = False

    def read(self, book: Sequence[Grid]) -> RunningOrder:
        best, *others = sheets_wanted(book, self._choices.sheet)
        grids = [best]
        if self._day_in(best.name):  # A sheet for each day.
            grids = [grid for grid in book if grid is best or (grid in others and self._is_a_days_sheet(grid))]
        for grid in grids:
            self._read_sheet(grid, f"{grid.name}, row" if len(grids) > 1 else "Row")
        if unread := [f"“{grid.name}”" for grid in others if grid not in grids and grid.rows]:
            self._remarks.append(f"Sheets not read: {listed(unread)}.")
        if ignored := [each.heading[:40] or letter(each.place) for each in self._columns if each.field == IGNORE]:
            self._remarks.append(f"Columns not read: {listed(ignored)}.")
        sheets = [grid.name for grid in book if grid.name]
        return RunningOrder(self._rows, self._faults, self._remarks, self._columns, sheets, self._encoding(best))

    def _is_a_days_sheet(self, grid: Grid) -> bool:
        return bool(grid.rows and not grid.hidden and self._day_in(grid.name))

    def _encoding(self, grid: Grid) -> str:
        source = grid.source
        if not source or self._choices.encoding or not (source.is_assumed or source.has_gaps):
            return ""
        texts = [text[:40] for row in grid.rows for text in row.cells.values() if not text[:40].isascii()]
        name = encodings.standard_name(source.encoding)
        reading = encodings.TextReading(name, True, source.has_gaps, tuple(dict.fromkeys(texts))[:3])
        if source.has_gaps:
            self._faults.append(f"{encodings.as_read(reading)} Say its code page, as in encoding=cp1250.")
        else:
            others = listed(encodings.other_choices(reading)[:3], "or") or "encoding=NAME"
            self._remarks.append(f"{encodings.as_read(reading)} If that is wrong, try {others}.")
        return name

    def _read_sheet(self, grid: Grid, lead: str) -> None:
        if grid.trouble:
            raise Refusal(grid.trouble)
        if not grid.rows:
            raise Refusal("It is empty.")
        header = header_of(grid)
        rows = [row for row in grid.rows if row.number > header.number and row.cells != header.cells]
        if len(rows) > MOST_CUES + MOST_ABOVE:
            raise Refusal(f"It has {len(rows):,} rows, and a campaign can have {MOST_CUES:,} cues.")
        self._columns = columns_of(header, rows, self._choices.columns)
        if not any(column.field == "name" for column in self._columns):
            self._faults.append("No column is headed Cue, Name or What. Head one so, or say which: columns=B:name")
            return
        self._survey(rows)
        above = [text for row in grid.rows if row.number < header.number for text in row.cells.values()]
        days = [*map(self._day_in, reversed(above)), self._day_in(grid.name)]
        self._day = self._choices.day or next(filter(None, days), "")
        self._last = None
        for row in rows:
            where = f"{lead} {row.number}"
            try:
                self._require_sound(row, grid, header)
                self._read_row(row, where)
            except Refusal as refusal:
                self._faults.append(f"{where}: {refusal.message}")

    def _survey(self, rows: Sequence[Row]) -> None:
        """One row may show how the others are to be read."""
        texts = [text for row in rows for field in ("day", "time") for _, text in self._cells(row, field)]
        self._order = self._choices.dates or cells.date_order(texts)
        times = [(text, cells.read_time(text)) for text in texts]
        afternoon = [text for text, time in times if time and time.watch.reading.hour > 12]
        self._is_24_hour = any(not re.search(r"p\.?m", text.lower()) for text in afternoon)

    def _cells(self, row: Row, field: str) -> Iterator[tuple[str, str]]:
        """Each with its heading."""
        for column in self._columns:
            if column.field == field and column.place in row.cells:
                yield column.heading, row.cells[column.place]

    def _cell(self, row: Row, field: str) -> str:
        return next((text for _, text in self._cells(row, field)), "")

    def _day_in(self, text: str) -> str:
        """If that is all that it says, in words."""
        if not text or text.isdecimal():
            return ""
        try:
            return cells.read_day(text, self._today, self._order) or ""
        except Refusal:
            return ""

    def _require_sound(self, row: Row, grid: Grid, header: Row) -> None:
        if grid.width and max(row.cells) >= grid.width[header.number]:
            raise Refusal("It has more cells than there are headings. Does one hold a comma, and need quotes?")
        for column in self._columns:
            text = row.cells.get(column.place, "")
            if column.field == IGNORE:
                continue
            require_text(text)
            if isinstance(text, Odd) and text.kind in ("error", "formula"):
                raise Refusal(f"Column {letter(column.place)} holds {text[:40]}, and no value.")

    def _read_row(self, row: Row, where: str) -> None:
        texts = list(row.cells.values())
        if len(texts) == 1 and self._day_in(texts[0]):  # A heading over that day's cues.
            self._day = self._day_in(texts[0])
            self._last = None
            return
        name = self._cell(row, "name")
        if not name:
            if any(self._cell(row, field) for field in ("notes", "crew", "command", "after", "links", "place")):
                raise Refusal("It has no name for its cue.")
            if not plain(texts[0]).startswith("total"):
                self._take_day(row, None)
            self._remarks.append(f"{where} has no cue, and is left out.")
            return
        cue = self._timed(row, CueRow(where, tidy(name, "A cue's name"), self._details(row)))
        self._rows.append(cue._replace(name=self._distinct(cue)))

    def _details(self, row: Row) -> Details:
        """An empty cell erases nothing."""
        notes = [_note(heading, text, self._count("notes") > 1) for heading, text in self._cells(row, "notes")]
        return Details(
            place=str(self._cell(row, "place")) or None,
            crew=", ".join(text for _, text in self._cells(row, "crew")) or None,
            notes="\n\n".join(notes) or None,
            links="; ".join(text for _, text in self._cells(row, "links")) or None,
            command=str(self._cell(row, "command")) or None,
            warning=self._warning(row),
        )

    def _warning(self, row: Row) -> str | None:
        text = self._cell(row, "warn")
        if not text:
            return None
        if plain(text) == NO_WARNING:
            return NO_WARNING
        return typed(cells.read_wait(text)) or NO_WARNING

    def _count(self, field: str) -> int:
        return sum(column.field == field for column in self._columns)

    def _timed(self, row: Row, cue: CueRow) -> CueRow:
        written = self._cell(row, "time")
        after = self._cell(row, "after")
        time = None
        if _AFTER.fullmatch(written[:300]) or written.startswith("+"):
            after = written
        elif written:
            time = self._time_in(written)
        has_own_day = self._take_day(row, time)
        if not written:
            time = next(filter(None, (_time_with_a_day(text) for _, text in self._cells(row, "day"))), None)
        if time:
            cue = cue._replace(watch=self._watch(time, has_own_day, cue.where))
        elif written and written != after and plain(written) not in _NO_TIME_YET:
            self._remarks.append(f"{cue.where}: “{written[:40]}” is no time on a watch, so {cue.name} waits for you.")
            cue = with_note(cue, f"When: {written}")
        return self._following(row, cue, " ".join(after.split()))

    def _time_in(self, written: str) -> SheetTime | None:
        time = cells.read_time(written)
        if not time and isinstance(written, Odd) and written.kind == "date":
            time = cells.read_time(f"{written} 00:00")  # A workbook's date has a time, even if it is midnight.
        if not time and re.search("[0-9]", written):
            raise Refusal(f"“{written[:60]}” is not a time. Try 14:30, 2:30pm or 20m after Toast.")
        return time

    def _take_day(self, row: Row, time: SheetTime | None) -> bool:
        """Says whether the row gives one. Of a date and a weekday, the date counts."""
        texts = []
        for _, text in self._cells(row, "day"):
            with_time = _time_with_a_day(text)
            texts.append(with_time.day if with_time else text)
        if time and time.day:
            texts.append(time.day)
        days = []
        for text in texts:
            if plain(text) in _NO_TIME_YET:
                continue
            day = cells.read_day(text, self._today, self._order)
            if not day:
                raise Refusal(f"“{text[:60]}” is not a day. Try Saturday, Day 2 or 2027-05-01.")
            days.append(day)
        if days:
            self._day = min(days)  # Figures sort before letters.
        return bool(days)

    def _watch(self, time: SheetTime, has_own_day: bool, where: str) -> Watch:
        reading = time.watch.reading
        if could_be_either_half(time.watch) and not self._is_24_hour:
            either = f"{in_one_half(reading)} or {in_one_half(time.watch.other_half)}"
            raise Refusal(f"{reading.hour}:{reading:%M} could be morning or afternoon. Write {either}.")
        if not self._day:
            self._day = "day 1"
            self._remarks.append(f"{where} gives no day, so it is on day 1 of the event.")
        last = self._last
        is_after_midnight = last and last.day == self._day and last.reading.hour >= EVENING and reading.hour < DAWN
        day = self._day
        if time.days_later:
            day = cells.next_day(day)
        elif is_after_midnight and has_own_day:
            self._remarks.append(f"{where}: {in_figures(reading)} is early on {day.title()}, and not the night after.")
        elif is_after_midnight:
            day = self._day = cells.next_day(day)
            self._remarks.append(f"{where} comes after midnight, so it is on {day.title()}.")
        self._last = Watch(day, in_figures(reading))
        return self._last

    def _following(self, row: Row, cue: CueRow, after: str) -> CueRow:
        """`Toast`, `20m after Toast`, `Toast + 20m`; or `+20m`, after the row above."""
        given = [(heading, text) for heading, text in self._cells(row, "wait") if plain(text) not in _NO_TIME_YET]
        waits = [cells.read_wait(text, heading) for heading, text in given]
        if not after or plain(after) in _NO_TIME_YET:
            if any(waits):
                raise Refusal("It has a wait, but no cue to come after.")
            return cue
        if waits:
            return cue._replace(after=after, seconds=waits[0])
        seconds = 0
        if found := _AFTER.fullmatch(after[:300]):
            lead = found[1] or ""
            if not lead or re.match("[+0-9]|half|an? ", plain(lead)):
                seconds = cells.read_wait(lead or "0")
                after = found[2]
        elif found := _PLUS.fullmatch(after[:300]):
            if not found[1] and not self._rows:
                raise Refusal(f"“{after}” counts from the cue above, and there is none.")
            seconds = cells.read_wait(found[2])
            after = found[1] or self._rows[-1].name
        return cue._replace(after=after, seconds=seconds)

    def _distinct(self, cue: CueRow) -> str:
        """There is a dinner on each day, but a cue is known by its name."""
        name = cue.name
        if self._names[plain(name)] and cue.watch:
            name = f"{cue.name[:100]} ({cue.watch.day.title()})"
        self._names[plain(name)] += 1
        if self._names[plain(name)] > 1:
            name = f"{name[:114]} ({self._names[plain(name)]})"
        if name != cue.name:
            self._remarks.append(f"{cue.where} is another {cue.name}, so it is called {name}.")
        return name


def _time_with_a_day(text: str) -> SheetTime | None:
    time = cells.read_time(text)
    if time and time.day:
        return time
    return None


def _note(heading: str, text: str, is_one_of_several: bool) -> str:
    """A column that is for the GM's eyes is marked so, and stays off the crew's copy."""
    text = text.replace("\r\n", "\n")
    if _FOR_THE_GM.intersection(split_words(plain(heading[:200]))):
        return "\n".join(f"GM: {line}" for line in text.splitlines() if line.strip())
    if is_one_of_several:
        return f"{heading}: {text}"
    return text


def with_note(row: CueRow, note: str) -> CueRow:
    notes = "\n\n".join(filter(None, [note, row.details.notes]))
    return row._replace(details=row.details._replace(notes=notes))
