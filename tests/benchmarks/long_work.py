"""How long the window is held up by a print, a copy, a restore or an old correction, at the usual load."""

import gc
import shutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer

from gm_companion.language.words import quote
from gm_companion.session.clocks import SystemClock
from gm_companion.session.computer.preferences import home
from gm_companion.session.session import Session
from gm_companion.ui.controller import Controller, Reply
from tests.benchmarks.figure import Figure
from tests.benchmarks.load import large_event
from tests.benchmarks.stage import pause, window_on

TARGET_MS = 50
FIRST_HIT = "e4"
FIRST_HALT = "e13"


def figures() -> Iterator[Figure]:
    for part in (_files, _corrections, _catching_up):
        yield from part()
        gc.collect()  # Its closed window takes a second to collect, which is no part of what comes next.


def _files() -> Iterator[Figure]:
    with window_on(large_event()) as window:
        controller = window.body.controller
        latest, *_, oldest = controller.session.backups()
        controller.run("9 1b")
        yield from _command(controller, "Copy to a file", f"copy {_file('copy.toml')}", "copy.toml")
        yield from _command(controller, "Copy to an archive", f"copy {_file('copy.zip')}", "Saved the campaign")
        yield from _command(controller, "Print 500 sheets", f"print sheets {_file('sheets.pdf')}", "Printed 500")
        yield from _backup(controller)
        yield from _command(controller, "Restore the latest backup", f"backup restore {latest.number}", "Restored")
        yield from _command(controller, "Undo that", "undo", "Undid")
        window.body.open_tab("Chronicle")
        yield from _command(controller, "Tell someone's whole story", "why 20 all", "HP")
        pause(5)  # The tab reopens it too.
        window.body.open_tab("Field")
        yield from _command(controller, "Restore the oldest backup", f"backup restore {oldest.number}", "Restored")
        yield from _command(controller, "Undo that", "undo", "Undid")


def _corrections() -> Iterator[Figure]:
    with window_on(large_event()) as window:
        controller = window.body.controller
        yield from _command(controller, "Strike out the first hit of 10,000", f"void {FIRST_HIT}", "Struck")
        yield from _command(controller, "A hit, with all history open", "9 1b", "Single")
        yield from _command(controller, "Strike out the first halt", f"void {FIRST_HALT}", "Struck")
        session = controller.session
        seal = partial(controller.live.do_chore, session.sealing())
        yield from _held_up("Seal it all again, as in a lull", seal, lambda: bool(session.campaign.seal))
        pause(10)  # For the file to be written.
        yield from _command(controller, "Save as", f"save as {_file('elsewhere.toml')}", "Carrying on")


def _catching_up() -> Iterator[Figure]:
    """Two laptops have each taken 200 calls, and the other's file has been put over this one's."""
    here = large_event()
    there = home() / "other laptop" / here.name
    there.parent.mkdir()
    shutil.copyfile(here, there)
    for path, patients in ((here, range(10, 210)), (there, range(210, 410))):
        with Session(path, SystemClock()) as session:
            for patient in patients:
                session.run(f"overrule {patient} 1la")
    shutil.copyfile(there, here)
    with window_on(here) as window:
        yield from _command(window.body.controller, "Catch up on 200 calls", "catch up", "Brought back 200")


def _backup(controller: Controller) -> Iterator[Figure]:
    told: list[str] = []
    controller.warned.connect(lambda text: told.append(text))
    back_up = partial(controller.run, "backup")
    yield from _held_up("Take a backup, and read it back", back_up, lambda: any("Took backup" in each for each in told))


def _file(name: str) -> str:
    return quote(str(home() / name))


def _command(controller: Controller, name: str, line: str, wanted: str) -> Iterator[Figure]:
    replies: list[Reply] = []

    def hear(reply: Reply) -> None:
        replies.append(reply)

    def is_over() -> bool:
        return bool(replies) and not controller.jobs.progress

    controller.replied.connect(hear)
    yield from _held_up(name, lambda: controller.run(line), is_over)
    controller.replied.disconnect(hear)
    if wanted not in replies[-1].message:
        raise RuntimeError(f"“{line[:60]}” gave: {replies[-1].message}")


def _held_up(name: str, begin: Callable[[], object], is_over: Callable[[], bool]) -> Iterator[Figure]:
    """The longest for which the event loop didn't turn, until a second after it is over."""
    beats: list[tuple[float, float]] = []

    def beat() -> None:
        beats.append((time.perf_counter(), time.thread_time()))

    pulse = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(beat)
    pulse.start()
    beat()
    QTimer.singleShot(0, begin)
    while not is_over():
        pause(0.02)
    took = time.perf_counter() - beats[0][0]
    pause(1)
    pulse.stop()
    by_the_clock, of_work = zip(*beats, strict=True)
    yield Figure(name, took, "s")
    yield Figure("  the longest stall (baseline: by CPU time)", _gap(by_the_clock), "ms", TARGET_MS, _gap(of_work))


def _gap(times: tuple[float, ...]) -> float:
    return max(later - earlier for earlier, later in pairwise(times)) * 1000
