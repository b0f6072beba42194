"""The one table that the tabs use: rows by key, cells on demand, and only what is visible repainted."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from gm_companion.campaign.cells import Cell
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import as_tip
from gm_companion.ui.widgets.cell_delegate import CellDelegate, Index, RowToPaint
from gm_companion.ui.widgets.keyboard import is_typing, to_the_bar

POINTER_AT_REST = 8000  # Milliseconds without moving.
_POINTING = (QEvent.Type.Enter, QEvent.Type.MouseMove, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)
_ROOT = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole
_TIP = Qt.ItemDataRole.ToolTipRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class RowsModel(QAbstractTableModel):
    """A row for each key. Its cells are worked out when they are first wanted, and kept in `known`."""

    def __init__(self, parent: QTableView, titles: Sequence[str], cells: Callable[[Any], Sequence[Cell]]) -> None:
        super().__init__(parent)
        self.keys: Sequence[Any] = ()
        self.known: dict[int, Sequence[Cell]] = {}
        self._titles = titles
        self._cells = cells

    def cells(self, row: int) -> Sequence[Cell]:
        if row not in self.known:
            self.known[row] = self._cells(self.keys[row])
        return self.known[row]

    def cell(self, row: int, column: int) -> Cell:
        return self.cells(row)[column]

    def set_keys(self, keys: Sequence[Any]) -> None:
        """Rows come and go at the end, whichever keys do: resetting the model would cost far more."""
        had = len(self.keys)
        if len(keys) > had:
            self.beginInsertRows(_ROOT, had, len(keys) - 1)
            self.keys = keys
            self.endInsertRows()
        elif len(keys) < had:
            self.beginRemoveRows(_ROOT, len(keys), had - 1)
            self.keys = keys
            self.endRemoveRows()
        else:
            self.keys = keys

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
        parts = [bar.text for bar in cell.bars] + [cell.text, cell.below]
        text = ", ".join(part for part in parts if part)
        return as_tip(text) if role == _TIP else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> str | None:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return self._titles[section]
        return None


class Rows(QTableView):
    """A table with a row for each key, whose selection follows its key.

    `columns` gives each title its width; 0 shares out the rest. Widths and `height` are as at 100% text.
    """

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
        self._picking = False  # The program is moving the selection, and not the user.
        self._wanted: Sequence[Any] = ()
        self._now: Callable[[], int] | None = None
        self._pointed_at: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self.opened.emit())
        self.setModel(self.rows)
        self.delegate = CellDelegate(self)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMinimumHeight(2 * height)
        self._set_up_headers(columns, height)
        self.selectionModel().selectionChanged.connect(self._selection_changed)

    def _set_up_headers(self, columns: dict[str, int], height: int) -> None:
        side = self.verticalHeader()
        side.hide()
        side.setMinimumSectionSize(height)
        side.setDefaultSectionSize(height)
        top = self.horizontalHeader()
        top.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        top.setHighlightSections(False)
        top.setSectionsClickable(False)
        top.setMinimumSectionSize(20)
        for column, width in enumerate(columns.values()):
            top.resizeSection(column, px(width))
            mode = QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            top.setSectionResizeMode(column, mode)

    @property
    def key(self) -> Any:
        """The selected row's, or None."""
        selected = self.selectedIndexes()
        if selected:
            return self.rows.keys[selected[0].row()]
        return None

    @property
    def held(self) -> bool:
        """The pointer has moved over it lately, so its rows keep their order."""
        if self._now is None or self._pointed_at is None:
            return False
        return self._now() - self._pointed_at < POINTER_AT_REST

    def hold_for_pointer(self, now: Callable[[], int]) -> None:
        """Rows keep their order for a pointer on its way to a click, though not for one left lying there."""
        self._now = now

    def show_rows(self, keys: Sequence[Hashable]) -> None:
        """While they are held, newcomers go on the end."""
        self._wanted = keys
        if self.held:
            keys = _in_order_of(self.rows.keys, keys)
        if keys != self.rows.keys:
            self._set_keys(keys)
        self.repaint_changes()

    def show_other_rows(self, keys: Sequence[Hashable]) -> None:
        """Those of another subject: from the top, in their own order, and with none selected."""
        self._wanted = keys
        self.pick(None)
        self._set_keys(keys)
        self.rows.known = {}
        self.verticalScrollBar().setValue(0)
        self.viewport().update()

    def _set_keys(self, keys: Sequence[Hashable]) -> None:
        selected = self.key
        on_screen = self.rows.known  # Kept for `repaint_changes` to compare with.
        if not keys or not self.rows.keys:
            self.viewport().update()  # The words for an empty table come or go.
        self._picking = True
        self.setAutoScroll(False)
        self.rows.known = {}
        self._give_the_model(keys)
        self.pick(selected, reveal=False)
        self.rows.known = on_screen

    def _give_the_model(self, keys: Sequence[Hashable]) -> None:
        """Told of a new number of rows, Qt repaints them all. With the end out of sight, only the scroll bar must."""
        last_in_sight = max(self._visible_rows(), default=0)
        if min(len(keys), len(self.rows.keys)) <= last_in_sight + 1:
            self.rows.set_keys(keys)
            self.executeDelayedItemsLayout()  # Left to its timer, that comes after the paint and brings on another.
            return
        with QSignalBlocker(self.verticalHeader()):
            self.rows.set_keys(keys)
        self.updateGeometries()

    def repaint_changes(self) -> None:
        """Only the cells on screen that now say something else."""
        if self._pointed_at is not None and not self.held:
            self.settle()
        on_screen = self.rows.known
        self.rows.known = {}
        for row in self._visible_rows():
            if row in on_screen and on_screen[row] != self.rows.cells(row):
                self._repaint_row(row, on_screen[row])

    def _repaint_row(self, row: int, before: Sequence[Cell]) -> None:
        for column, (old, new) in enumerate(zip(before, self.rows.cells(row), strict=False)):
            if old != new:
                self.update(self.rows.createIndex(row, column))

    def _visible_rows(self) -> Iterable[int]:
        first = max(0, self.rowAt(0))
        beyond = first + self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        return range(first, min(beyond, len(self.rows.keys)))

    def pick(self, key: Hashable | None, *, reveal: bool = True) -> None:
        """Select a row without `picked` being sent."""
        self._picking = True
        self.setAutoScroll(reveal and not self.held)
        if key is not None and key in self.rows.keys:
            self.setCurrentIndex(self.rows.index(self.rows.keys.index(key), 0))
        else:
            self.selectionModel().clear()
        self.setAutoScroll(True)
        self._picking = False

    def _selection_changed(self) -> None:
        if not self._picking and self.key is not None:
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
        elif event.key() == Qt.Key.Key_Home:  # Qt would go to the start of the row.
            self.selectRow(0)
            self.scrollToTop()
        elif event.key() == Qt.Key.Key_End:
            self.selectRow(len(self.rows.keys) - 1)
            self.scrollToBottom()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A row at a time. Qt's own painting would call into Python several times for each cell."""
        with QPainter(self.viewport()) as painter:
            tops = {row: self.rowViewportPosition(row) for row in self._visible_rows()}
            self._paint_rows(painter, event.region(), tops)
            if not self.rows.keys:
                self._paint_empty(painter)
            elif self.marks_selection or self.hasFocus():
                self._mark_selection(painter)

    def _paint_rows(self, painter: QPainter, stale: QRegion, tops: Mapping[int, int]) -> None:
        """Whatever of them lies in the stale region. `tops` says where each row starts."""
        theme = colours()
        columns = self._columns_in(stale)
        row_width = self.horizontalHeader().length()
        selection = self.selectionModel()
        for row, top in tops.items():
            height = self.rowHeight(row)
            box = QRect(0, top, row_width, height)
            if not stale.intersects(box):
                continue
            every_part = {column: QRect(left, top, width, height) for column, left, width in columns}
            parts = {column: part for column, part in every_part.items() if stale.intersects(part)}
            is_selected = selection.rowIntersectsSelection(row)
            self.delegate.paint(painter, RowToPaint(row, self.rows.cells(row), is_selected, box, parts), theme)
        painter.setClipping(False)

    def _columns_in(self, region: QRegion) -> list[tuple[int, int, int]]:
        """The number, left edge and width of each. At a tick it is only those that count down."""
        height = self.viewport().height()
        columns = []
        for column in range(self.rows.columnCount()):
            left = self.columnViewportPosition(column)
            width = self.columnWidth(column)
            if width and region.intersects(QRect(left, 0, width, height)):
                columns.append((column, left, width))
        return columns

    def _paint_empty(self, painter: QPainter) -> None:
        painter.setPen(QColor(colours().muted))
        room = self.viewport().rect().adjusted(12, 0, -12, 0)
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty)

    def _mark_selection(self, painter: QPainter) -> None:
        """A stripe down the row's edge, which is wider while the table has the keyboard."""
        if selected := self.selectedIndexes():
            row = selected[0].row()
            width = 4 if self.hasFocus() else 2
            stripe = QRect(0, self.rowViewportPosition(row), width, self.rowHeight(row))
            painter.fillRect(stripe, QColor(colours().accent))


def _in_order_of(shown: Sequence[Hashable], wanted: Sequence[Hashable]) -> list[Hashable]:
    """The wanted keys: those that are shown in their present order, and then the newcomers."""
    staying = set(shown) & set(wanted)
    return [key for key in shown if key in staying] + [key for key in wanted if key not in staying]
