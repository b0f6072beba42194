"""All that shows of the side column while it is folded: one tall button, which says what is behind it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gm_companion.ui.keys import Key
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import by_keys, set_tip
from gm_companion.ui.widgets.cell_delegate import ink

KEY = str(Key.FOLD_THE_RAIL)


class FoldedStrip(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.words = ""
        self.tone = ""
        self.setAccessibleName("Open the rail")
        self.setFixedWidth(px(16) + 10)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        by_keys(self, KEY)
        set_tip(self, f"Open the rail ({KEY}). It opens by itself when something is urgent.")

    def say(self, words: str, tone: str) -> None:
        """With a tone, the whole strip is in solid colour."""
        if (words, tone) != (self.words, self.tone):
            self.words = words
            self.tone = tone
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        face = theme.raised
        letters = theme.muted
        if self.tone:
            face = ink(theme, self.tone)
            letters = theme.base
        font = self.font()
        font.setBold(bool(self.tone))
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.line))
            painter.setBrush(QColor(face))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(QColor(letters))
            painter.setFont(font)
            side = self.width()
            painter.drawText(QRect(0, 0, side, side), Qt.AlignmentFlag.AlignCenter, "◂")
            painter.translate(side, 0)
            painter.rotate(90)
            room = QRect(side + 4, 0, self.height() - side - 8, side)
            words = painter.fontMetrics().elidedText(self.words, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, words)
