"""The map and the timeline: the longest that opening them holds up the window, and a frame of panning."""

import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gm_companion.ui.launch import collect_garbage_seldom
from gm_companion.ui.theme.style import DAY, apply_theme
from gm_companion.world.entry import Entry
from gm_companion.world.gazetteer import Gazetteer, load_gazetteer
from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.machine import application

OPENINGS, FRAMES, CROWD, SIZE = 5, 240, 5000, (1010, 560)
TARGET_STALL, TARGET_FRAME, PATIENCE = 50, 33, 60


def figures() -> Iterator[Figure]:
    runs = [_in_a_new_process("map") for _ in range(OPENINGS)]
    plain = median(_in_a_new_process("import")[0] for _ in range(OPENINGS))
    name = "First map, longest stall, median (baseline: a plain import)"
    yield Figure(name, median(stall for stall, _ in runs), "ms", TARGET_STALL, plain)
    yield Figure(f"First map, longest stall, worst of {OPENINGS}", max(stall for stall, _ in runs), "ms", TARGET_STALL)
    yield Figure("First map, until it is drawn in full", median(took for _, took in runs), "ms")
    from gm_companion.ui.tabs.atlas.map_view import MapView
    from gm_companion.ui.tabs.atlas.timeline_view import TimelineView

    apply_theme(application(), DAY)
    collect_garbage_seldom()  # As the window does.
    for title, kind, world in (
        ("Map", MapView, load_gazetteer()),
        (f"Map of {CROWD:,} more places", MapView, _crowded("city")),
        (f"Timeline of {CROWD:,} more events", TimelineView, _crowded("event")),
    ):
        view = kind()
        view.resize(*SIZE)
        view.show_world(world)
        view.show()
        _longest_stall(lambda view=view: _is_drawn(view))
        if kind is MapView:
            view.colouring.buttons[1].click()
        stalls = []
        for _ in range(4):
            view.zoom_in.click()
            stalls.append(_longest_stall(lambda view=view: _is_drawn(view)))
        yield Figure(f"{title}: zooming, longest stall", max(stalls), "ms", TARGET_STALL)
        frames = _pan(view.canvas)
        for rank, percent in (("median", 50), ("p99", 99)):
            yield Figure(f"{title}: a frame of panning, {rank}", percentile(frames, percent), "ms", TARGET_FRAME)
        view.close()


def _crowded(kind: str) -> Gazetteer:
    dice, own = random.Random(1), []
    for number in range(CROWD):
        position, year = (dice.gauss(13, 8), dice.gauss(49, 4)), dice.randrange(2371)
        where = {"position": position} if kind == "city" else {"year": year}
        own.append(Entry(f"own:{number}", kind, f"Somewhere {number}", "", own=True, **where))
    return Gazetteer([*load_gazetteer().entries.values(), *own])


def _pan(canvas: QWidget) -> list[float]:
    """By the mouse, in long sweeps, so that much of what comes into view has yet to be drawn."""
    frames, start, button = [], canvas.rect().center(), Qt.MouseButton.LeftButton
    for sweep in range(FRAMES // 20):
        way = QPoint(*((-14, -4), (4, -10), (14, 4), (12, -2))[sweep // 3])
        QTest.mousePress(canvas.viewport(), button, pos=start)
        for step in range(1, 21):
            time.sleep(0.012)  # pyqtgraph drops moves that come faster than a hundred a second.
            before, began = canvas.middle(), time.perf_counter()
            QTest.mouseMove(canvas.viewport(), start + way * step)
            QApplication.processEvents()
            if canvas.middle() != before:
                frames.append((time.perf_counter() - began) * 1000)
        QTest.mouseRelease(canvas.viewport(), button, pos=start + way * 20)
    if len(frames) < FRAMES / 2:
        raise RuntimeError(f"Only {len(frames)} of {FRAMES} moves of the mouse panned it")
    return frames


def _is_drawn(view: QWidget) -> bool:
    return bool(view.canvas) and not view.canvas.unfinished


def _longest_stall(is_over: Callable[[], bool], act: Callable[[], object] = lambda: None) -> float:
    """The longest wait of a timer like the alarm's, that asks to run every millisecond."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if len(ticks) == 2:
            act()
        elif len(ticks) > 20 and (is_over() or ticks[-1] - ticks[0] > PATIENCE):
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    if ticks[-1] - ticks[0] > PATIENCE:
        raise RuntimeError(f"It was still drawing after {PATIENCE} s")
    return 1000 * max(after - before for before, after in pairwise(ticks))


def _in_a_new_process(what: str) -> tuple[float, float]:
    run = subprocess.run([sys.executable, "-m", __name__, what], capture_output=True, text=True, check=True)
    stall, took = map(float, run.stdout.split())
    return stall, took


def _first_opening(what: str) -> None:
    """In the app's own process, beside its window, with nothing of the map's loaded."""
    from gm_companion.session.clocks import SystemClock
    from gm_companion.ui.launch import open_window
    from gm_companion.ui.system.sounds import Sounds

    app, world, views = application(), load_gazetteer(), []
    window = open_window(app, None, SystemClock(), Sounds(app))
    window.resize(*SIZE)
    window.show()
    QTest.qWait(500)

    def open_map() -> None:
        from gm_companion.ui.tabs.atlas.map_view import MapView

        views.append(view := MapView())
        view.show_world(world)
        window.setCentralWidget(view)

    start = time.perf_counter()
    if what == "map":
        stall = _longest_stall(lambda: _is_drawn(views[0]), open_map)
    else:
        stall = _longest_stall(lambda: True, lambda: __import__("pyqtgraph"))
    print(stall, 1000 * (time.perf_counter() - start))


if __name__ == "__main__":
    _first_opening(sys.argv[1])
