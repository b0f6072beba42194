"""From starting a process to its first answer: the window, and `run` with one query."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from gm_companion.session.clocks import SystemClock
from gm_companion.session.preferences import Preferences, home
from gm_companion.session.sample import create_sample
from tests.benchmarks.figure import Figure
from tests.benchmarks.load import large_event

ROOT = Path(__file__).resolve().parents[2]
REPEATS = 5


def figures() -> Iterator[Figure]:
    Preferences(muted=True).save()  # An alarm would start a process of its own.
    sample, large = create_sample(home() / "samples", SystemClock().wall()), large_event()
    window = ["-m", "tests.benchmarks.first_paint"]
    empty, small, big, huge = _in_turn("ready", window, *([*window, each] for each in (sample, large, large_event(10))))
    yield Figure("Launch to a usable window, sample (baseline: an empty one)", small, "ms", 1.5 * empty, empty)
    yield Figure("Launch to a usable window, usual load", big, "ms", 2 * empty, empty)
    yield Figure("Launch to a usable window, ten times the load", huge, "ms", 10 * big, big)
    run = ["-m", "gm_companion", "run"]
    bare, small, big = _in_turn("14", ["-c", "print(input())"], [*run, sample], [*run, large])
    yield Figure("run with one query, sample (baseline: bare Python)", small, "ms", 200, bare)
    yield Figure("run with one query, usual load", big, "ms", None, bare)


def _in_turn(expected: str, *commands: list[str | Path]) -> list[float]:
    """The median of each. Taking turns shares out whatever else the machine is doing; the first round only warms it."""
    rounds = [[_first_line(expected, command) for command in commands] for _ in range(1 + REPEATS)]
    return [median(samples) for samples in zip(*rounds[1:], strict=True)]


def _first_line(expected: str, arguments: list[str | Path]) -> float:
    command, pipe = [sys.executable, *arguments], subprocess.PIPE
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=ROOT) as process:
        process.stdin.write(b"show 14\n")
        process.stdin.flush()
        line = process.stdout.readline().decode(errors="replace")
        took = (time.perf_counter() - start) * 1000
        _, errors = process.communicate()
    if expected not in line:
        raise RuntimeError(f"{arguments} answered: {line}{errors.decode(errors='replace')}")
    return took
