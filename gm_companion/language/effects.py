"""What a command asks the session to do for it, since a command itself touches nothing."""

from collections.abc import Callable, Hashable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from gm_companion.campaign.records import Change
from gm_companion.campaign.safety import SafetyNote
from gm_companion.language.file_tasks import FileTask
from gm_companion.language.request import Request

Item = TypeVar("Item")


class Wait(NamedTuple):
    """Move a practice clock on."""

    seconds: int


class Pace(NamedTuple):
    """Set how fast a practice clock runs."""

    speed: int


class SaveCopy(NamedTuple):
    path: str


class Remember(NamedTuple):
    """Bookkeeping, which is saved if the campaign can be changed from here, and is no step for undo."""

    changes: tuple[Change, ...]


class KeepSafetyNotes(NamedTuple):
    """All the players' safety notes, as they are to be. They are saved outside the journal."""

    notes: tuple[SafetyNote, ...]
    remember: tuple[Change, ...] = ()  # As for `Remember`.


class Answer(NamedTuple):
    """What a job gives back."""

    message: str
    data: dict[str, Any] | None = None
    content: bytes = b""  # For the job's file.
    brief: str = ""  # As `Call.brief`.


class Export(NamedTuple):
    """A job's answer, with bookkeeping that is true only once its file has been written."""

    answer: Answer
    remember: tuple[Change, ...] = ()


class Job(NamedTuple):
    """Work that a preview leaves out. `work(*arguments)` gives the answer, or raises a refusal.

    The window hands a `slow` one to a worker process and never waits for it, so `work` must be at the top level of
    its module, and the arguments plain values.
    """

    work: Callable[..., Answer | Export]
    arguments: tuple[Any, ...]
    file: str = ""  # Where the answer's content goes. With none, an answer that play has overtaken is dropped.
    slow: bool = True
    is_personal: bool = False  # Its file holds safety notes, as one that it replaces is likely to.
    writes_its_file: bool = False  # It is too large to hand back, so the work sees to that.
    scratch: Path | None = None  # A folder of the work's own, to be cleared away if it is stopped.


class Fetch(NamedTuple):
    """Slow reading that a command can't be worked out without. A preview may start it, unless it `writes`.

    `keep` is given what `work(*arguments)` returned, or its refusal, and the line is then run again.
    """

    work: Callable[..., object]
    arguments: tuple[Any, ...]
    keep: Callable[[Any], None]
    key: Hashable  # The same for two that would read the same.
    writes: bool = False
    only_for: Request | None = None  # What is kept serves this very request, so no copy will do in its place.


class Gathered(Generic[Item]):
    """An argument that grows with the cast. A preview never makes it, and the window makes it a little at a time."""

    def __init__(self, make: Callable[[], Iterator[Item]]) -> None:
        self._make = make

    def __iter__(self) -> Iterator[Item]:
        return self._make()


Effect = Wait | Pace | SaveCopy | Remember | KeepSafetyNotes | Job | Fetch | FileTask
progress_listener: ContextVar[Callable[[str, int, int], None]] = ContextVar("progress_listener")


def progress(doing: str, done: int = 0, total: int = 0) -> None:
    """For slow work to call as often as it likes. A `total` of 0 means that the end isn't known."""
    if listener := progress_listener.get(None):
        listener(doing, done, total)
