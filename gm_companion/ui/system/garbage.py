"""Collecting garbage, seldom and only on the window's thread.

Python would collect on whichever thread happened to be working. If that is not the window's, and the garbage has a
widget that was never given a parent, PySide crashes as it destroys it. Python would also collect at any moment,
even while Qt holds one of its locks, and destroying a QObject then can hang for good.
"""

import gc

from PySide6.QtCore import QAbstractEventDispatcher, QObject, QTimer

# At Python's usual threshold, 120 commands at the benchmark's usual load bring on a full collection, which holds up
# keys and alarms for 135 ms. At this one the longest is 33 ms.
NEW_OBJECTS = 20_000
PUT_OFF = 60  # Milliseconds, so that whatever made the garbage is painted first.
# Collections to a full one, as often as Python has them. It would also go through the survivors of every eleven at
# once, which takes 90 ms while 20,000 facts are reopened, so here they count as old straight away.
_TURNS = 130


class GarbageCollector(QObject):
    """Takes over from Python's, which stays off even as the window is destroyed. It looks at each turn of the loop."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._soon = QTimer(self, singleShot=True, interval=PUT_OFF)
        self._soon.timeout.connect(self._collect)
        QAbstractEventDispatcher.instance().awake.connect(self._look)

    def _look(self) -> None:
        if gc.get_count()[0] > NEW_OBJECTS and not self._soon.isActive():
            self._soon.start()

    def _collect(self) -> None:
        _, _, turns = gc.get_count()
        gc.collect(2 if turns >= _TURNS else 1)
