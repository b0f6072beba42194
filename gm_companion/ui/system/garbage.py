"""Collecting garbage, seldom and only on the window's thread.

Python would collect on whichever thread happened to be working. If that is not the window's, and the garbage has a
widget that was never given a parent, PySide crashes as it destroys it.
"""

import gc

from PySide6.QtCore import QAbstractEventDispatcher, QObject

# At Python's usual threshold, 120 commands at the benchmark's usual load bring on a full collection, which holds up
# keys and alarms for 135 ms. At this one the longest is 33 ms.
NEW_OBJECTS = 20_000
_TURNS = 10  # Collections of one generation, to one of the next. It is Python's own figure.


class GarbageCollector(QObject):
    """Takes over from Python's for as long as its parent lasts, and looks at each turn of the event loop."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self.destroyed.connect(lambda: gc.enable())
        QAbstractEventDispatcher.instance().awake.connect(self._collect_if_due)

    def _collect_if_due(self) -> None:
        new_objects, young_turns, middle_turns = gc.get_count()
        if new_objects <= NEW_OBJECTS:
            return
        if middle_turns > _TURNS:
            gc.collect(2)
        elif young_turns > _TURNS:
            gc.collect(1)
        else:
            gc.collect(0)
