"""Opening, saving and one command, at the usual load and at ten times it."""

import random
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from gm_companion.session.clocks import SystemClock
from gm_companion.session.computer.preferences import home
from gm_companion.session.saving import saver
from gm_companion.session.session import Session
from gm_companion.storage.journal.log import Journal
from gm_companion.ui.launch import collect_garbage_seldom
from tests.benchmarks.figure import Figure, percentile
from tests.storage.large import large_campaign

LOADS = ((500, 50_000), (5000, 500_000))


def figures() -> Iterator[Figure]:
    collect_garbage_seldom()  # As the window does.
    usual = {}
    for characters, entries in LOADS:
        path = large_campaign(home() / f"{characters}.toml", characters, entries, SystemClock().wall())
        load = f"{characters:,} and {entries:,}"
        found = {
            "journal": median(_timed(Journal, path.with_suffix(".history") / "journal.log") for _ in range(5)),
            "open": median(_timed(Session, path, SystemClock()) for _ in range(5)),
            "memory": _memory(path),
        }
        found["command"], late = _commands(path, characters)
        most = {key: value * (2 if key == "command" else 10) for key, value in usual.items()} or {"journal": 40}
        yield Figure(f"Opening the journal, {load}", found["journal"], "ms", most.get("journal"))
        yield Figure(f"Opening the campaign, {load}", found["open"], "ms", most.get("open"))
        yield Figure(f"The same with nothing cached, {load}", _timed(_uncached, path), "ms")
        yield Figure(f"Memory that the open campaign adds, {load}", found["memory"], "MB")
        yield Figure(f"A timer, saved, median, {load}", found["command"], "ms", most.get("command"))
        yield Figure(f"Lateness during a save and a backup, p99, {load}", percentile(late, 99), "ms", 50)
        yield Figure(f"Lateness during a save and a backup, worst, {load}", max(late), "ms")
        usual = found


def _timed(work, *arguments) -> float:
    start = time.thread_time()
    work(*arguments)
    return (time.thread_time() - start) * 1000


def _uncached(path: Path) -> None:
    for each in (path.with_suffix(".history") / "cache").iterdir():
        each.unlink()
    Session(path, SystemClock())


def _memory(path: Path) -> float:
    tracemalloc.start()
    session = Session(path, SystemClock())
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    session.close()
    return held / 1e6


def _commands(path: Path, characters: int) -> tuple[float, list[float]]:
    """What a command costs, and how late a thread wakes from a short sleep until the file and a backup are written."""
    dice = random.Random(1)
    with Session(path, SystemClock(), live=True) as session:
        session.run("show urgent")
        cost = median(_timed(session.run, f"timer T{number} 30m") for number in range(50))
        session.run(f"hit {dice.randint(1, characters)} 1b")
        session.run("hide 1,2,3,4,5,6,7,8,9,10")
        time.sleep(saver.DELAY * 0.8)
        late = []
        while (
            session._persistence.store.behind
            or session._persistence._saver._wanted
            or (session._persistence._saver._timer.is_alive())
        ):
            for _ in range(20):
                start = time.perf_counter()
                time.sleep(0.005)
                late.append((time.perf_counter() - start - 0.005) * 1000)
            session.tend()
    return cost, late
