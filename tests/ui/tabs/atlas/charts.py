"""What the tests of the map and the timeline share."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from gm_companion.ui.widgets.chart_loader import drawing_queue
from gm_companion.world.entry import Entry
from gm_companion.world.gazetteer import Gazetteer, load_gazetteer


def own(name, kind="city", **fields):
    return Entry(f"own:{name.lower()}", kind, name, "", own=True, **fields)


def world_with(*entries, **changes):
    """`changes` are fields to set, by the id of a shipped entry."""
    shipped = (replace(entry, **changes.get(entry.id, {})) for entry in load_gazetteer().entries.values())
    return Gazetteer([*shipped, *entries])


def settle(qtbot, view):
    """Until it has had its turn to be drawn, and has nothing left to paint."""
    qtbot.waitUntil(lambda: view.canvas is not None and view not in drawing_queue().waiting, timeout=60_000)
    view.canvas.viewport().repaint()
    qtbot.waitUntil(lambda: not view.canvas.unfinished, timeout=60_000)
    qtbot.wait(1)


def click(view, at):
    QTest.mouseClick(view.canvas.viewport(), Qt.MouseButton.LeftButton, pos=QPointF(at).toPoint())


def heard(signal):
    calls = []
    signal.connect(lambda *values: calls.append(values[0] if len(values) == 1 else values))
    return calls


def overlapping(boxes):
    """Any two of the (left, top, right, bottom) that share some area."""
    boxes = sorted(boxes)
    for number, (_, top, right, bottom) in enumerate(boxes):
        for other in boxes[number + 1 :]:
            if other[0] >= right:
                break
            if other[1] < bottom and top < other[3]:
                return boxes[number], other
    return None
