"""The body diagram. Its parts are buttons, so the keyboard reaches them too."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from gm_companion.rules.lace.wounds import Location
from gm_companion.ui.theme.style import BASE_TEXT, colours, digits, px
from gm_companion.ui.widgets.basics import set_tip
from gm_companion.ui.widgets.keyboard import after_a_click

# The figure faces the referee, so its right arm is on the left.
_PARTS: dict[Location, tuple[str, tuple[int, int, int, int]]] = {
    "body": ("Body", (36, 0, 60, 94)),
    "right-arm": ("R\narm", (0, 32, 34, 66)),
    "left-arm": ("L\narm", (98, 32, 34, 66)),
    "right-leg": ("R\nleg", (31, 96, 34, 62)),
    "left-leg": ("L\nleg", (67, 96, 34, 62)),
}


def _scaled(pixels: int) -> int:
    """It grows only a little with the text, since it is large already."""
    return min(px(pixels), pixels * 6 // 5)


class _Part(QAbstractButton):
    def __init__(self, parent: QWidget, location: Location, struck: Callable[[Location], object]) -> None:
        super().__init__(parent)
        self.location = location
        self.damage = 0
        self.disabled = False
        text, box = _PARTS[location]
        self.setText(text)
        font = self.font()
        font.setPixelSize(_scaled(BASE_TEXT))
        self.setFont(font)
        self.setGeometry(*map(_scaled, box))
        self.setAccessibleName(f"Hit on the {location.replace('-', ' ')}")
        set_tip(self, self.accessibleName())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pressed.connect(lambda: after_a_click(self))
        self.clicked.connect(lambda: struck(location))

    def show_wounds(self, damage: int, disabled: bool) -> None:
        if (damage, disabled) != (self.damage, self.disabled):
            self.damage = damage
            self.disabled = disabled
            self.update()

    def _fill(self) -> str:
        theme = colours()
        if self.underMouse():
            return theme.selected
        if self.disabled:
            return theme.danger_wash
        if self.damage:
            return theme.warning_wash
        return theme.raised

    def _outline(self) -> QPen:
        if self.hasFocus():
            return QPen(QColor(colours().text), 3)
        return QPen(QColor(colours().muted), 1.2)

    def _marks(self) -> str:
        damage = str(self.damage or "")
        if self.disabled:
            return f"✖{damage}"
        return damage

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        box = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
        shape = QPainterPath()
        if self.location == "body":
            shape.addEllipse(QPointF(box.center().x(), _scaled(16)), _scaled(14), _scaled(14))
            box.setTop(_scaled(32))
        shape.addRoundedRect(box, _scaled(12), _scaled(12))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(self._fill()))
            painter.setPen(self._outline())
            painter.drawPath(shape)
            painter.setPen(QColor(theme.text))
            painter.drawText(box.adjusted(0, 2, 0, -_scaled(18)), Qt.AlignmentFlag.AlignCenter, self.text())
            painter.setPen(QColor(theme.danger))
            figures = digits(12)
            figures.setPixelSize(_scaled(12))
            painter.setFont(figures)
            foot = box.adjusted(0, box.height() - _scaled(18) - 4, 0, -4)
            painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, self._marks())


class BodyDiagram(QWidget):
    def __init__(self, struck: Callable[[Location], object]) -> None:
        super().__init__()
        self.setFixedSize(_scaled(132), _scaled(158))
        self.parts = {location: _Part(self, location, struck) for location in _PARTS}

    def show_wounds(self, damage: Mapping[Location, int], disabled: list[Location]) -> None:
        for location, part in self.parts.items():
            part.show_wounds(damage.get(location, 0), location in disabled)
