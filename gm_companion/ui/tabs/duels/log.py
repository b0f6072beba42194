"""A duel, blow by blow."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from gm_companion.ui.theme.style import px


class Log(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[str] = ()
        self.setAccessibleName("Blow by blow")
        self.setReadOnly(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabChangesFocus(True)
        self.setMinimumSize(120, px(60))

    def show_lines(self, lines: Sequence[str]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.setPlainText("\n".join(lines))
            self._show_latest()

    def _show_latest(self) -> None:
        self.moveCursor(self.textCursor().MoveOperation.End)
        self.ensureCursorVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_latest()

    def sizeHint(self) -> QSize:
        return self.minimumSize()
