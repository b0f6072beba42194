"""The body diagram. Its parts are buttons, so the keyboard reaches them too."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from gm_companion.rules.lace.wounds import Location
from gm_companion.ui.keyboard import after_a_click
from gm_companion.ui.theme import BASE_TEXT, colours, digits, px
from gm_companion.ui.widgets import set_tip

# The figure faces the referee, so its right arm is on the left.
_PARTS: dict[Location, tuple[str, tuple[int, int, int, int]]] = {
    "body": ("Body", (36, 0, 60, 94)),
    "right-arm": ("R\narm", (0, 32, 34, 66)),
    "left-arm": ("L\narm", (98, 32, 34, 66)),
    "right-leg": ("R\nleg", (31, 96, 34, 62)),
    "left-leg": ("L\nleg", (67, 96, 34, 62)),
}


def _scale() -> float:
    """It grows with the text only so far: the buttons beside it need the room more."""
    return min(px(100), 112) / 100


class _Part(QAbstractButton):
    def __init__(self, parent: QWidget, location: Location) -> None:
        super().__init__(parent)
        self.location, self.marks, self.disabled = location, "", False
        self.setText(_PARTS[location][0])
        self.setGeometry(*(round(size * _scale()) for size in _PARTS[location][1]))
        self.setAccessibleName(f"Hit on the {location.replace('-', ' ')}")
        set_tip(self, self.accessibleName())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, shape = (
            colours(),
            QRectF(0, 0, *_PARTS[self.location][1][2:]).adjusted(1.5, 1.5, -1.5, -1.5),
            QPainterPath(),
        )
        if self.location == "body":
            shape.addEllipse(QPointF(box.center().x(), 16), 14, 14)
            box.setTop(32)
        shape.addRoundedRect(box, 12, 12)
        wash = theme.danger_wash if self.disabled else theme.warning_wash if self.marks else theme.raised
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(_scale(), _scale())
            words, figures = self.font(), digits(12)
            words.setPixelSize(BASE_TEXT)
            figures.setPixelSize(12)
            painter.setFont(words)
            painter.setBrush(QColor(theme.selected if self.underMouse() else wash))
            painter.setPen(QPen(QColor(theme.text if self.hasFocus() else theme.muted), 3 if self.hasFocus() else 1.2))
            painter.drawPath(shape)
            painter.setPen(QColor(theme.text))
            painter.drawText(box.adjusted(0, 2, 0, -18), Qt.AlignmentFlag.AlignCenter, self.text())
            painter.setPen(QColor(theme.danger))
            painter.setFont(figures)
            marks = ("✖" if self.disabled else "") + self.marks
            painter.drawText(box.adjusted(0, box.height() - 22, 0, -4), Qt.AlignmentFlag.AlignCenter, marks)


class BodyDiagram(QWidget):
    def __init__(self, struck: Callable[[Location], object]) -> None:
        super().__init__()
        self.setFixedSize(round(132 * _scale()), round(158 * _scale()))
        self.parts = {location: _Part(self, location) for location in _PARTS}
        for location, part in self.parts.items():
            part.pressed.connect(partial(after_a_click, part))
            part.clicked.connect(partial(lambda where, _checked=False: struck(where), location))

    def show_wounds(self, damage: Mapping[Location, int], disabled: list[Location]) -> None:
        for location, part in self.parts.items():
            if (now := (str(damage.get(location) or ""), location in disabled)) != (part.marks, part.disabled):
                part.marks, part.disabled = now
                part.update()
