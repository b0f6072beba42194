"""A picture that zooms and pans, and whose pins can be chosen and dragged. It only says what the user asked for."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QApplication

from gm_companion.features.pictures.arguments import Spot
from gm_companion.features.pictures.views import PinView
from gm_companion.ui.pictures.canvas import PictureCanvas
from gm_companion.ui.theme.style import colours, px

MOST_ZOOM = 16
ZOOM_STEP = 1.4
_WHEEL_NOTCH = 120
_Key = Qt.Key
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_KEYS = (
    "Arrows pan, + and − zoom, Home fits. Page Down and Page Up choose a pin: Enter opens it, Shift and an arrow moves"
    " it, and Delete removes it. Insert places one at the cross. The menu key has the rest."
)


class MapCanvas(PictureCanvas):
    pin_opened = Signal(object)
    pin_moved = Signal(object, object)  # To a spot.
    pin_removed = Signal(object)
    spot_chosen = Signal(object)  # For a new pin.
    menu_wanted = Signal(object, object, QPoint)  # A pin or None, a spot or None, and the place on the screen.
    placing_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Map")
        self.setWhatsThis(_KEYS)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(px(120), px(80))
        self.placing = False  # The next click chooses a spot.
        self.zoom = 1.0  # Times the size at which it all fits.
        self._centre = QPointF(0.5, 0.5)  # Of the picture, as fractions.
        self._pressed_at: QPointF | None = None
        self._held: PinView | None = None  # The pin under the pressed button.
        self._dragged_to: QPointF | None = None

    # Where things are

    def picture_box(self) -> QRectF:
        size = super().picture_box().size() * self.zoom
        left = _edge(size.width(), self.width(), self._centre.x())
        top = _edge(size.height(), self.height(), self._centre.y())
        return QRectF(QPointF(left, top), size)

    @property
    def pins(self) -> tuple[PinView, ...]:
        """With one that is being dragged where the pointer has it."""
        pins = super().pins
        if not self._held or self._dragged_to is None:
            return pins
        x, y = self._dragged_spot(self._held, self._dragged_to)
        return tuple(pin._replace(x=x, y=y) if pin.id == self._held.id else pin for pin in pins)

    def point_of(self, x: float, y: float) -> QPointF:
        box = self.picture_box()
        return box.topLeft() + QPointF(box.width() * x / 100, box.height() * y / 100)

    def spot_at(self, point: QPointF) -> Spot:
        """The nearest that is on the picture."""
        box = self.picture_box()
        across = (point.x() - box.left()) / box.width()
        down = (point.y() - box.top()) / box.height()
        return Spot(100 * max(0, min(across, 1)), 100 * max(0, min(down, 1)))

    def _dragged_spot(self, pin: PinView, point: QPointF) -> Spot:
        """It may have been taken by its label."""
        return self.spot_at(self.point_of(pin.x, pin.y) + point - (self._pressed_at or point))

    def _pin_at(self, point: QPointF) -> PinView | None:
        return next((each.pin for each in reversed(self.placed_pins()) if each.holds(point)), None)

    @property
    def _middle(self) -> QPointF:
        return QRectF(self.rect()).center()

    @property
    def _chosen_pin(self) -> PinView | None:
        return next((pin for pin in self.pins if pin.id == self.chosen), None)

    # Looking

    def fit(self) -> None:
        self.zoom = 1
        self._centre = QPointF(0.5, 0.5)
        self.update()

    def zoom_by(self, times: float, about: QPointF | None = None) -> None:
        if about is None:
            about = self._middle
        spot = self.spot_at(about)
        self.zoom = max(1, min(self.zoom * times, MOST_ZOOM))
        self._pan(about - self.point_of(*spot))

    def _pan(self, by: QPointF) -> None:
        spot = self.spot_at(self._middle - by)
        self._centre = QPointF(spot.x / 100, spot.y / 100)
        self.update()

    def set_placing(self, placing: bool) -> None:
        self.placing = placing
        self.setCursor(Qt.CursorShape.CrossCursor if placing else Qt.CursorShape.ArrowCursor)
        self.placing_changed.emit()
        self.update()

    def _choose_spot(self, point: QPointF) -> None:
        if self.view and self.picture_box().contains(point):
            self.spot_chosen.emit(self.spot_at(point))
            self.set_placing(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(QPen(QColor(colours().accent), 2))
                painter.drawRect(self.rect().adjusted(1, 1, -1, -1))
                for arm in (QPointF(px(8), 0), QPointF(0, px(8))):
                    painter.drawLine(self._middle - arm, self._middle + arm)

    # The mouse

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position()
            self._held = None if self.placing else self._pin_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        point = event.position()
        is_a_tremor = (point - self._pressed_at).manhattanLength() < QApplication.startDragDistance()
        if is_a_tremor and self._dragged_to is None:
            return
        if not self._held:
            self._pan(point - (self._dragged_to or self._pressed_at))
        self._dragged_to = point
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed_at is None:
            return
        pin = self._held
        was_dragged = self._dragged_to is not None
        spot = self._dragged_spot(pin, event.position()) if pin else None
        self._pressed_at = self._dragged_to = self._held = None
        if pin or not was_dragged:
            self.chosen = pin.id if pin else ""
        self.update()
        if pin and was_dragged:
            self.pin_moved.emit(pin, spot)
        elif pin:
            self.pin_opened.emit(pin)
        elif self.placing and not was_dragged:
            self._choose_spot(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._pin_at(event.position()):
            self.zoom_by(ZOOM_STEP**2, event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = QPointF(event.pos())
        pin = self._pin_at(point)
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            point = self._middle
            pin = self._chosen_pin
        if self.view:
            spot = self.spot_at(point) if self.picture_box().contains(point) else None
            self.menu_wanted.emit(pin, spot, self.mapToGlobal(point.toPoint()))

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        pin = self._chosen_pin
        is_enter = key in (_Key.Key_Return, _Key.Key_Enter)
        if key in _ARROWS:
            self._arrow(QPointF(*_ARROWS[key]), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key in (_Key.Key_Plus, _Key.Key_Equal):
            self.zoom_by(ZOOM_STEP)
        elif key == _Key.Key_Minus:
            self.zoom_by(1 / ZOOM_STEP)
        elif key == _Key.Key_Home:
            self.fit()
        elif key in (_Key.Key_PageDown, _Key.Key_PageUp):
            self._choose_next(1 if key == _Key.Key_PageDown else -1)
        elif key == _Key.Key_Insert or (is_enter and self.placing):
            self._choose_spot(self._middle)
        elif key == _Key.Key_Escape and self.placing:
            self.set_placing(False)
        elif pin and is_enter:
            self.pin_opened.emit(pin)
        elif pin and key == _Key.Key_Delete:
            self.pin_removed.emit(pin)
        else:
            super().keyPressEvent(event)

    def _arrow(self, way: QPointF, moves_the_pin: bool) -> None:
        pin = self._chosen_pin
        if pin and moves_the_pin:
            self.pin_moved.emit(pin, self.spot_at(self.point_of(pin.x, pin.y) + way * px(16)))
        else:
            self._pan(-way * px(40))

    def _choose_next(self, step: int) -> None:
        ids = [pin.id for pin in self.pins]
        if not ids:
            return
        place = ids.index(self.chosen) + step if self.chosen in ids else min(step, 0)
        pin = self.pins[place % len(ids)]
        self.chosen = pin.id
        self._pan(self._middle - self.point_of(pin.x, pin.y))


def _edge(length: float, room: float, centre: float) -> float:
    """Where the picture starts along one side: centred if it fits, and otherwise leaving no gap at either end."""
    if length <= room:
        return (room - length) / 2
    return max(room - length, min(room / 2 - length * centre, 0))
