"""What passes between the window and the worker. It is apart from the parsers so that the window needn't load them."""

from typing import Literal, NamedTuple

from gm_companion.campaign.records import Anyone
from gm_companion.storage.rosters.grid import letter

Verdict = Literal["new", "changed", "same", "skipped", "bad"]


class Member(NamedTuple):
    """Someone as a roster has them. XP and purse are what their ledgers come to."""

    person: Anyone
    xp: int = 0
    purse: int = 0


class Choices(NamedTuple):
    """What the GM has said about a file. All else is worked out."""

    sheet: str = ""
    header: int | None = None  # The row of headings; 0 if there is none.
    game: str = ""
    clear: bool = False  # What the file leaves out is taken off the sheets.
    columns: tuple[tuple[str, str], ...] = ()  # A heading or a column's letter, and the field that it holds.


class Column(NamedTuple):
    place: int
    heading: str
    key: str  # Or IGNORE.
    sample: str

    @property
    def letter(self) -> str:
        return letter(self.place)

    @property
    def called(self) -> str:
        return " ".join(self.heading.split())[:40] or f"column {self.letter}"


class Step(NamedTuple):
    row: int
    verdict: Verdict
    who: str
    words: str  # The changes, or the reason.
    member: Member | None = None  # As they will be, if new or changed. A newcomer has no id yet.
    kept: tuple[str, ...] = ()


class Plan(NamedTuple):
    sheets: tuple[str, ...] = ()  # Those that hold anything.
    sheet: str = ""
    unread: tuple[str, ...] = ()
    header: int = 0
    game: str = ""  # Of a newcomer whose row doesn't say.
    columns: tuple[Column, ...] = ()
    steps: tuple[Step, ...] = ()
    trouble: str = ""  # With the file as a whole.

    def having(self, *verdicts: Verdict) -> list[Step]:
        return [step for step in self.steps if step.verdict in verdicts]
