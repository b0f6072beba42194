"""A duel, blow by blow."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gm_companion.ui.theme.style import colours, px

_BETWEEN_LINES = 3
_BETWEEN_ROUNDS = 9


class Log(QTextEdit):
    """Each roll is a band, with its round's moves set in beside it: after it, or before it if `rolls_come_last`."""

    def __init__(self, name: str = "Blow by blow", *, rolls_come_last: bool = False) -> None:
        super().__init__()
        self._shown: tuple[Sequence[str], Sequence[int]] = ((), ())
        self._rolls_come_last = rolls_come_last
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabChangesFocus(True)
        self.setMinimumSize(120, px(60))
        self.verticalScrollBar().rangeChanged.connect(self._show_latest)

    def show_lines(self, lines: Sequence[str], rolls: Sequence[int] = ()) -> None:
        """`rolls` are the indexes of the lines that are."""
        if (lines, rolls) == self._shown:
            return
        self._shown = (lines, rolls)
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for index, line in enumerate(lines):
            if index:
                cursor.insertBlock()
            cursor.setBlockFormat(self._look(index, rolls))
            cursor.insertText(line)
        cursor.endEditBlock()
        self._show_latest()

    def _look(self, index: int, rolls: Sequence[int]) -> QTextBlockFormat:
        look = QTextBlockFormat()
        look.setTopMargin(px(_BETWEEN_LINES))
        if index in rolls:
            look.setBackground(QColor(colours().window))
            if self._rolls_come_last:
                look.setBottomMargin(px(_BETWEEN_ROUNDS))
            else:
                look.setTopMargin(px(_BETWEEN_ROUNDS))
        elif index and rolls:
            look.setLeftMargin(px(14))
        return look

    def _show_latest(self) -> None:
        """By the scroll bar alone. This may run while the text is being laid out, when moving a cursor can crash Qt."""
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum())

    def sizeHint(self) -> QSize:
        return self.minimumSize()
