"""A list to choose from: a name on the left, a quiet detail on the right, and perhaps a line beneath."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import (
    QItemSelection,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_companion.ui.theme.style import colours, px

LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ELIDE = Qt.TextElideMode.ElideRight


class Choice(NamedTuple):
    key: str
    name: str
    detail: str
    beneath: str = ""


class _ChoiceDelegate(QStyledItemDelegate):
    def __init__(self, choices: "ChoiceList", lines: int) -> None:
        super().__init__(choices)
        self._list = choices
        self._lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, option.fontMetrics.height() * self._lines + px(8))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme = colours()
        metrics = option.fontMetrics
        choice = self._list.choices[index.row()]
        line = option.rect.adjusted(px(6), px(4), -px(6), 0)
        detail = metrics.elidedText(choice.detail, _ELIDE, line.width() // 2)
        room = line.width()
        if detail:
            room -= metrics.horizontalAdvance(detail) + px(6)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.selected))
            painter.fillRect(option.rect.adjusted(0, 0, px(3) - option.rect.width(), 0), QColor(theme.accent))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(theme.accent))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        painter.setPen(QColor(theme.text))
        painter.drawText(line, Qt.AlignmentFlag.AlignLeft, metrics.elidedText(choice.name, _ELIDE, room))
        painter.setPen(QColor(theme.muted))
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, detail)
        if choice.beneath:
            beneath = metrics.elidedText(choice.beneath, _ELIDE, line.width())
            painter.drawText(line.translated(0, metrics.height()), Qt.AlignmentFlag.AlignLeft, beneath)
        painter.restore()


class ChoiceList(QListView):
    """`passed` is the selection moving onto a row; `chosen` is a click or Enter. Neither fires for `fill` or `mark`."""

    passed = Signal(str)
    chosen = Signal(str)

    def __init__(self, name: str, empty: str = "No entry matches", lines: int = 1) -> None:
        super().__init__()
        self.choices: list[Choice] = []
        self.empty = empty
        self._names = QStringListModel(self)  # Qt's own model, since one in Python is slow with thousands of rows.
        self.setModel(self._names)
        self.setAccessibleName(name)
        self.setItemDelegate(_ChoiceDelegate(self, lines))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._choose)

    @property
    def key(self) -> str | None:
        """The selected row's."""
        return next((self.choices[index.row()].key for index in self.selectedIndexes()), None)

    def fill(self, choices: Iterable[Choice]) -> None:
        choices = list(choices)
        if choices != self.choices:
            with QSignalBlocker(self):
                same_rows = [choice.key for choice in choices] == [choice.key for choice in self.choices]
                scrolled = self.verticalScrollBar().value()
                self.choices = choices
                self._names.setStringList([choice.name for choice in choices])
                if same_rows:  # A tick mustn't move the list under the pointer.
                    self.doItemsLayout()
                    self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def mark(self, key: str | None) -> bool:
        """Select the row with this key, or none if there isn't one."""
        row = next((row for row, choice in enumerate(self.choices) if choice.key == key), -1)
        with QSignalBlocker(self):
            self.clearSelection()
            self.setCurrentIndex(self._names.index(row))
        return row >= 0

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self.key is not None:
            self.passed.emit(self.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.choices:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                room = self.viewport().rect().adjusted(8, 0, -8, 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.choices[index.row()].key)
