"""Boxes in which the names of entries and characters complete as they are typed."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.choice_list import LIST_KEYS, Choice, ChoiceList
from gm_companion.world.secret_marks import MARK
from gm_companion.world.secrets import passages

Suggest = Callable[[str], list[Choice]]  # Each choice's key is what to write for it.

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,120})$")
_REST_OF_LINK = re.compile(r"[^\[\]|]*\]\]")
_TAKING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_SHOWN = 6


class Suggestions(ChoiceList):
    """The names on offer for a box. It lies over the window and is no pop-up, which would take the keyboard from
    the halt and the alarms."""

    def __init__(self, box: QWidget) -> None:
        super().__init__("Suggestions")
        self._box = box
        self.setParent(box)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()
        box.installEventFilter(self)
        box.destroyed.connect(self.deleteLater)

    def offer(self, choices: list[Choice], under: QPoint) -> None:
        if not choices:
            self.hide()
            return
        window = self._box.window()
        self.setParent(window)
        self.fill(choices)
        self.mark(choices[0].key)
        width = px(320)
        height = self.sizeHintForRow(0) * min(len(choices), _SHOWN) + 4
        at = self._box.mapTo(window, under)
        top = at.y()
        if top + height > window.height():  # Over the line, then.
            top -= height + px(24)
        right = self._box.mapTo(window, self._box.rect().topRight()).x()  # The rail must stay in sight.
        self.setGeometry(max(0, min(at.x(), right - width)), top, width, height)
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self._box or not self.isVisible():
            return False
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hide()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in LIST_KEYS:
                QApplication.sendEvent(self, event)
            elif event.key() in _TAKING and self.key is not None:
                self.chosen.emit(self.key)
            elif event.key() == Qt.Key.Key_Escape:
                self.hide()
            else:
                return False
            return True
        return False


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, suggest: Suggest) -> None:
        super().__init__()
        self._suggest = suggest
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setMinimumHeight(px(60))
        self.suggestions = Suggestions(self)
        self.suggestions.chosen.connect(self._complete)
        self.textChanged.connect(self._offer)
        self.textChanged.connect(self._shade_secrets)
        self.cursorPositionChanged.connect(self._moved)

    def start_link(self) -> None:
        self.setFocus()
        words = self.textCursor().selectedText()
        self.insertPlainText(f"[[{words}")
        self._offer()

    def surround(self, mark: str) -> None:
        cursor = self.textCursor()
        words = cursor.selectedText()
        cursor.insertText(f"{mark}{words}{mark}")
        if not words:
            cursor.movePosition(QTextCursor.MoveOperation.Left, n=len(mark))
        self.setTextCursor(cursor)
        self.setFocus()

    def toggle_secret(self) -> None:
        """Mark each paragraph that the selection touches; or, if all of them are marked already, unmark them."""
        openings = self._selected_paragraphs()
        unmarked = [block for block in openings if not block.text().startswith(MARK)]
        whole_edit = self.textCursor()
        whole_edit.beginEditBlock()
        for block in unmarked or openings:
            cursor = QTextCursor(block)
            if unmarked:
                cursor.insertText(f"{MARK} ")
            else:
                length = len(MARK)
                if block.text().startswith(f"{MARK} "):
                    length += 1
                cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor, length)
                cursor.removeSelectedText()
        whole_edit.endEditBlock()
        self.setFocus()

    def _selected_paragraphs(self) -> list[QTextBlock]:
        """The first line of each. On an empty line it is that line."""
        cursor = self.textCursor()
        first = block = self.document().findBlock(cursor.selectionStart())
        while block.text().strip() and block.previous().text().strip():
            block = block.previous()
        end = max(cursor.selectionEnd(), first.position() + 1)
        openings = []
        while block.isValid() and block.position() < end:
            if block.text().strip() and not block.previous().text().strip():
                openings.append(block)
            block = block.next()
        return openings or [first]

    def _shade_secrets(self) -> None:
        """So that how far each one runs is seen while it is written."""
        shadings = []
        start = 0
        for passage in passages(self.toPlainText()):
            end = start + _qt_length(passage.text)
            if passage.secret:
                cursor = QTextCursor(self.document())
                cursor.setPosition(start)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                shading = QTextEdit.ExtraSelection()
                shading.cursor = cursor
                shading.format.setBackground(QColor(colours().danger_wash))
                shading.format.setForeground(QColor(colours().danger))
                shadings.append(shading)
            start = end
        self.setExtraSelections(shadings)

    def _around(self) -> tuple[str, str]:
        """The line on each side of the cursor. Qt's positions are not Python's where there is an emoji."""
        sides = []
        for end in (QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveOperation.EndOfBlock):
            cursor = self.textCursor()
            cursor.clearSelection()
            cursor.movePosition(end, QTextCursor.MoveMode.KeepAnchor)
            sides.append(cursor.selectedText())
        return sides[0], sides[1]

    def _offer(self) -> None:
        begun = _OPEN_LINK.search(self._around()[0])
        if begun and self.hasFocus():
            self.suggestions.offer(self._suggest(begun[1]), self.cursorRect().bottomLeft() + QPoint(0, 4))
        else:
            self.suggestions.hide()

    def _moved(self) -> None:
        if self.suggestions.isVisible() and not _OPEN_LINK.search(self._around()[0]):
            self.suggestions.hide()

    def _complete(self, written: str) -> None:
        before, after = self._around()
        if begun := _OPEN_LINK.search(before):
            cursor = self.textCursor()
            end = cursor.position()
            if rest := _REST_OF_LINK.match(after):
                end += _qt_length(rest[0])
            cursor.setPosition(cursor.position() - _qt_length(begun[1]))
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(f"{written}]]")
            self.setTextCursor(cursor)
        self.suggestions.hide()


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class NameBox(QLineEdit):
    completed = Signal()

    def __init__(self, name: str, suggest: Suggest) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.suggestions = Suggestions(self)
        self.suggestions.chosen.connect(self._complete)
        self.textEdited.connect(lambda text: self.suggestions.offer(suggest(text), self.rect().bottomLeft()))

    def _complete(self, written: str) -> None:
        self.setText(written.partition("|")[0])
        self.suggestions.hide()
        self.completed.emit()
