"""Drawing pins. Shape and words tell their kind as well as colour: round for a place, square for a scene."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from gm_companion.features.pictures.views import PinView
from gm_companion.ui.theme.style import colours

_LONGEST_LABEL = 14  # In heights of a line.
_PADDING = 4


class PlacedPin(NamedTuple):
    """A pin, and where its parts are on the widget."""

    pin: PinView
    head: QRectF
    label: QRectF
    words: str

    def holds(self, point: QPointF) -> bool:
        return self.head.adjusted(-4, -4, 4, 4).contains(point) or self.label.contains(point)


def placed(pins: Sequence[PinView], picture: QRectF, room: QRectF, font: QFont) -> list[PlacedPin]:
    """Those in view, the most urgent last so that they lie on top. Labels keep clear of each other if they can."""
    metrics = QFontMetricsF(font)
    side = metrics.height() * 0.9
    heads = []
    for pin in sorted(pins, key=lambda pin: (-pin.at_stake, not pin.scene)):
        head = QRectF(0, 0, side, side)
        head.moveCenter(picture.topLeft() + QPointF(picture.width() * pin.x / 100, picture.height() * pin.y / 100))
        if room.intersects(head):
            heads.append((pin, head))
    taken = [head for _, head in heads]
    found = []
    for pin, head in heads:
        words = metrics.elidedText(pin.label, Qt.TextElideMode.ElideRight, metrics.height() * _LONGEST_LABEL)
        if pin.state:
            words += f" · {pin.state}"
        size = QSizeF(metrics.horizontalAdvance(words) + 2 * _PADDING, metrics.height() + _PADDING)
        taken.append(_label_box(head, size, room, taken))
        found.append(PlacedPin(pin, head, taken[-1], words))
    return found[::-1]


def _label_box(head: QRectF, size: QSizeF, room: QRectF, taken: list[QRectF]) -> QRectF:
    """To the right, to the left, below or above: whichever is free first."""
    level = head.center().y() - size.height() / 2
    centred = max(room.left(), min(head.center().x() - size.width() / 2, room.right() - size.width()))
    corners = (
        QPointF(head.right() + 3, level),
        QPointF(head.left() - 3 - size.width(), level),
        QPointF(centred, head.bottom() + 3),
        QPointF(centred, head.top() - 3 - size.height()),
    )
    boxes = [QRectF(corner, size) for corner in corners]
    in_view = [box for box in boxes if room.contains(box)] or boxes
    return next((box for box in in_view if not any(map(box.intersects, taken))), in_view[0])


def _inks(pin: PinView) -> tuple[str, str]:
    """For its lines and words, and for the ground behind them."""
    theme = colours()
    if pin.at_stake:
        return theme.danger, theme.danger_wash
    if pin.halted:
        return theme.warning, theme.warning_wash
    if pin.scene:
        return theme.good, theme.base
    if pin.secret:
        return theme.muted, theme.base
    return theme.accent, theme.base


def draw_pin(painter: QPainter, where: PlacedPin, chosen: bool) -> None:
    pin = where.pin
    theme = colours()
    ink, ground = map(QColor, _inks(pin))
    is_hollow = pin.secret and not pin.scene
    painter.setPen(QPen(ink if is_hollow else QColor(theme.base), 2))
    painter.setBrush(ground if is_hollow else ink)
    if pin.scene:
        painter.drawRect(where.head)
    else:
        painter.drawEllipse(where.head)
    edge = QPen(ink, 3 if chosen else 1)
    if is_hollow:
        edge.setStyle(Qt.PenStyle.DashLine)
    painter.setPen(edge)
    painter.setBrush(QColor(theme.selected) if chosen else ground)
    painter.drawRoundedRect(where.label, 3, 3)
    painter.setPen(ink if pin.at_stake or pin.halted else QColor(theme.text))
    painter.drawText(where.label, Qt.AlignmentFlag.AlignCenter, where.words)
