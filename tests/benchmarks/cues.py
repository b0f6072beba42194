"""What a long running order adds to each call."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from gm_companion.session.watch import Watch
from tests.benchmarks.figure import Figure
from tests.play import Play

CUES = 200


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, Play(Path(folder)) as play:
        play.do("add Guy hp=99", "event start")
        baseline = _a_call(play)
        sheet = Path(folder, "plot.csv")
        rows = [f"Cue {n},{2 + n % 2},{13 + n % 10}:{n % 60:02}" for n in range(CUES)]
        sheet.write_text("\n".join(["Cue,Day,Time", *rows]), "utf-8")
        play.do(f'import cues "{sheet}"')
        yield Figure(f"A hit and the rail, with {CUES} cues (baseline: none)", _a_call(play), "ms", baseline=baseline)


def _a_call(play: Play) -> float:
    watch = Watch()
    times = []
    for _ in range(15):
        start = time.perf_counter()
        play.do("Guy 1b")
        watch.look(play.session.present())
        times.append(1000 * (time.perf_counter() - start))
        play.do("undo")
    return median(times)
