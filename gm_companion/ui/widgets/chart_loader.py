"""Keeps drawings from holding up an alarm: pyqtgraph is imported on a thread, and they are drawn one at a time."""

import gc
import importlib
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid


class Drawing(QWidget):
    """A widget that draws with pyqtgraph. It calls `redraw` when it has something new, and only `draw_now` imports."""

    def redraw(self) -> None:
        """In its turn, once it is showing and pyqtgraph is loaded. Showing it and changing the theme do this too."""
        if self.isVisible():
            easel().queue(self)

    @staticmethod
    def prepare() -> None:
        """Slow imports and sums that `draw_now` will need. It is run once, on a thread, so it may make no widget."""

    def draw_now(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.redraw()


class Easel(QObject):
    _loaded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ready = False  # pyqtgraph is loaded.
        self._loading = True
        self._prepared: set[Callable[[], None]] = {Drawing.prepare}
        self._waiting: list[Drawing] = []
        self._timer = QTimer(self, singleShot=True, interval=1)
        self._timer.timeout.connect(self._draw_next)
        self._loaded.connect(self._resume, Qt.ConnectionType.QueuedConnection)
        # Loading numpy holds every thread up for a moment, which should not come on top of building a tab.
        QTimer.singleShot(30, self, lambda: self._start(lambda: importlib.import_module("pyqtgraph")))

    def queue(self, drawing: Drawing) -> None:
        if drawing not in self._waiting:
            self._waiting.append(drawing)
        if not (self._loading or self._timer.isActive()):
            self._timer.start()

    def _draw_next(self) -> None:
        self._waiting = [drawing for drawing in self._waiting if isValid(drawing)]
        if self._loading or not self._waiting:
            return
        if (prepare := self._waiting[0].prepare) not in self._prepared:
            self._prepared.add(prepare)
            self._start(prepare)
            return
        try:
            self._waiting.pop(0).draw_now()
        finally:
            if self._waiting:
                self._timer.start()

    def _start(self, job: Callable[[], object]) -> None:
        self._loading = True
        threading.Thread(target=self._load, args=(job,), name="pyqtgraph").start()

    def _load(self, job: Callable[[], object]) -> None:
        # A collection set off by all this allocating would destroy the window's dead Qt objects on the wrong thread.
        collecting = gc.isenabled()
        gc.disable()
        with suppress(Exception):  # The drawing does it again, and so fails on the thread where errors are shown.
            job()
        gc.freeze()  # What was loaded is here to stay, and the next collection would stall the window to find that out.
        if collecting:
            gc.enable()
        self._loaded.emit()

    def _resume(self) -> None:
        self.ready, self._loading = True, False
        self._draw_next()


easel = cache(Easel)  # The first call starts the import.
