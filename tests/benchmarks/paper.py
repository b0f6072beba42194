"""Importing 500 rows and printing 100 sheets, in the real window, with a timer running."""

import csv
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from openpyxl import Workbook, load_workbook
from PySide6.QtCore import QEventLoop, Qt, QTimer

from gm_companion.campaign.records import Title
from gm_companion.language.words import quote
from gm_companion.rules.lace.sheet import RACES
from gm_companion.session.clocks import SystemClock
from gm_companion.session.computer.preferences import home
from gm_companion.storage.store import create_campaign
from gm_companion.ui.controller import Controller
from gm_companion.ui.launch import open_window
from gm_companion.ui.system.sounds import Sounds
from tests.benchmarks.figure import Figure
from tests.benchmarks.machine import application

ROWS, SHEETS = 500, 100
TARGET_IMPORT, TARGET_PRINT, TARGET_STALL = 1000, 5000, 50
HEADINGS = ["No.", "Name", "Player", "Race", "Str", "End", "Technique", "Skills", "Abilities", "Ties", "XP", "Purse"]


def figures() -> Iterator[Figure]:
    """Each is from Enter to the reply in a fresh window, so it includes starting the worker unless it says."""
    app = application()
    for file, baseline in _rosters():
        create_campaign(path := home() / f"paper{file.suffix}.toml", Title("Paper"))
        window = open_window(app, path, SystemClock(), Sounds(app))
        window.resize(1366, 768)
        window.show()
        try:
            controller = window.body.controller
            controller.run("timer Powder 10m")
            took, stall = _timed(controller, f"import {quote(str(file))}", f"{ROWS} new")
            name = f"Import {ROWS} rows of {file.suffix[1:]} (baseline: only reading it)"
            yield Figure(name, took, "ms", TARGET_IMPORT, baseline)
            yield Figure("  the window's longest stall", stall, "ms", TARGET_STALL)
            controller.run("undo")
            file.touch()  # So that it is read again.
            took, stall = _timed(controller, f"import {quote(str(file))}", f"{ROWS} new")
            yield Figure("  with the worker running, as after choosing a file", took, "ms", TARGET_IMPORT)
            yield Figure("  the window's longest stall", stall, "ms", TARGET_STALL)
            if file.suffix == ".xlsx":
                controller.jobs.stop()
                who = ",".join(map(str, range(1, SHEETS + 1)))
                line = f"print sheets {quote(str(home() / 'sheets.pdf'))} for {who}"
                took, stall = _timed(controller, line, f"Printed {SHEETS} sheets")
                yield Figure(f"Print {SHEETS} sheets", took, "ms", TARGET_PRINT)
                yield Figure("  the window's longest stall", stall, "ms", TARGET_STALL)
        finally:
            window.close()


def _row(n: int) -> list[object]:
    return [
        *(n, f"Éloïse de Zenda {n}", f"Player {n}", RACES[n % 6], 3 + n % 6, 4 + n % 5, n % 7),
        f"Medicine {n % 5}; Cutting Swords {n % 4}; Riding 1; Tailoring 2",
        "Dodge; Bind Wounds (3m); Heal Light Wounds (1m); Strikedown",
        f"The Queen 2; Player {n + 1} 1; Rats 1 (antipathy)",
        *(n % 30, f"{1 + n % 9} shillings {n} pennies"),
    ]


def _rosters() -> Iterator[tuple[Path, float]]:
    rows, text, book = [HEADINGS, *map(_row, range(1, ROWS + 1))], home() / "roster.csv", Workbook()
    with text.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    for row in rows:
        book.active.append(row)
    book.save(workbook := home() / "roster.xlsx")
    for path, read in (
        (text, lambda: csv.reader(text.read_text("utf-8").splitlines())),
        (workbook, lambda: load_workbook(workbook).active.values),
    ):
        start = time.perf_counter()
        list(read())
        yield path, (time.perf_counter() - start) * 1000


def _timed(controller: Controller, line: str, wanted: str) -> tuple[float, float]:
    """Milliseconds to the reply, and the longest for which the event loop didn't turn, up to just after it."""
    loop, beats, replies = QEventLoop(), [], []
    QTimer.singleShot(1000, loop.quit)
    loop.exec()
    pulse = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))

    def replied(reply) -> None:
        if not reply.message.endswith("…"):
            replies.append((time.perf_counter(), reply.message))
            QTimer.singleShot(200, loop.quit)

    controller.replied.connect(replied)
    pulse.start()
    beats.append(time.perf_counter())
    QTimer.singleShot(0, lambda: controller.run(line))
    loop.exec()
    pulse.stop()
    controller.replied.disconnect(replied)
    ended, message = replies[0]
    if wanted not in message:
        raise RuntimeError(f"“{line[:60]}” gave: {message}")
    return (ended - beats[0]) * 1000, max(b - a for a, b in pairwise(beats)) * 1000
