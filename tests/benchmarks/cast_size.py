"""Commands for the whole cast, and how much longer each takes with ten times as many people."""

import gc
import time
from collections.abc import Iterator
from unittest.mock import patch

from gm_companion.campaign.records import Title
from gm_companion.language.request import Request
from gm_companion.session.clocks import DrivenClock, SystemClock
from gm_companion.session.computer.preferences import home
from gm_companion.session.session import Session
from gm_companion.storage.store import create_campaign
from tests.benchmarks.figure import Figure

CAST = 100
TARGET = 12
REPEATS = 5
WITH_A_TARGET = ("join Guard* 4", "show public", "remove Guard*")
# In turn, on one campaign.
LINES = (
    "join Guard* 4",
    "next",
    "show public",
    "show initiative",
    "join Guard* 5",
    "roll initiative",
    "condition Guard* Stunned 2",
    "next",
    "back",
    "leave Guard*",
    "event start with *",
    "hit Guard* 1b",
    "heal Guard* 1",
    "down Guard*",
    "show urgent",
    "show deadlines",
    "show cast",
    "respawn Guard*",
    "set Guard* max-hp=9",
    "place Guard* ford",
    "scene Ford Guard*",
    "scene none Guard*",
    "hide Guard*",
    "reveal Guard*",
    "learn Guard* Dodge 10m reaction",
    "skill Guard* Polearms 3",
    "xp Guard* 3 Held the ford",
    "give Guard* 1 mark",
    "show purses",
    "checkout Guard*",
    "checkin Guard*",
    "work Guard* Drill 1w",
    "event end xp=3",
    "join Guard* 3",
    "next",
    "remove Guard*",
    "undo",
)


def figures() -> Iterator[Figure]:
    """By CPU time, without the disk or the window. The two casts take turns, since a machine's speed drifts."""
    with patch("os.fsync"), _with_a_cast(CAST) as small, _with_a_cast(10 * CAST) as large:
        for line in LINES:
            pairs = [(_cost(small, line), _cost(large, line)) for _ in range(REPEATS)]
            usual, tenfold = map(min, zip(*pairs, strict=True))
            target = TARGET if line in WITH_A_TARGET else None
            yield Figure(f"{line}: {tenfold:.0f} ms for {10 * CAST:,}", tenfold / usual, "times", target)
            small.run(line)
            large.run(line)


def _with_a_cast(size: int) -> Session:
    path = home() / f"cast of {size}.toml"
    create_campaign(path, Title("A large cast", practice=True))
    session = Session(path, DrivenClock(SystemClock().wall()))
    for _ in range(size // CAST):
        session.run(f"add Guard x{CAST} npc=yes")
    return session


def _cost(session: Session, line: str) -> float:
    gc.disable()  # As in the window, which collects between commands.
    began = time.thread_time()
    session.preview(Request(line))
    took = time.thread_time() - began
    gc.enable()
    return took * 1000
