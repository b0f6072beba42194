"""The one table that the tabs use: rows by key, cells on demand, and only what is visible repainted."""

from collections.abc import Callable, Hashable, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from gm_companion.campaign.cells import Cell
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import as_tip
from gm_companion.ui.widgets.cell_painter import CellPainter, colour
from gm_companion.ui.widgets.keyboard import is_typing, to_the_bar

Index = QModelIndex | QPersistentModelIndex
POINTER_AT_REST = 8000
_POINTING = (QEvent.Type.Enter, QEvent.Type.MouseMove, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)
_ROOT = QModelIndex()
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class RowsModel(QAbstractTableModel):
    def __init__(self, parent: QTableView, titles: Sequence[str], cells: Callable[[Any], Sequence[Cell]]) -> None:
        super().__init__(parent)
        self.keys: Sequence[Any] = ()
        self.known: dict[int, Sequence[Cell]] = {}
        self._titles, self._cells = titles, cells

    def cells(self, row: int) -> Sequence[Cell]:
        if row not in self.known:
            self.known[row] = self._cells(self.keys[row])
        return self.known[row]

    def cell(self, row: int, column: int) -> Cell:
        return self.cells(row)[column]

    def set_keys(self, keys: Sequence[Any]) -> None:
        """Rows come and go at the end, whichever keys do: resetting the model would cost far more."""
        had, has = len(self.keys), len(keys)
        if has > had:
            self.beginInsertRows(_ROOT, had, has - 1)
        elif has < had:
            self.beginRemoveRows(_ROOT, has, had - 1)
        self.keys = keys
        if has != had:
            (self.endInsertRows if has > had else self.endRemoveRows)()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.keys)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._titles)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        if role not in (_DISPLAY, _TIP):
            return None
        cell = self.cell(index.row(), index.column())
        text = ", ".join(filter(None, [*(bar.text for bar in cell.bars), cell.text, cell.below]))
        return as_tip(text) if role == _TIP else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> str | None:
        return self._titles[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None


class Rows(QTableView):
    """`columns` gives each title its width; 0 shares out the rest. Widths and `height` are as at 100% text, and are
    scaled here. The selection follows its key."""

    marks_selection = True  # Even while the keyboard is elsewhere.
    picked = Signal()  # By the user.
    opened = Signal()  # Clicked, or Enter or Space was pressed on it.

    def __init__(
        self, name: str, columns: dict[str, int], cells: Callable[[Any], Sequence[Cell]], empty: str, height: int = 26
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.empty = empty
        self.rows = RowsModel(self, list(columns), cells)
        height = px(height)
        self._quiet, self._height = False, height
        self._wanted: Sequence[Any] = ()
        self._now: Callable[[], int] | None = None
        self._pointed_at: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self.opened.emit())
        self.setModel(self.rows)
        self.painter = CellPainter(self)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMinimumHeight(2 * height)
        side, top = self.verticalHeader(), self.horizontalHeader()
        side.hide()
        side.setMinimumSectionSize(height)
        side.setDefaultSectionSize(height)
        top.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        top.setHighlightSections(False)
        top.setSectionsClickable(False)
        top.setMinimumSectionSize(20)
        for column, width in enumerate(columns.values()):
            top.resizeSection(column, px(width))
            top.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    @property
    def key(self) -> Any:
        """The selected row's, or None."""
        selected = self.selectedIndexes()
        return self.rows.keys[selected[0].row()] if selected else None

    @property
    def held(self) -> bool:
        return bool(self._now and self._pointed_at is not None and self._now() - self._pointed_at < POINTER_AT_REST)

    def hold_for_pointer(self, now: Callable[[], int]) -> None:
        """Rows keep their order for a pointer on its way to a click, though not for one left lying there."""
        self._now = now

    def show_rows(self, keys: Sequence[Hashable]) -> None:
        """While they are held, newcomers go on the end."""
        self._wanted = keys
        if self.held:
            wanted, there = set(keys), set(self.rows.keys)
            keys = [*(key for key in self.rows.keys if key in wanted), *(key for key in keys if key not in there)]
        if keys != self.rows.keys:
            key, self._quiet = self.key, True
            was_empty, shown, self.rows.known = not self.rows.keys, self.rows.known, {}
            self.setAutoScroll(False)
            self.rows.set_keys(keys)
            self.pick(key, reveal=False)
            self.rows.known = shown
            if was_empty or not keys:
                self.viewport().update()
        self.repaint_changes()

    def repaint_changes(self) -> None:
        """Only the cells on screen that now say something else."""
        if self._pointed_at is not None and not self.held:
            self.settle()
        rows, viewport, visible = self.rows, self.viewport(), self._visible()
        shown, rows.known = rows.known, {}
        changed: dict[int, list[int]] = {}
        for row in visible:
            if row in shown:
                for column in compress(count(), map(ne, shown[row], rows.cells(row))):
                    changed.setdefault(column, []).append(row)
        for column, down in changed.items():
            top, height = self.rowViewportPosition(down[0]), (down[-1] - down[0] + 1) * self._height
            viewport.update(self.columnViewportPosition(column), top, self.columnWidth(column), height)

    def _visible(self) -> range:
        first = self.verticalOffset() // self._height
        return range(first, min(len(self.rows.keys), first + self.viewport().height() // self._height + 2))

    def pick(self, key: Hashable | None, *, reveal: bool = True) -> None:
        """Select a row without `picked` being sent."""
        self._quiet = True
        self.setAutoScroll(reveal and not self.held)
        if key is not None and key in self.rows.keys:
            self.setCurrentIndex(self.rows.index(self.rows.keys.index(key), 0))
        else:
            self.selectionModel().clear()
        self.setAutoScroll(True)
        self._quiet = False

    def _selection_changed(self) -> None:
        if not self._quiet and self.key is not None:
            self.picked.emit()

    def sizeHint(self) -> QSize:
        return self.minimumSize()  # It takes what room there is, and never makes a panel scroll to get more.

    def settle(self) -> None:
        """The pointer has left, or come to rest."""
        if self._pointed_at is not None:
            self._pointed_at = None
            self.show_rows(self._wanted)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in _POINTING and self._now:
            self._pointed_at = self._now()
        elif event.type() == QEvent.Type.Leave:
            self.settle()
        if event.type() == QEvent.Type.MouseButtonPress and not self.hasFocus():
            to_the_bar(self)
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_typing(event):
            event.ignore()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if self.key is None and self.rows.keys:
                self.selectRow(0)
            self.opened.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):  # Qt would go to the end of the row.
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else len(self.rows.keys) - 1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass: Qt's own painting would call back into Python several times for every cell."""
        theme, rows, height, region = colours(), self.rows, self._height, event.region()
        selected, offset, visible = self.selectedIndexes(), self.verticalOffset(), self._visible()
        chosen = selected[0].row() if selected else -1
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour(theme.base))
            for column in range(rows.columnCount()):
                left, width = self.columnViewportPosition(column), self.columnWidth(column)
                dirty = region.intersected(QRect(left, 0, width, self.height())).boundingRect()
                first, last = (dirty.top() + offset) // height, (dirty.bottom() + offset) // height
                for row in range(max(first, visible.start), min(last + 1, visible.stop)) if dirty.isValid() else ():
                    cell = rows.cells(row)[column]
                    ground = self.painter.ground(theme, cell, row, row == chosen)
                    box = QRect(left, row * height - offset, width, height)
                    self.painter.paint(painter, box, cell, column, ground, theme)
            if chosen >= 0 and (self.marks_selection or self.hasFocus()):
                painter.fillRect(0, chosen * height - offset, 4 if self.hasFocus() else 2, height, colour(theme.accent))
            if not rows.keys:
                painter.setPen(colour(theme.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 0, -12, 0), flags, self.empty)
