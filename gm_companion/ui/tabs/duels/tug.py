"""The stored bonus, as a tug of war."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.rules.blades.tables import STRIKE_COST
from gm_companion.ui.theme.style import colours, digits, px

STEPS = 10  # Each way. A greater bonus fills the bar, and the last step gives its size.


class TugOfWar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bonus = 0
        self.setFixedHeight(px(24))
        self.setAccessibleName("Stored bonus")

    def show_bonus(self, bonus: int) -> None:
        """Positive pulls towards the first side, on the left."""
        self.bonus = bonus
        holder = "first" if bonus > 0 else "second"
        description = f"{abs(bonus)} to the {holder} side" if bonus else "None"
        self.setAccessibleDescription(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.width() / (2 * STEPS + 1)
        with QPainter(self) as painter:
            for place, step in enumerate(range(STEPS, -STEPS - 1, -1)):
                box = QRect(round(place * width), 0, round(width) - 2, self.height() - 1)
                self._paint_step(painter, box, step)

    def _paint_step(self, painter: QPainter, box: QRect, step: int) -> None:
        theme = colours()
        tip = max(-STEPS, min(STEPS, self.bonus))
        ink = theme.faint
        font = digits(11, bold=False)
        if step == tip:
            ink = theme.text
            font = digits(15)
        text = str(abs(step))
        if step == 0:
            fill = theme.window
            text = "◆"
        elif min(0, tip) <= step <= max(0, tip):
            fill = theme.danger if abs(step) > STRIKE_COST else theme.accent
            ink = theme.base
            if step == tip:
                text = f"{abs(self.bonus):+}"
        else:
            fill = theme.base
        painter.setPen(QColor(theme.line))
        painter.setBrush(QColor(fill))
        painter.drawRect(box)
        painter.setPen(QColor(ink))
        painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
