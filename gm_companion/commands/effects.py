"""What a command asks `app` to do for it, since a command itself touches nothing."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Wait(NamedTuple):
    seconds: int


class Pace(NamedTuple):
    speed: int


class SaveCopy(NamedTuple):
    path: str


class Answer(NamedTuple):
    message: str
    data: dict[str, Any] | None = None
    content: bytes = b""  # For the job's file.


class Job(NamedTuple):
    """Work that a preview leaves out. `work(*arguments)` gives the answer, or raises a refusal.

    The window hands a `slow` one to a worker process and never waits for it, so `work` must be at the top level of
    its module, and the arguments plain values.
    """

    work: Callable[..., Answer]
    arguments: tuple[Any, ...]
    file: str = ""  # Where the answer's content goes. With none, an answer that play has overtaken is dropped.
    slow: bool = True


Effect = Wait | Pace | SaveCopy | Job
