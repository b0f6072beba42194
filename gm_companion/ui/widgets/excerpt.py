"""A message in a space that never changes size, so that nothing on screen moves when one arrives."""

from bisect import bisect_left

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSizePolicy

from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import StillLabel, button, column, row, set_tip, set_tone, show_beside

_MORE = "… (click for all)"
_LONGEST = 2000  # No more is measured, or put in a tooltip.


class Excerpt(StillLabel):
    """Shows as much as fits in its lines. A click opens the whole."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self.whole = ""
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.set_lines(lines)

    def set_lines(self, lines: int) -> None:
        self.setFixedHeight(self._needs("\n".join(["X"] * lines)).height() + 2)

    def say(self, text: str, tone: str = "") -> None:
        set_tone(self, tone)
        if text != self.whole:
            self.whole = text
            self._fit()

    @property
    def cut(self) -> bool:
        return self.text().endswith(_MORE)

    def _needs(self, text: str) -> QRect:
        return self.fontMetrics().boundingRect(0, 0, self.width() - 4, 0, Qt.TextFlag.TextWordWrap, text)

    def _fits(self, text: str) -> bool:
        needed = self._needs(text)
        return needed.height() <= self.height() and needed.width() <= self.width()

    def _fit(self) -> None:
        text = self.whole[:_LONGEST]
        if not self._fits(text):
            text = " · ".join(filter(None, text.split("\n")))
        if not self._fits(text):
            kept = bisect_left(range(1, len(text)), True, key=lambda length: not self._fits(text[:length] + _MORE))
            text = text[:kept] + _MORE
        self.setText(text)
        tip = self.whole[:_LONGEST] if self.cut else ""
        set_tip(self, tip)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.cut:
            self.open_whole()

    def open_whole(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle("In full")
        text = QPlainTextEdit(self.whole, readOnly=True)
        dialog.setLayout(column(text, row(None, button("Close", dialog.close)), margin=8))
        text.setAccessibleName("The whole message")
        dialog.resize(min(px(720), 900), 380)
        show_beside(dialog)
