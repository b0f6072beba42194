"""The real window on a large event, with the real clock and the real journal."""

import os
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QWidget

from gm_companion.app.clocks import SystemClock
from gm_companion.ui.event_view import EventView
from gm_companion.ui.launch import open_window
from gm_companion.ui.sounds import Sounds
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import calls, large_event
from tests.benchmarks.machine import application

COMMANDS, TYPED_IN_FULL, IDLE_SECONDS = 300, 30, 20
TARGET_MS, TARGET_IDLE = 50, 2
RANKS = {"median": 50, "p99": 99, "worst": 100}


def figures() -> Iterator[Figure]:
    app = application()
    app.setCursorFlashTime(0)
    empty = _shown(QMainWindow())
    idle_when_empty = _idle()
    empty.close()
    window = _shown(open_window(app, large_event(), SystemClock(), Sounds(app)))
    window.set_muted(True)
    try:
        desk = window.view.desk
        yield Figure("Load: characters", len(desk.present.campaign.cast), "")
        yield Figure("Load: countdowns on the rail", len(desk.watch.rail), "")
        yield Figure("Load: entries of history", len(desk.session.history.shown), "")
        name = f"Idle for {IDLE_SECONDS} s, of a core (baseline: an empty window)"
        yield Figure(name, _idle(), "%", TARGET_IDLE, idle_when_empty)
        yield from _commands(window.view)
    finally:
        window.close()


def _commands(view: EventView) -> Iterator[Figure]:
    dice, bar, paints = random.Random(2), view.bar, _Paints(view.strip.message)
    by_kind: dict[str, list[float]] = {}
    keystrokes, appends = [], []
    for number, (kind, line) in enumerate(islice(calls(dice), COMMANDS)):
        bar.setText("" if number < TYPED_IN_FULL else line[:-1])
        for letter in line[len(bar.text()) :]:
            took = _until_painted(partial(QTest.keyClick, bar, letter))
            keystrokes += [took] * (number < TYPED_IN_FULL)
        _pause(dice.uniform(0.05, 0.25))  # At random, so that some commands fall during a save or a tick.
        paints.count = 0
        by_kind.setdefault(kind, []).append(_until_painted(partial(QTest.keyClick, bar, Qt.Key.Key_Return)))
        if bar.text() or view.desk.session.unsaved or not paints.count:
            raise RuntimeError(f"“{line}” was not accepted, saved and painted: {view.strip.message.whole}")
        appends.append(_append_and_sync(view.desk.session.path.with_suffix(".baseline")))
    everything = [took for each in by_kind.values() for took in each]
    for rank, percent in RANKS.items():
        name = f"Enter to saved and painted, {rank}" + " (baseline: append, fsync)" * (rank == "median")
        yield Figure(name, percentile(everything, percent), "ms", TARGET_MS, percentile(appends, percent))
    for kind, samples in by_kind.items():
        yield Figure(f"  {kind}, median", percentile(samples, 50), "ms", TARGET_MS, percentile(appends, 50))
    plain = _plain_keystrokes()
    for rank, percent in RANKS.items():
        name = f"Keystroke to preview, {rank}" + " (baseline: a text box)" * (rank == "median")
        yield Figure(name, percentile(keystrokes, percent), "ms", TARGET_MS, percentile(plain, percent))


class _Paints(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def _until_painted(act: Callable[[], object]) -> float:
    """Milliseconds until the display has been given everything that the act changed."""
    start = time.perf_counter()
    act()
    QApplication.sync()
    return (time.perf_counter() - start) * 1000


def _plain_keystrokes() -> list[float]:
    box = QLineEdit()
    box.show()
    _pause(0.5)
    samples = [_until_painted(partial(QTest.keyClick, box, letter)) for letter in "17 3b 1la -4 " * 20]
    box.close()
    return samples


def _append_and_sync(path: Path) -> float:
    start = time.perf_counter()
    with path.open("ab", buffering=0) as file:
        file.write(b"x" * 400)
        os.fsync(file.fileno())
    return (time.perf_counter() - start) * 1000


def _shown(window: QMainWindow) -> QMainWindow:
    window.resize(1366, 768)
    window.show()
    window.activateWindow()
    _pause(3)  # Opening, and the save that may follow it, are no part of idling.
    return window


def _idle() -> float:
    start, used = time.perf_counter(), time.process_time()
    _pause(IDLE_SECONDS)
    return 100 * (time.process_time() - used) / (time.perf_counter() - start)


def _pause(seconds: float) -> None:
    """In a real event loop, which sleeps between events and lets the saver's thread run."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()
