"""What the map and the timeline share: a pyqtgraph view that pans, zooms by steps, and paints a little at a time."""

import time
from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QSizePolicy, QToolTip, QWidget

from gm_companion.ui.widgets.basics import as_tip
from gm_companion.world.entry import Entry

STEPS_TO_DOUBLE = 6
LEAP = 4  # The steps of zoom for a button, a key or a double click. A notch of the wheel is two.
_ZOOM_KEYS = {
    Qt.Key.Key_Plus: 1,
    Qt.Key.Key_Equal: 1,
    Qt.Key.Key_PageUp: 1,
    Qt.Key.Key_Minus: -1,
    Qt.Key.Key_PageDown: -1,
}


class _Window(pg.ViewBox):  # type: ignore[misc]
    def mouseDragEvent(self, ev: Any, axis: int | None = None) -> None:
        if ev.button() != Qt.MouseButton.RightButton:  # Which would stretch it.
            super().mouseDragEvent(ev, axis)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Everything is painted by hand, since pyqtgraph's own labels read HTML and know nothing of each other."""

    opened = Signal(str)
    CLOSEST = 1.0  # Units to the pixel, at step 0.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.step = 0  # Of zoom, outwards.
        self.unfinished = True  # The last painting ran out of time.
        self._at_home = True
        self._wheel = 0
        self.box = _Window(enableMenu=False, invertY=True, defaultPadding=0)
        self.box.disableAutoRange()
        self.setCentralItem(self.box)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the command bar.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._again = QTimer(self, singleShot=True, interval=1)
        self._again.timeout.connect(self.refresh)
        self.box.sigRangeChangedManually.connect(self._dragged)
        self.scene().sigMouseClicked.connect(self._clicked)
        self.scene().sigMouseMoved.connect(self.hovered)

    # What each kind of canvas has to say.

    def bounds(self) -> QRectF:
        raise NotImplementedError

    def home(self) -> tuple[QPointF, int]:
        """The middle and the step of the view that shows everything."""
        raise NotImplementedError

    def paint_sheet(self, painter: QPainter) -> None:
        raise NotImplementedError

    def entry_at(self, at: QPointF) -> Entry | None:
        raise NotImplementedError

    def tip_of(self, entry: Entry) -> str:
        return f"{entry.name}\n{entry.subtitle}"

    def units(self) -> QPointF:
        """To the pixel, across and down."""
        return QPointF(self.per_pixel, self.per_pixel)

    # Where it is looking.

    @property
    def per_pixel(self) -> float:
        return float(self.CLOSEST * 2 ** (self.step / STEPS_TO_DOUBLE))

    def whole(self) -> QRectF:
        return QRectF(self.viewport().rect())

    def middle(self) -> QPointF:
        return QPointF(self.box.viewRect().center())

    def in_view(self) -> QRectF:
        """In pixels of the sheet."""
        corner, units = self.box.viewRect().topLeft(), self.units()
        return self.whole().translated(round(corner.x() / units.x()), round(corner.y() / units.y()))

    def to_sheet(self, at: QPointF) -> QPointF:
        corner, units = self.box.viewRect().topLeft(), self.units()
        return QPointF(corner.x() + at.x() * units.x(), corner.y() + at.y() * units.y())

    def look_at(self, middle: QPointF, step: int | None = None) -> None:
        self._at_home = False
        self.step = max(0, min(self.step if step is None else step, self.home()[1]))
        units, bounds = self.units(), self.bounds()
        view = QRectF(0, 0, self.whole().width() * units.x(), self.whole().height() * units.y())
        view.moveCenter(bounds.center())
        limits = bounds.united(view)
        view.moveCenter(middle)
        self.box.setLimits(xMin=limits.left(), xMax=limits.right(), yMin=limits.top(), yMax=limits.bottom())
        self.box.setRange(view, padding=0)
        self.refresh()

    def go_home(self) -> None:
        self.look_at(*self.home())
        self._at_home = True

    def look_again(self) -> None:
        """When its size or what it holds has changed."""
        if self._at_home:
            self.go_home()
        else:
            self.look_at(self.middle())

    def zoom(self, steps: int, about: QPointF | None = None) -> None:
        """Inwards. What is at `about` on the screen stays there."""
        about = self.whole().center() if about is None else about
        fixed, off_centre = self.to_sheet(about), about - self.whole().center()
        self.step = max(0, min(self.step - steps, self.home()[1]))
        self.look_at(fixed - QPointF(off_centre.x() * self.units().x(), off_centre.y() * self.units().y()))

    def leap(self, way: int) -> None:
        self.zoom(way * LEAP)

    # Painting.

    def refresh(self) -> None:
        self.unfinished = True
        self.viewport().update()

    def allow(self, milliseconds: float) -> Callable[[], bool]:
        """Says whether there is time for another piece of work. There always is for one; the rest waits a frame."""
        deadline: float | None = None

        def has_time() -> bool:
            nonlocal deadline
            if deadline is None:
                deadline = time.perf_counter() + milliseconds / 1000
            elif time.perf_counter() > deadline:
                self.unfinished = True
                return False
            return True

        return has_time

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        self.unfinished = False
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.paint_sheet(painter)
        if self.unfinished:
            self._again.start()
        else:
            self._again.stop()

    def sizeHint(self) -> QSize:
        return QSize(400, 200)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:  # pyqtgraph calls this itself while it is being built.
            self.look_again()

    # The mouse and the keys.

    def pressed_at(self, at: QPointF, double: bool = False) -> None:
        if entry := self.entry_at(at):
            self.opened.emit(entry.id)
        elif double:
            self.zoom(LEAP, at)

    def hovered(self, at: QPointF) -> None:
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if self.entry_at(at) else Qt.CursorShape.OpenHandCursor
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()
        if steps := int(self._wheel / 60):  # A touchpad sends a little at a time.
            self._wheel -= 60 * steps
            self.zoom(steps, event.position())
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := _ZOOM_KEYS.get(Qt.Key(event.key())):
            self.leap(way)
        elif event.key() == Qt.Key.Key_Home:
            self.go_home()
        else:
            event.ignore()  # Whatever is typed goes on to the command bar.

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.refresh()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            entry = self.entry_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_tip(self.tip_of(entry)) if entry else "", self)
            return True
        return bool(super().viewportEvent(event))

    def _clicked(self, click: Any) -> None:
        if click.button() == Qt.MouseButton.LeftButton:
            self.pressed_at(QPointF(click.scenePos()), click.double())

    def _dragged(self) -> None:
        self._at_home = False
        self.refresh()
