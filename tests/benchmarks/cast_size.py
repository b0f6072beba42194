"""Commands for the whole cast, and how much longer each takes with ten times as many people."""

import gc
import time
from collections.abc import Iterator
from unittest.mock import patch

from gm_companion.campaign.records import Title
from gm_companion.language.request import Request
from gm_companion.session.clocks import DrivenClock, SystemClock
from gm_companion.session.preferences import home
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
    """By CPU time, without the disk or the window."""
    for line, usual, large in zip(LINES, _costs(CAST), _costs(10 * CAST), strict=True):
        target = TARGET if line in WITH_A_TARGET else None
        yield Figure(f"{line[:32]}: {large:.0f} ms for {10 * CAST:,}", large / usual, "times", target)


def _costs(cast: int) -> list[float]:
    path = home() / f"cast of {cast}.toml"
    create_campaign(path, Title("A large cast", practice=True))
    costs = []
    with patch("os.fsync"), Session(path, DrivenClock(SystemClock().wall())) as session:
        for _ in range(cast // CAST):
            session.run(f"add Guard x{CAST} npc=yes")
        for line in LINES:
            costs.append(min(_cost(session, line) for _ in range(REPEATS)))
            session.run(line)
    return costs


def _cost(session: Session, line: str) -> float:
    gc.disable()  # As in the window, which collects between commands.
    began = time.thread_time()
    session.preview(Request(line))
    took = time.thread_time() - began
    gc.enable()
    return took * 1000
