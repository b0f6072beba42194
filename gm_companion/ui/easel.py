"""Keeps drawings from holding up an alarm: pyqtgraph is imported on a thread, and they are drawn one at a time."""

import gc
import importlib
import threading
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
        self.ready = False
        self._waiting: list[Drawing] = []
        self._timer = QTimer(self, singleShot=True, interval=1)
        self._timer.timeout.connect(self._draw_next)
        self._loaded.connect(self._draw_next, Qt.ConnectionType.QueuedConnection)
        threading.Thread(target=self._load, name="pyqtgraph").start()

    def queue(self, drawing: Drawing) -> None:
        if drawing not in self._waiting:
            self._waiting.append(drawing)
        if self.ready and not self._timer.isActive():
            self._timer.start()

    def _draw_next(self) -> None:
        self.ready = True
        try:
            if self._waiting and isValid(drawing := self._waiting.pop(0)):
                drawing.draw_now()
        finally:
            if self._waiting:
                self._timer.start()

    def _load(self) -> None:
        # A collection set off by all this allocating would destroy the window's dead Qt objects on the wrong thread.
        collecting = gc.isenabled()
        gc.disable()
        with suppress(Exception):  # The drawing imports it again, and so fails on the thread where errors are shown.
            importlib.import_module("pyqtgraph")
        if collecting:
            gc.enable()
        self._loaded.emit()


easel = cache(Easel)  # The first call starts the import.
