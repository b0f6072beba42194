"""How soon the real sound device is handed an alarm's first samples, at the usual load. It makes a noise."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gm_companion.features.clock.commands import acknowledge
from gm_companion.ui.controller import Controller
from gm_companion.ui.shell.header import alarm_box
from gm_companion.ui.shell.window_body import WindowBody
from gm_companion.ui.system import speaker
from gm_companion.ui.system.playback import Playback
from gm_companion.ui.system.sounds import Sounds
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import large_event
from tests.benchmarks.machine import application
from tests.benchmarks.stage import pause, window_on

ALARMS = 100
TARGET = 50
APART = 0.4  # Seconds. A timer of one second then ends halfway between two later commands.


def figures() -> Iterator[Figure]:
    trial = Playback(b"", lambda _: None)
    trial.run()
    if trial.failure:
        print(f"An alarm's first sound can't be measured here. {trial.failure}", flush=True)
        return
    # Each alarm has a sound of its own here. One that shared the last one's would have no first samples to time.
    with _first_samples() as handed, patch.object(alarm_box, "TOGETHER", 0):
        bare = _bare_device(handed)
        with window_on(large_event(), sounds=Sounds(application())) as window:
            controller = window.body.controller
            yield from _summed_up("that falls due", _falling_due(controller, handed, ""), bare)
            yield from _summed_up("that falls due during plans", _falling_due(controller, handed, "plan"), bare)
            yield from _summed_up("that a command brings on", _brought_on(window.body, handed), bare)


def _summed_up(which: str, late: list[float], bare: list[float]) -> Iterator[Figure]:
    yield Figure(f"First sound of an alarm {which}, p99", percentile(late, 99), "ms", TARGET, percentile(bare, 99))
    yield Figure("  median (baseline: a device alone)", percentile(late, 50), "ms", None, percentile(bare, 50))


def _now() -> float:
    return time.perf_counter() * 1000


@contextmanager
def _first_samples() -> Iterator[list[float]]:
    """Lists the instant at which each sound's first samples went to the device."""
    handed: list[float] = []
    playing = speaker.playing

    def timed(feed):
        is_first = True

        def timed_feed(size: int) -> bytes:
            nonlocal is_first
            samples = feed(size)
            if is_first and samples:
                is_first = False
                handed.append(_now())
            return samples

        return playing(timed_feed)

    with patch.object(speaker, "playing", timed):
        yield handed


def _wait_since(start: float, handed: list[float]) -> float:
    """An alarm that never sounded is as late as the next that did."""
    return min((at for at in handed if at >= start), default=float("inf")) - start


def _bare_device(handed: list[float]) -> list[float]:
    late = []
    for _ in range(ALARMS):
        playback = Playback(b"", lambda _: None)
        start = _now()
        playback.start()
        playback.began.wait()
        late.append(_wait_since(start, handed))
        playback.stop()
        playback.join()
    return late


def _falling_due(controller: Controller, handed: list[float], line: str) -> list[float]:
    """Each is acknowledged before the next, and `line` is run in between."""
    dues = []
    for number in range(ALARMS + 3):
        next_round = _now() + APART * 1000
        if controller.watch.alarms:
            controller.live.submit(acknowledge.request())
        if number < ALARMS:
            dues.append(_start_a_timer(controller))
        if line:
            controller.run(line, select=False)
        pause(max(0, next_round - _now()) / 1000)
    return [_wait_since(due, handed) for due in dues]


def _start_a_timer(controller: Controller) -> float:
    """Gives the instant at which it ends."""
    known = set(controller.present.campaign.timers)
    controller.run("timer 1s real", select=False)
    present = controller.present
    (key,) = present.campaign.timers.keys() - known
    return _now() + present.timer_ends(present.campaign.timers[key]) - controller.session.timeline.now().at


def _brought_on(body: WindowBody, handed: list[float]) -> list[float]:
    """From Enter, on a report so late that the character has died. That includes saving it."""
    dice = random.Random(5)
    controller = body.controller
    controller.run("add Latecomer")
    late = []
    for _ in range(ALARMS):
        if controller.watch.alarms:
            controller.live.submit(acknowledge.request())
        body.bar.setText("down Latecomer -11")
        pause(dice.uniform(0.05, 0.25))  # At random, so that some fall during a save or a tick.
        start = _now()
        QTest.keyClick(body.bar, Qt.Key.Key_Return)
        pause(0.2)
        if body.bar.text() or not controller.watch.alarms:
            raise RuntimeError(f"No alarm was brought on: {body.strip.message.whole}")
        late.append(_wait_since(start, handed))
        controller.run("undo")
    return late
