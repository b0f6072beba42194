"""The Chronicle, `why` and corrections, on the large event with half a million entries behind it."""

import shutil
import time
from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_companion.app.clocks import SystemClock
from gm_companion.app.preferences import home
from gm_companion.app.session import Session
from gm_companion.campaign.history import Line
from gm_companion.storage.journal import framed
from gm_companion.ui.chronicle_tab import ChronicleTab
from gm_companion.ui.desk import Desk
from gm_companion.ui.theme import DAY, apply_theme
from tests.benchmarks.figure import Figure
from tests.benchmarks.load import large_event
from tests.benchmarks.machine import application

ENTRIES, TARGET_MS = 500_000, 50


def figures() -> Iterator[Figure]:
    apply_theme(application(), DAY)
    desk = Desk(session := Session(_long_campaign(), SystemClock(), live=True))
    tab = ChronicleTab(desk)
    tab.resize(1010, 560)
    tab.show()
    tab.refresh(True)
    QApplication.processEvents()
    hit = next(line for line in session.history.shown if "Single" in line.message)
    yield _timed("Filter by a medic", lambda: tab.answer("history 1"))
    yield _timed("Select the oldest hit, with its preview", lambda: (tab.answer(""), tab.entries.select(hit)))
    began, slices = time.thread_time(), [_timed("", lambda: tab.answer("history  fuse 7")).value]
    while tab.entries.sieve.busy:
        slices.append(_timed("", lambda: time.sleep(0.001)).value)
    yield Figure(f"Search {ENTRIES:,} entries, longest slice (CPU)", max(slices), "ms", TARGET_MS)
    yield Figure(f"Search {ENTRIES:,} entries, in all (CPU)", time.thread_time() - began, "s")
    for line in (f"retime e{hit.entry} -30", f"reassign e{hit.entry} 499", f"void e{hit.entry}", "why 499", "why 1"):
        yield _timed(line, lambda line=line: session.run(line))
    yield _timed("Show the story of a medic with 150 patients", lambda: tab.answer("why 1"))
    for line in ("show history text=nowhere", "show public", "show deadlines"):
        yield _timed(line, lambda line=line: session.run(line))
    desk.close()


def _long_campaign():
    source, path = large_event(), home() / "long.toml"
    shutil.copy(source, path)
    shutil.copytree(source.with_suffix(".history"), path.with_suffix(".history"))
    with Session(path, SystemClock()) as session:
        history = session.history
        last = Line(history.serial, "entry", history.shown[-1].at, history.last_entry, "17 3b 1la -4")
    with (path.with_suffix(".history") / "journal.log").open("ab") as journal:
        for n in range(1, ENTRIES - last.entry + 1):
            message = f"Soldier {n % 123}: Triple body, Single left arm at 14:04 → 1 HP, down."
            journal.write(framed(replace(last, serial=last.serial + n, entry=last.entry + n, message=message)))
    Session(path, SystemClock(), live=True).close()
    return path


def _timed(name: str, work: Callable[[], object]) -> Figure:
    began = time.thread_time()
    work()
    QApplication.processEvents()
    return Figure(f"{name} (CPU)", (time.thread_time() - began) * 1000, "ms", TARGET_MS)
