"""The plain values that pass between the window and the worker: the GM's choices, and the plan of an import."""

from typing import Literal, NamedTuple

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.tables.rosters import RosterMemory
from gm_companion.features.rosters.columns import CREW
from gm_companion.features.rosters.encodings import TextReading
from gm_companion.storage.spreadsheets.grid import letter

Verdict = Literal["new", "changed", "same", "skipped", "bad", "clash", "unsure"]
Side = Literal["app", "file"]
# both: changed on both sides. earlier: an earlier roster said it. unknown: there is no telling which is newer.
# stale: only the app has changed, which needs no question.
Cause = Literal["both", "earlier", "unknown", "stale"]

ALL = "all"
CLASHES = "clashes"


class Member(NamedTuple):
    """Someone as a roster has them. XP and purse are what their ledgers come to."""

    person: Anyone
    xp: int = 0
    purse: int = 0


class Known(NamedTuple):
    """Someone in the cast, and whether a roster could undo anything that play has done to them."""

    member: Member
    played: bool = False
    ledgers: tuple[str, ...] = ()  # xp and purse, if they have lines.


class Choices(NamedTuple):
    """What the GM has said about a file. All else is worked out."""

    sheet: str = ""
    header: int | None = None  # The row of headings; 0 if there is none.
    game: str = ""
    clear: bool = False  # What the file leaves out is taken off the sheets.
    columns: tuple[tuple[str, str], ...] = ()  # A heading or a column's letter, and the field that it holds.
    encoding: str = ""
    renames: tuple[str, ...] = ()  # Rows that rename whoever has their number; or ALL.
    new: tuple[str, ...] = ()  # Rows that are new characters, whomever they resemble; or ALL.
    keep: tuple[str, ...] = ()  # Where the app's value stands: cells such as C4, rows, columns, CLASHES or ALL.
    take: tuple[str, ...] = ()  # Likewise for the file's.


class Column(NamedTuple):
    place: int
    heading: str
    key: str  # Or IGNORE.
    sample: str
    maybe_names: bool = False  # It holds the characters' names or the players', and only the GM can say which.

    @property
    def letter(self) -> str:
        return letter(self.place)

    @property
    def called(self) -> str:
        return " ".join(self.heading.split())[:40] or f"column {self.letter}"


class Difference(NamedTuple):
    """A cell that says one thing while the app has another, where the file can't simply be taken as the newer."""

    cell: str  # Such as C4.
    title: str
    app: str
    file: str
    cause: Cause
    winner: Side | None  # None until the GM has settled it.


class Step(NamedTuple):
    row: int
    verdict: Verdict
    who: str
    words: str  # The changes, or the reason.
    member: Member | None = None  # As they will be, if new or changed. A newcomer has no id yet.
    kept: tuple[str, ...] = ()
    differences: tuple[Difference, ...] = ()
    memory: RosterMemory | None = None  # As it will be. A newcomer's has no id yet.
    remark: str = ""  # On how the row was matched, where that might surprise.
    old_name: str = ""  # Of whoever the row renames.
    resembles: str = ""  # The name of someone whom the row would rename, or who was removed.
    could_rename: bool = False
    character: str = ""  # The id of whoever the row is about, if they are in the cast already.

    @property
    def clashes(self) -> list[Difference]:
        """Those still to be settled."""
        return [difference for difference in self.differences if difference.winner is None]


class SafetyAnswer(NamedTuple):
    """What one row says of its player's real safety."""

    row: int
    player: str  # Empty if the row doesn't name them.
    character: str  # An id, if the row is about someone who is in the cast already.
    text: str


class Plan(NamedTuple):
    sheets: tuple[str, ...] = ()  # Those that hold anything.
    sheet: str = ""
    unread: tuple[str, ...] = ()
    header: int = 0
    game: str = ""  # Of a newcomer whose row doesn't say.
    columns: tuple[Column, ...] = ()
    steps: tuple[Step, ...] = ()
    trouble: str = ""  # With the file as a whole.
    text: TextReading | None = None  # None for a workbook.
    safety: tuple[SafetyAnswer, ...] = ()
    foreign_numbers: bool = False  # The file's numbers aren't this campaign's, and are not used.

    def having(self, *verdicts: Verdict) -> list[Step]:
        return [step for step in self.steps if step.verdict in verdicts]

    @property
    def maybe_names(self) -> list[Column]:
        """The columns to ask about. A plain Name comes last, since beside another it is likelier the player's."""
        doubtful = [column for column in self.columns if column.maybe_names]
        return sorted(doubtful, key=lambda column: "name" in column.heading.casefold())

    @property
    def lists_the_crew(self) -> bool:
        return any(column.key == CREW for column in self.columns)

    @property
    def settles_clashes(self) -> bool:
        return any(each.winner and each.cause != "stale" for step in self.steps for each in step.differences)

    @property
    def is_ready(self) -> bool:
        return not self.trouble and not self.having("bad", "clash", "unsure")
