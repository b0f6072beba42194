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
        self.setAccessibleDescription(
            f"{abs(bonus)} to the {'first' if bonus > 0 else 'second'} side" if bonus else "None"
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = colours(), self.width() / (2 * STEPS + 1)
        reach = max(-STEPS, min(STEPS, self.bonus))
        with QPainter(self) as painter:
            for place, step in enumerate(range(STEPS, -STEPS - 1, -1)):
                box = QRect(round(place * width), 0, round(width) - 2, self.height() - 1)
                pulled = step != 0 and min(0, reach) <= step <= max(0, reach)
                strong = theme.danger if abs(step) > STRIKE_COST else theme.accent
                painter.setPen(QColor(theme.line))
                painter.setBrush(QColor(strong if pulled else theme.window if step == 0 else theme.base))
                painter.drawRect(box)
                tip = step == reach
                painter.setPen(QColor(theme.base if pulled else theme.text if tip else theme.faint))
                painter.setFont(digits(15 if tip else 11, bold=tip))
                text = f"{abs(self.bonus):+}" if tip and step else "◆" if step == 0 else str(abs(step))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
