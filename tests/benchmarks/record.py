"""The Chronicle, `why` and corrections, at ten times the usual load: half a million entries."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QApplication

from gm_companion.session.clocks import SystemClock
from gm_companion.session.session import Session
from gm_companion.ui.controller import Controller
from gm_companion.ui.launch import collect_garbage_seldom
from gm_companion.ui.tabs.chronicle.tab import ChronicleTab
from gm_companion.ui.theme.style import DAY, apply_theme
from tests.benchmarks.figure import Figure
from tests.benchmarks.load import large_event
from tests.benchmarks.machine import application

TARGET_MS = 50


def figures() -> Iterator[Figure]:
    apply_theme(application(), DAY)
    controller = Controller(session := Session(large_event(10), SystemClock(), live=True))
    controller.tick()  # As the window does, which works out everyone's condition.
    collect_garbage_seldom()  # As the window does.
    tab = ChronicleTab(controller)
    tab.resize(1010, 560)
    tab.show()
    tab.refresh(True)
    QApplication.processEvents()
    hit = next(line for line in reversed(session.history.shown) if "Single" in line.message)
    yield _timed("Filter by a character", lambda: tab.answer("history 20"))
    yield _timed("Select a hit, with its preview", lambda: tab.answer(f"entry e{hit.entry}"))
    began, slices = time.thread_time(), [_timed("", lambda: tab.answer("history  patrol 7.1")).value]
    while tab.entries.sieve.busy:
        slices.append(_timed("", lambda: time.sleep(0.001)).value)
    yield Figure("Search every entry, longest slice (CPU)", max(slices), "ms", TARGET_MS)
    yield Figure("Search every entry, in all (CPU)", time.thread_time() - began, "s")
    corrections = (f"retime e{hit.entry} -30", f"reassign e{hit.entry} 499", f"void e{hit.entry}")
    for line in (*corrections, "why 499", "why 1", "show history text=nowhere", "show public", "show deadlines"):
        yield _timed(line, lambda line=line: session.run(line))
    yield _timed("Show a medic's story", lambda: tab.answer("why 1"))
    controller.close()


def _timed(name: str, work: Callable[[], object]) -> Figure:
    began = time.thread_time()
    work()
    QApplication.processEvents()
    return Figure(f"{name} (CPU)", (time.thread_time() - began) * 1000, "ms", TARGET_MS)
