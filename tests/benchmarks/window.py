"""The real window on a large event, with the real clock and the real journal."""

import os
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gm_companion.ui.shell.window_body import WindowBody
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import calls, large_event
from tests.benchmarks.stage import pause, window_on

COMMANDS, TYPED_IN_FULL = 300, 30
OVER_A_SYNC, KEYSTROKE = 16, 50


def figures() -> Iterator[Figure]:
    with window_on(large_event()) as window:
        controller = window.body.controller
        yield Figure("Load: characters", len(controller.present.campaign.cast), "")
        yield Figure("Load: countdowns on the rail", len(controller.watch.rail), "")
        yield Figure("Load: entries of history", controller.session.history.last_entry, "")
        by_kind, appends, keystrokes = _commands(window.body)
    everything = [took for each in by_kind.values() for took in each]
    usual, sync = percentile(everything, 50), percentile(appends, 99)
    yield Figure(
        "Enter to saved and painted, p99 (baseline: append and sync)",
        percentile(everything, 99),
        "ms",
        sync + OVER_A_SYNC,
        sync,
    )
    yield Figure("  median", usual, "ms", None, percentile(appends, 50))
    for kind, samples in by_kind.items():
        yield Figure(f"  {kind}, median", percentile(samples, 50), "ms")
    plain = percentile(plain_keystrokes(), 99)
    yield Figure("Keystroke to preview, p99 (baseline: a text box)", percentile(keystrokes, 99), "ms", KEYSTROKE, plain)
    with window_on(large_event(10)) as window:
        everything = [took for each in _commands(window.body)[0].values() for took in each]
    yield Figure(
        "Enter to saved and painted at ten times the load, median", percentile(everything, 50), "ms", 2 * usual, usual
    )


def _commands(body: WindowBody) -> tuple[dict[str, list[float]], list[float], list[float]]:
    dice, bar, paints = random.Random(2), body.bar, _Paints(body.strip.message)
    by_kind: dict[str, list[float]] = {}
    keystrokes, appends = [], []
    for number, (kind, line) in enumerate(islice(calls(dice), COMMANDS)):
        bar.setText("" if number < TYPED_IN_FULL else line[:-1])
        for letter in line[len(bar.text()) :]:
            took = until_painted(partial(QTest.keyClick, bar, letter))
            keystrokes += [took] * (number < TYPED_IN_FULL)
        pause(dice.uniform(0.05, 0.25))  # At random, so that some commands fall during a save or a tick.
        paints.count = 0
        by_kind.setdefault(kind, []).append(until_painted(partial(QTest.keyClick, bar, Qt.Key.Key_Return)))
        if bar.text() or body.controller.session.unsaved or not paints.count:
            raise RuntimeError(f"“{line}” was not accepted, saved and painted: {body.strip.message.whole}")
        appends.append(_append_and_sync(body.controller.session.path.with_suffix(".baseline")))
    return by_kind, appends, keystrokes


class _Paints(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def until_painted(act: Callable[[], object]) -> float:
    """Milliseconds until the display has been given everything that the act changed."""
    start = time.perf_counter()
    act()
    QApplication.sync()
    return (time.perf_counter() - start) * 1000


def plain_keystrokes() -> list[float]:
    box = QLineEdit()
    box.show()
    pause(0.5)
    samples = [until_painted(partial(QTest.keyClick, box, letter)) for letter in "17 3b 1la -4 " * 20]
    box.close()
    return samples


def _append_and_sync(path: Path) -> float:
    start = time.perf_counter()
    with path.open("ab", buffering=0) as file:
        file.write(b"x" * 400)
        os.fsync(file.fileno())
    return (time.perf_counter() - start) * 1000
