"""How late an alarm is painted, at the usual load, while the app is busy with something else."""

import random
import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from gm_companion.language.words import quote
from gm_companion.session.computer.preferences import home
from gm_companion.ui.controller import Controller
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import large_event
from tests.benchmarks.stage import pause, window_on

ALARMS, APART, TARGET = 100, 0.11, 50


def figures() -> Iterator[Figure]:
    busy = {
        "with nothing else to do": "",
        "during saves": "note Still here",
        "during plans": "plan",
        "during prints": f"print sheets {quote(str(home() / 'sheets.pdf'))}",
    }
    with window_on(large_event()) as window:
        baseline = percentile(_bare_timer(), 99)
        for name, line in busy.items():
            late = lateness(window.body.controller, line)
            yield Figure(f"Alarm lateness, p99, {name}", percentile(late, 99), "ms", TARGET, baseline)


def lateness(controller: Controller, line: str, paint: Callable[[], None] = QApplication.sync) -> list[float]:
    """Timers are started a moment apart, so that they run out a moment apart while `line` is run again and again."""
    dice, started, late = random.Random(3), time.monotonic(), []
    length = round(ALARMS * APART * 1.6) + 3
    known = set(controller.present.campaign.timers)
    for _ in range(ALARMS):
        controller.run(f"timer {length}s real", select=False)
        pause(dice.uniform(0, APART))
    waiting = {key: controller.present.timer_ends(each) for key, each in controller.present.campaign.timers.items()}
    ours = waiting = {key: ends for key, ends in waiting.items() if key not in known}

    def rang() -> None:
        nonlocal waiting
        paint()
        now, ringing = (
            controller.session.present().moment.at,
            {alarm.deadline.subject for alarm in controller.watch.alarms},
        )
        late.extend(now - waiting[key] for key in ringing & waiting.keys())
        waiting = {key: ends for key, ends in waiting.items() if key not in ringing}

    pause(max(0, started + length - 1.5 - time.monotonic()))
    controller.updated.connect(rang)
    while waiting:
        if line:
            controller.run(line, select=False)
        pause(2.5 if line.startswith("print") else 1)
    controller.updated.disconnect(rang)
    for key in ours:
        controller.run(f"cancel {quote(controller.present.campaign.timers[key].name)}")
        pause(APART / 2)  # As a person would, or nothing else could happen meanwhile.
    return late


def _bare_timer() -> list[float]:
    late = []
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer, interval=20)
    timer.timeout.connect(lambda: late.append((time.perf_counter() - start) * 1000 - 20))
    for _ in range(ALARMS):
        start = time.perf_counter()
        timer.start()
        pause(0.03)
    return late
