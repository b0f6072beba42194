"""From starting a process to its first answer, and the memory that it then holds: the window, and `run`."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from gm_companion.session.clocks import SystemClock
from gm_companion.session.computer.preferences import Preferences, home
from gm_companion.session.sample import create_sample
from tests.benchmarks.figure import Figure
from tests.benchmarks.load import large_event

ROOT = Path(__file__).resolve().parents[2]
REPEATS = 5
SETTLING = 8  # Seconds, for whatever follows a launch in the background.
WINDOW = ["-m", "tests.benchmarks.first_paint"]
RUN = ["-m", "gm_companion", "run"]

Arguments = list[str | Path]


def figures() -> Iterator[Figure]:
    Preferences().save()
    sample = create_sample(home() / "samples", SystemClock().wall())
    usual = large_event()
    tenfold = large_event(10)
    bare, small, big, huge = _in_turn("ready", *([*WINDOW, each] for each in ("bare", sample, usual, tenfold)))
    yield Figure("Launch to a usable window, usual load (baseline: a bare one)", big, "ms", 2 * bare, bare)
    yield Figure("Launch to a usable window, sample", small, "ms", 2 * bare, bare)
    yield Figure("Launch to a usable window, ten times the load", huge, "ms", 10 * big, big)
    bare, small, big = _in_turn("14", ["-c", "print(input())"], [*RUN, sample], [*RUN, usual])
    yield Figure("run with one query, sample (baseline: bare Python)", small, "ms", 250, bare)
    yield Figure("run with one query, usual load", big, "ms", 250, bare)

    empty, _ = _memory("empty")
    own, workers = _memory(large_event())
    yield Figure("Memory at the usual load (baseline: an empty window)", own, "MB", 2 * empty, empty)
    yield Figure("… and what its worker processes add", workers, "MB")
    yield Figure("Memory at ten times the load", _memory(tenfold)[0], "MB", 10 * own, own)


def _in_turn(expected: str, *commands: Arguments) -> list[float]:
    """The median of each. Taking turns shares out whatever else the machine is doing; the first round only warms it."""
    rounds = [[_time_to_answer(expected, command) for command in commands] for _ in range(1 + REPEATS)]
    return [median(samples) for samples in zip(*rounds[1:], strict=True)]


def _time_to_answer(expected: str, arguments: Arguments) -> float:
    start = time.perf_counter()
    with _answered(expected, arguments):
        return (time.perf_counter() - start) * 1000


def _memory(opened: str | Path) -> tuple[float, float]:
    """In MB: what is resident in the window's process, and what its workers hold that they don't share with it."""
    with _answered("ready", [*WINDOW, opened]) as window:
        time.sleep(SETTLING)
        workers = sum(worker.memory_full_info().uss for worker in window.children(recursive=True))
        return window.memory_info().rss / 1e6, workers / 1e6


@contextmanager
def _answered(expected: str, arguments: Arguments) -> Iterator[psutil.Process]:
    """A process that has just written its first line."""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, cwd=ROOT) as process:
        try:
            process.stdin.write(b"show 14\n")
            process.stdin.flush()
            line = process.stdout.readline().decode(errors="replace")
            if expected in line:
                yield psutil.Process(process.pid)
        finally:
            process.terminate()
            _, errors = process.communicate()
    if expected not in line:
        raise RuntimeError(f"{arguments} answered: {line}{errors.decode(errors='replace')}")
