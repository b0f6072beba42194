"""Ending a large event, and what follows it."""

import pickle
import time
from collections.abc import Callable, Iterator

from gm_companion.campaign.records import Title
from gm_companion.language.effects import Job
from gm_companion.language.request import Request
from gm_companion.session.clocks import DrivenClock, SystemClock
from gm_companion.session.computer.preferences import home
from gm_companion.session.session import Session
from gm_companion.storage.store import create_campaign
from tests.benchmarks.figure import Figure

CAST, CALLS, TARGET_MS = 500, 2000, 50


def figures() -> Iterator[Figure]:
    path = home() / "between.toml"
    create_campaign(path, Title("Between", practice=True))
    with Session(path, DrivenClock(SystemClock().wall())) as session:
        session.run(f"add Guard x{CAST} hp=9")
        yield _timed(f"Start an event with {CAST} present", lambda: session.run("event start with *"))
        for call in range(CALLS):
            session.run(f"{call % CAST + 1} 1b" if call < 2 * CAST else f"give {call % CAST + 1} 1 mark")
        yield _timed(f"A payment, after {CALLS - 2 * CAST}", lambda: session.run("pay 1 1 bit to 2"))
        yield _timed(f"Share loot among {CAST}", lambda: session.run("share 1 gold bar among present"))
        yield _timed(f"Preview the end, {CAST} wounded", lambda: session.preview(Request("event end xp=3")))
        yield _timed(f"End it, {CAST} wounded", lambda: session.run("event end xp=3"))
        yield _timed(f"Start {CAST} on a week's work", lambda: session.run("work * Drill 1w"))
        yield _timed(f"Advance, completing {CAST}", lambda: session.run("advance next"))
        job = session.preview(Request("export chronicle between.md")).effect
        assert isinstance(job, Job)
        yield _timed(f"Hand a chronicle of {CALLS} entries to the worker", lambda: pickle.dumps(job.arguments))


def _timed(name: str, work: Callable[[], object]) -> Figure:
    began = time.thread_time()
    work()
    return Figure(f"{name} (CPU)", (time.thread_time() - began) * 1000, "ms", TARGET_MS)
