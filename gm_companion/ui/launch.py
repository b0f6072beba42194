"""Starting the window."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gm_companion.session.clocks import Clock, SystemClock
from gm_companion.session.computer.errors import unexpected
from gm_companion.session.computer.preferences import Preferences
from gm_companion.ui.shell.menus import Menus
from gm_companion.ui.shell.window import MainWindow
from gm_companion.ui.system.garbage import NEW_OBJECTS, GarbageCollector
from gm_companion.ui.system.libraries import prefer_x11
from gm_companion.ui.system.monitors import monitors
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.theme.looks import apply_looks, show_as_it_was

FIRST_SOUND_CHECK = 1000  # Milliseconds after launch, when the window has been painted.


def collect_garbage_seldom() -> None:
    """Python's own collector then works as often as the window's does."""
    gc.set_threshold(NEW_OBJECTS)


def open_window(app: QApplication, path: Path | None, clock: Clock, sounds: Sounds) -> MainWindow:
    """On the campaign named, or else the last one, or else the welcome page."""
    collect_garbage_seldom()
    gc.disable()  # The window starts threads before it has its collector.
    preferences = Preferences.load()
    apply_looks(preferences)
    if not path and preferences.recent:
        path = Path(preferences.recent[0])
    window = MainWindow(clock, preferences, sounds, path)
    GarbageCollector(window)
    Menus(window)
    monitors()
    return window


def show_faults_in(window: MainWindow) -> None:
    """Qt carries on after an error in a slot, so the clocks do too. One that recurs each second is logged once."""
    told: dict[str, str] = {}

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if repr(error) not in told:
            told[repr(error)] = f"{unexpected(error)} The clocks are still running."
        window.complain(told[repr(error)])

    sys.excepthook = report


def launch(path: Path | None) -> int:
    prefer_x11()
    app = QApplication(sys.argv[:1])
    app.setApplicationName("gm-companion")
    app.setDesktopFileName("gm-companion")
    app.setCursorFlashTime(0)  # A blinking cursor would wake the processor twice a second.
    window = open_window(app, path, SystemClock(), Sounds(app))
    show_faults_in(window)
    for stop in (signal.SIGINT, signal.SIGTERM):  # Every acknowledged command is in the journal already.
        signal.signal(stop, signal.SIG_DFL)
    show_as_it_was(window, window.preferences)
    QTimer.singleShot(FIRST_SOUND_CHECK, window.sounds.check)
    return app.exec()
