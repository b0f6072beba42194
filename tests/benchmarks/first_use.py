"""What launch puts off: how long the window is busy with the first key, the first call, and each tab's first opening.

It needs a process of its own, in which nothing has been loaded or done yet.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gm_companion.cli import load_the_window
from tests.benchmarks.figure import Figure

ROOT = Path(__file__).resolve().parents[2]
CALL = "17 1b"
SLIP = "cauterize 17"
LONGEST_STALL = 50


def figures() -> Iterator[Figure]:
    from tests.benchmarks.load import large_event

    command = [sys.executable, "-m", __name__, large_event()]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    for line in done.stdout.splitlines():
        took, name = line.split(maxsplit=1)
        yield Figure(name, float(took), "ms", None if "tab" in name.split() else LONGEST_STALL)


def _measure(path: Path) -> None:
    load_the_window()
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from gm_companion.ui.shell.tabs import TABS
    from tests.benchmarks.stage import pause, window_on

    def painted(action):
        start = time.perf_counter()
        action()
        QApplication.sync()
        took = (time.perf_counter() - start) * 1000
        pause(0.2)
        return took

    with window_on(path) as window:
        bar = window.body.bar
        print(max(painted(partial(QTest.keyClicks, bar, key)) for key in CALL), "The first call: its slowest key")
        print(painted(partial(QTest.keyClick, bar, Qt.Key.Key_Return)), "The first call: Enter")
        print(max(painted(partial(QTest.keyClicks, bar, key)) for key in SLIP), "The first slip: its slowest key")
        bar.clear()
        for title in TABS:
            if title != "Field":
                print(painted(partial(window.body.open_tab, title)), f"First opening of the {title} tab")
                pause(1)


if __name__ == "__main__":
    _measure(Path(sys.argv[1]))
