"""Resident memory through a long day, in a process of its own. That at launch is in `starting`."""

import random
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.figure import Figure

HOURS = 12


def figures() -> Iterator[Figure]:
    from tests.benchmarks.load import large_event

    first, *_, last = _measured(large_event())
    yield Figure(f"Memory after {HOURS} simulated hours (baseline: after one)", last, "MB", 1.05 * first, first)


def _measured(*arguments: str | Path) -> list[float]:
    done = subprocess.run([sys.executable, "-m", __name__, *arguments], capture_output=True, text=True, check=True)
    return [int(line) / 1e6 for line in done.stdout.split()]


def _report() -> None:
    import psutil

    print(psutil.Process().memory_info().rss)


def _play_a_day(path: Path) -> None:
    """Each hour is painted every ten seconds, with a hit and a healing every two minutes.

    It passes in seconds, so its saves and backups are then given the time that they would have had.
    """
    from PySide6.QtWidgets import QApplication

    from gm_companion.session.clocks import DrivenClock, SystemClock
    from gm_companion.storage.file.breathing import Breathing
    from tests.benchmarks.stage import pause, window_on

    clock, dice = DrivenClock(SystemClock().wall()), random.Random(4)
    with window_on(path, clock) as window:
        controller = window.body.controller
        for _ in range(HOURS):
            for step in range(360):
                clock.wait(10)
                controller.tick()
                if step % 12 == 0:
                    patient = dice.randint(9, 400)
                    controller.run(f"hit {patient} 1b"), controller.run(f"heal {patient} 1"), controller.run("ack")
                QApplication.processEvents()
            while any(isinstance(thread, Breathing) for thread in threading.enumerate()):
                pause(0.5)
            _report()


if __name__ == "__main__":
    _play_a_day(Path(sys.argv[1]))
