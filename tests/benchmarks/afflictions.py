"""The worst that an affliction can ask: harm every second, over a long advance."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.figure import Figure
from tests.play import Play

TARGET_MS = 100


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, Play(Path(folder)) as play:
        play.do("add Guy", "add Giant hp=999")
        for line in ("afflict Guy,Giant Acid every 1s harm=1", "advance 1y", "show Guy"):
            yield _timed(play, line, TARGET_MS)
        yield _timed(play, "why Guy", None)


def _timed(play: Play, line: str, target: int | None) -> Figure:
    began = time.thread_time()
    play.do(line)
    return Figure(f"{line} (CPU)", (time.thread_time() - began) * 1000, "ms", target)
