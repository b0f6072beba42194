"""The seam at which pyqtgraph, and numpy with it, is loaded: on a thread, when a drawing is first shown.

Importing it plainly holds the window, and so its alarms, for half a second. A module that needs either library is
therefore imported only from a `Drawing.draw_now`, which is not called until they are loaded.
"""

import importlib
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from gm_companion.ui.widgets.slices import Slices

_USED_BY_PYQTGRAPH = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtOpenGL", "QtOpenGLWidgets")


class Drawing(QWidget):
    """A widget that draws with pyqtgraph. It calls `redraw` when it has something new."""

    def redraw(self) -> None:
        """In its turn, once it is showing and pyqtgraph is loaded. Showing it and changing the theme do this too."""
        if self.isVisible():
            drawing_queue().add(self)

    def draw_now(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.redraw()


class DrawingQueue(QObject):
    """Loads pyqtgraph, and then draws whatever is waiting, between keys."""

    _loaded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.is_loaded = False
        self.waiting: list[Drawing] = []
        self._slices = Slices(self)
        self._loaded.connect(self._begin, Qt.ConnectionType.QueuedConnection)
        # Loading numpy holds every thread up for a moment, which should not come on top of building a tab.
        QTimer.singleShot(30, self, lambda: self._slices.run(make_qt_classes(), self._start_loading))

    def add(self, drawing: Drawing) -> None:
        if drawing not in self.waiting:
            self.waiting.append(drawing)
        if self.is_loaded:
            self._slices.run_soon(self._draw_each())

    def _start_loading(self) -> None:
        threading.Thread(target=self._load, name="pyqtgraph").start()

    def _load(self) -> None:
        with suppress(Exception):  # The drawing does it again, and so fails on the thread where errors are shown.
            importlib.import_module("pyqtgraph")
        self._loaded.emit()

    def _begin(self) -> None:
        self.is_loaded = True
        self._slices.run_soon(self._draw_each())

    def _draw_each(self) -> Iterator[None]:
        while self.waiting:
            drawing = self.waiting.pop(0)
            if isValid(drawing):
                drawing.draw_now()
            yield


def make_qt_classes() -> Iterator[None]:
    """PySide makes each class when it is first wanted, and crashes if two threads do that at once.

    pyqtgraph wants them all, so they are made beforehand, on the window's thread.
    """
    for name in _USED_BY_PYQTGRAPH:
        module = importlib.import_module(f"PySide6.{name}")
        for member in dir(module):
            getattr(module, member)
            yield


@cache
def drawing_queue() -> DrawingQueue:
    """The first call starts the loading."""
    return DrawingQueue()
