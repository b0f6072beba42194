"""What the map and the timeline share: a pyqtgraph view that pans, zooms by steps, and paints a little at a time."""

from collections.abc import Iterator
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QSizePolicy, QToolTip, QWidget

from gm_companion.ui.widgets.basics import as_tip
from gm_companion.ui.widgets.slices import Slices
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


class _ViewBox(pg.ViewBox):  # type: ignore[misc]
    def mouseDragEvent(self, ev: Any, axis: int | None = None) -> None:
        if ev.button() != Qt.MouseButton.RightButton:  # Which would stretch it.
            super().mouseDragEvent(ev, axis)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Everything is painted by hand, since pyqtgraph's own labels read HTML and know nothing of each other."""

    opened = Signal(str)
    menu_wanted = Signal(list, QRect)  # For the entry with this one id, at a place on the screen.
    CLOSEST = 1.0  # Units to the pixel, at step 0.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.step = 0  # Of zoom, outwards.
        self.unfinished = True  # Something that is in view has yet to be painted.
        self._at_home = True
        self._wheel = 0
        self.box = _ViewBox(enableMenu=False, invertY=True, defaultPadding=0)
        self.box.disableAutoRange()
        self.setCentralItem(self.box)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the command bar.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._slices = Slices(self)
        self._slices.went_on.connect(self._paint_again)
        self.box.sigRangeChangedManually.connect(self._dragged)
        self.scene().sigMouseClicked.connect(self._clicked)
        self.scene().sigMouseMoved.connect(self.hovered)

    # What each kind of canvas has to say.

    def bounds(self) -> QRectF:
        raise NotImplementedError

    def home(self) -> tuple[QPointF, int]:
        """The middle and the step of the view that shows everything."""
        raise NotImplementedError

    def preparing(self) -> Iterator[object]:
        """The slow work that this view still needs, in steps. It is begun afresh at each change of view."""
        raise NotImplementedError

    def paint_sheet(self, painter: QPainter) -> None:
        """As much as is prepared."""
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
        corner = self.box.viewRect().topLeft()
        units = self.units()
        return self.whole().translated(round(corner.x() / units.x()), round(corner.y() / units.y()))

    def to_sheet(self, at: QPointF) -> QPointF:
        corner = self.box.viewRect().topLeft()
        units = self.units()
        return QPointF(corner.x() + at.x() * units.x(), corner.y() + at.y() * units.y())

    def look_at(self, middle: QPointF, step: int | None = None) -> None:
        self._at_home = False
        if step is None:
            step = self.step
        self._set_step(step)
        units = self.units()
        bounds = self.bounds()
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
        if about is None:
            about = self.whole().center()
        fixed = self.to_sheet(about)
        off_centre = about - self.whole().center()
        self._set_step(self.step - steps)
        self.look_at(fixed - QPointF(off_centre.x() * self.units().x(), off_centre.y() * self.units().y()))

    def leap(self, way: int) -> None:
        self.zoom(way * LEAP)

    def _set_step(self, step: int) -> None:
        _, furthest = self.home()
        self.step = max(0, min(step, furthest))

    # Painting.

    def refresh(self) -> None:
        """The view, or what is in it, has changed."""
        self.unfinished = True
        self._slices.stop()
        self._paint_again()

    def _paint_again(self) -> None:
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if not self._slices.busy:
            self._slices.run(self.preparing())
        self.unfinished = self._slices.busy
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.paint_sheet(painter)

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
        if self.entry_at(at):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)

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
            tip = self.tip_of(entry) if entry else ""
            QToolTip.showText(event.globalPos(), as_tip(tip), self)
            return True
        return bool(super().viewportEvent(event))

    def _clicked(self, click: Any) -> None:
        if click.button() == Qt.MouseButton.LeftButton:
            self.pressed_at(QPointF(click.scenePos()), click.double())
        elif click.button() == Qt.MouseButton.RightButton and (entry := self.entry_at(QPointF(click.scenePos()))):
            self.opened.emit(entry.id)
            place = QPointF(click.screenPos()).toPoint()
            self.menu_wanted.emit([entry.id], QRect(place, place))

    def _dragged(self) -> None:
        self._at_home = False
        self.refresh()
