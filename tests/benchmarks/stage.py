"""The real window, in a real event loop."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QMainWindow

from gm_companion.session.clocks import Clock, SystemClock
from gm_companion.ui.launch import open_window
from gm_companion.ui.shell.window import MainWindow
from gm_companion.ui.system.sounds import Sounds
from tests.benchmarks.machine import application


@contextmanager
def window_on(path: Path, clock: Clock | None = None, sounds: Sounds | None = None) -> Iterator[MainWindow]:
    app = application()
    app.setCursorFlashTime(0)
    window = open_window(app, path, clock or SystemClock(), sounds or Sounds(app))
    window.set_muted(sounds is None)
    window.body.open_tab("Field")
    try:
        yield shown(window)
    finally:
        window.close()
        window.deleteLater()


def shown(window: QMainWindow) -> QMainWindow:
    window.resize(1366, 768)
    window.show()
    window.activateWindow()
    pause(4)  # Opening, and the save and backup that follow it, are no part of what is measured next.
    return window


def pause(seconds: float) -> None:
    """The loop sleeps between events, and lets the saver's thread run."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()
