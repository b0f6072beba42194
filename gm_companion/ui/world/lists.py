"""The lists of kinds and of entries: a name on the left, and a quiet detail on the right."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_companion.ui.theme import colours

_KEY, _DETAIL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole
_MARGIN = 6


class Choice(NamedTuple):
    key: str
    name: str
    detail: str


class _Row(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, option.fontMetrics.height() + 8)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme, metrics, detail = colours(), option.fontMetrics, index.data(_DETAIL)
        inside = option.rect.adjusted(_MARGIN, 0, -_MARGIN, 0)
        room = inside.width() - (metrics.horizontalAdvance(detail) + _MARGIN if detail else 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.selected))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(theme.accent))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        painter.setPen(QColor(theme.text))
        name = metrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room)
        painter.drawText(inside, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setPen(QColor(theme.muted))
        painter.drawText(inside, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, detail)
        painter.restore()


class ChoiceList(QListWidget):
    """`passed` is the selection moving onto a row; `chosen` is a click or Enter. Neither fires for `fill` or `mark`."""

    passed = Signal(str)
    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(_Row(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self._pass)
        self.itemClicked.connect(self._choose)

    @property
    def key(self) -> str | None:
        """The selected row's."""
        return next((item.data(_KEY) for item in self.selectedItems()), None)

    def fill(self, choices: Iterable[Choice]) -> None:
        with QSignalBlocker(self):
            self.clear()
            for choice in choices:
                item = QListWidgetItem(choice.name, self)
                item.setData(_KEY, choice.key)
                item.setData(_DETAIL, choice.detail)

    def mark(self, key: str | None) -> bool:
        """Select the row with this key, or none if there isn't one."""
        row = next((row for row in range(self.count()) if self.item(row).data(_KEY) == key), -1)
        with QSignalBlocker(self):
            self.clearSelection()
            self.setCurrentRow(row)
        return row >= 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self._choose(self.currentItem())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, "No entry matches")

    def _pass(self) -> None:
        if self.key is not None:
            self.passed.emit(self.key)

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(item.data(_KEY))
