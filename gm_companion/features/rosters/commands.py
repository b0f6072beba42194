"""Rosters"""

import os
import re
from collections.abc import Iterable
from functools import partial

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.events import checked_in
from gm_companion.campaign.records import GAMES, Anyone, plays
from gm_companion.features.rosters import exporting, fetching, importing
from gm_companion.features.rosters.columns import FIELDS, IGNORE, field_called
from gm_companion.features.rosters.fetching import planned
from gm_companion.features.rosters.shapes import ALL, CLASHES, Choices
from gm_companion.language.arguments import Choice, Clause, Flag, Number, Option, Text
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.company import Company
from gm_companion.language.effects import Fetch, Gathered, Job
from gm_companion.language.grammar import FLAG, Argument, Reading
from gm_companion.language.words import Word, quote
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, did_you_mean, listed, plain

GAME = Option("game", Choice(*(game.word for game in GAMES)))
ROW = "[0-9]{1,7}"
CELL_ROW_OR_COLUMN = f"[a-z]{{1,2}}|[a-z]{{0,2}}{ROW}"


def is_npc(person: Anyone) -> bool:
    """The tabletop games have no short form, so there it is whoever has no player."""
    return person.sheet.is_npc if plays(person, lace.Sheet) else not person.player


def group(present: Present, word: str) -> list[Anyone]:
    if word == "present":
        return list(checked_in(present))
    return [who for who in present.campaign.everyone if word == "all" or is_npc(who) == (word == "npcs")]


class Chosen(Company):
    """Also `all`, `players` and `npcs`."""

    _GROUPS = ("all", "players", "npcs")

    def read(self, reading: Reading) -> list[Anyone]:  # type: ignore[override]
        if (word := reading.words.left[0].keyword) not in self._GROUPS:
            return super().read(reading)
        reading.words.take()
        if found := group(reading.call.present, word):
            return found
        raise Refusal({"all": "Nobody has been added yet.", "npcs": "There are no NPCs."}.get(word, "All are NPCs."))

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [*self._GROUPS, *super().suggest(reading)]


class Meanings(Argument):
    """`C=player`, `"Dietary needs"=ignore`. The first word is the file's name, whatever it looks like."""

    name, stage, optional = "COLUMN=FIELD...", FLAG, True

    def read(self, reading: Reading) -> tuple[tuple[str, str], ...]:
        left = reading.words.left
        typed = [word for word in left[1:] if "=" in word.raw and not Word(word.raw.rpartition("=")[0], 0).unclosed]
        left[:] = [word for word in left if word not in typed]
        pairs = (word.raw.rpartition("=") for word in typed)
        return tuple((Word(column, 0).text, self._field(Word(field, 0).text)) for column, _, field in pairs)

    def _field(self, text: str) -> str:

        if key := IGNORE if plain(text) in ("", IGNORE, "ignored") else field_called(text):
            return key
        hint = did_you_mean(text, [*FIELDS, IGNORE]) or f" Choose {listed([IGNORE, *FIELDS], 'or', most=60)}."
        raise Refusal(f"A roster has no field “{text}”.{hint}")


class Places(Argument):
    """`keep=C4,7,D`: cells, rows and columns of a spreadsheet. It may be said more than once."""

    stage = FLAG
    optional = True

    def __init__(self, key: str, kind: str, pattern: str, *words: str) -> None:
        self.name = f"{key}={kind}"
        self._key = key
        self._pattern = pattern
        self._words = words

    def read(self, reading: Reading) -> tuple[str, ...]:
        left = reading.words.left
        typed = [word for word in left[1:] if word.keyword.startswith(f"{self._key}=")]
        left[:] = [word for word in left if word not in typed]
        return tuple(self._place(text) for word in typed for text in word.keyword.partition("=")[2].split(","))

    def _place(self, text: str) -> str:
        if text in self._words:
            return text
        if re.fullmatch(self._pattern, text):
            return text.upper()
        example = "4,7" if self._pattern == ROW else "C4,7,D"
        raise Refusal(f"{self._key}= takes {listed([f'a list such as {example}', *self._words], 'or')}, not “{text}”.")

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{self._key}={word}" for word in self._words]


class Renames(Places):
    """`renames` for every row, or `renames=4,7` for some."""

    def __init__(self) -> None:
        super().__init__("renames", "ROWS", ROW, ALL)
        self.name = "renames[=ROWS]"

    def read(self, reading: Reading) -> tuple[str, ...]:
        rows = super().read(reading)
        return (ALL,) if Flag("renames").read(reading) else rows

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ("renames",)


class File(Text):
    """To be written. Its ending says what kind it is, and the first is added if it has none."""

    def __init__(self, *endings: str) -> None:
        super().__init__("FILE")
        self.endings = endings

    def read(self, reading: Reading) -> str:
        words = list(reading.words.left)
        file = super().read(reading)
        stem, ending = os.path.splitext(file)
        if not os.path.basename(file).strip(". "):
            raise Refusal(f"Give the file a name, as in cast{self.endings[0]}.")
        if ending.lower() in self.endings or not (ending or words[1:]):
            return file + ("" if ending else self.endings[0])
        offers = [reading.words.offer(f"Use {each}", words, quote(stem + each)) for each in self.endings[:2]]
        raise Refusal(f"“{file}” should end in {listed(self.endings, 'or')}.", *offers)


@command(
    "import",
    Text("FILE"),
    Flag("preview"),
    Flag("clear"),
    Renames(),
    Places("new", "ROWS", ROW, ALL),
    Places("keep", "CELLS", CELL_ROW_OR_COLUMN, CLASHES, ALL),
    Places("take", "CELLS", CELL_ROW_OR_COLUMN, CLASHES, ALL),
    Option("encoding", Text("NAME")),
    Option("sheet", Text("NAME")),
    Option("header", Number("ROW", 0, 1_048_576)),
    GAME,
    Meanings(),
    also="import roster",
    example='import bookings.csv preview "Worked Out"=ignore',
    backup_before="an import",
)
def import_roster(
    call: Call,
    file: str,
    preview: int = 0,
    clear: int = 0,
    renames: tuple[str, ...] = (),
    new: tuple[str, ...] = (),
    keep: tuple[str, ...] = (),
    take: tuple[str, ...] = (),
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    game: str | None = None,
    meanings: tuple[tuple[str, str], ...] = (),
) -> str:
    """Add and update characters from a CSV or xlsx file. `preview` only says what it would do, and a bad row stops it
    all. Nobody is renamed without `renames`. A cell that says what it said last time changes nothing; one changed on
    both sides is a clash, for `keep` (the app's) or `take` (the file's) to settle. An empty cell erases only with
    `clear`. COLUMN is a heading or a letter, and FIELD may be ignore."""

    choices = Choices(
        sheet=sheet or "",
        header=header,
        game=game or "",
        clear=bool(clear),
        columns=meanings,
        encoding=encoding or "",
        renames=renames,
        new=new,
        keep=keep,
        take=take,
    )
    plan = planned(call.campaign, file, choices)
    name = os.path.basename(os.path.abspath(os.path.expanduser(file)))
    if isinstance(plan, Fetch):
        call.effect = plan
        return f"Reading {name}…"

    return importing.run(call, name, plan, bool(preview))


@command("export roster", File(".xlsx", ".csv", ".tsv"), Clause("for", Chosen()), example="export roster cast.xlsx")
def export_roster(call: Call, file: str, chosen: list[Anyone] | None = None) -> str:
    """Write the cast, with your notes, as a spreadsheet that imports back equal. WHO may be players, npcs or
    present."""

    people = chosen or call.campaign.everyone
    cast = Gathered(partial(fetching.members, call.campaign, people))
    call.effect = Job(exporting.exported, (cast, fetching.memories(call.campaign), file), file)
    return f"Writing {counted(len(people), 'character')} to {file}…"
