"""The Field tab's list. Its first rows, those of the dying, stay in view however it is scrolled."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView

from gm_companion.campaign.cells import Cell
from gm_companion.features.field.casualties import casualty_cells
from gm_companion.features.field.listing import Heading, Listed, Row, heading_cells
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import Colours, colours, cramped, px
from gm_companion.ui.widgets.button_rows import ButtonDelegate, ButtonRows
from gm_companion.ui.widgets.cell_delegate import RIGHT, Index, RowToPaint
from gm_companion.ui.widgets.columns import give_way

COLUMNS = {"#": 42, "Name": 140, "HP": 50, "State": 120, "Wounds": 0}
BRIEF_COLUMNS = {"Who": 0, "Wounds": 80}  # For large text.
UNPINNED = 2  # So many rows of a short list are left to scroll, however many are dying.
_Hint = QAbstractItemView.ScrollHint
_Select = QItemSelectionModel.SelectionFlag


def _in_brief(cells: list[Cell]) -> list[Cell]:
    """A casualty's number, name, HP and state as one cell of two lines, and then their wounds."""
    number, name, hp, state, wounds = cells
    tone = state.tone if state.tone != "muted" else name.tone
    who = name._replace(text=f"{number.text} {name.text}", tone=tone, below=f"{hp.text}  {state.text}")
    if len(wounds.bars) > 1:
        first, *others = wounds.bars
        return [who, Cell(first.text, first.tone, bold=True, below=f"+{len(others)} more")]
    return [who, wounds]


class _Delegate(ButtonDelegate):
    def __init__(self, view: "CasualtyList") -> None:
        super().__init__(view)
        self._rows = view.rows

    def _is_heading(self, row: RowToPaint) -> bool:
        return isinstance(self._rows.keys[row.number], Heading)

    def paint(self, painter: QPainter, row: RowToPaint, theme: Colours) -> None:
        if not self._is_heading(row):
            super().paint(painter, row, theme)
            return
        buttons = {column: box for column, box in row.parts.items() if row.cells[column].button}
        super().paint(painter, row._replace(parts=buttons), theme)
        painter.setClipRect(row.box)
        self._draw_heading(painter, row.box, row.cells[0], theme)

    def ground(self, theme: Colours, row: RowToPaint) -> str:
        tone = row.cells[0].tone
        if row.selected and (self.view.hasFocus() or not self._is_heading(row)):
            return theme.selected
        if self._is_heading(row):
            return theme.warning_wash if tone else theme.window
        if tone == "danger":
            return theme.danger_wash
        return theme.base

    def draw(self, painter: QPainter, box: QRect, cell: Cell, column: int, theme: Colours) -> None:
        super().draw(painter, box, cell, column, theme)
        if cell.bars and cell.text:
            self._draw_place(painter, box, cell, theme)

    def _draw_heading(self, painter: QPainter, row: QRect, cell: Cell, theme: Colours) -> None:
        """Its words run across the columns, as far as its button."""
        box = QRect(6, row.top(), self.view.viewport().width() - px(78) - 14, row.height())
        bold = self.pen(bold=True)
        if cramped():
            box = self.draw_below(painter, box, cell.below, theme)
        else:
            rest = box.adjusted(bold.metrics.horizontalAdvance(cell.text) + 10, 0, 0, 0)
            self.pen().write_elided(painter, rest, cell.below, theme.warning if cell.tone else theme.muted)
        bold.write_elided(painter, box, cell.text, theme.text)

    def _draw_place(self, painter: QPainter, box: QRect, cell: Cell, theme: Colours) -> None:
        """After the wounds, if they leave enough room to be worth it."""
        taken = sum(self._digit_width * len(bar.text) + 10 for bar in cell.bars)
        room = box.adjusted(taken + 6, 0, -6, 0)
        if room.width() >= px(60):
            pen = self.pen()
            words = pen.metrics.elidedText(cell.text, Qt.TextElideMode.ElideRight, room.width())
            pen.write(painter, room, words, theme.muted, RIGHT)


class CasualtyList(ButtonRows):
    """It never scrolls by itself, and several rows can be chosen."""

    def __init__(self, controller: Controller) -> None:
        self._at_stake = 0  # Before Qt can ask where a row is.
        self._brief = cramped()
        if self._brief:
            super().__init__("Casualties", BRIEF_COLUMNS, self._cells, "", height=35)
        else:
            super().__init__("Casualties", COLUMNS, self._cells, "", height=27)
            give_way(self, share=100)
        self._controller = controller
        self._listed = Listed([], 0, False, Counter())
        self.delegate = _Delegate(self)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.hold_for_pointer(lambda: controller.present.moment.at)
        self.selectionModel().selectionChanged.connect(self._repaint_pinned)

    def _cells(self, key: Row) -> list[Cell]:
        if isinstance(key, Heading):
            words, button = heading_cells(self._controller.present, key.scene, self._listed.members[key.scene])
            between = [Cell()] * (self.rows.columnCount() - 2)
            return [words, *between, button]
        cells = casualty_cells(self._controller.present, key)
        if self._brief:
            return _in_brief(cells)
        return cells

    @property
    def chosen(self) -> list[str]:
        """The characters whose rows are selected."""
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        keys = [self.rows.keys[row] for row in rows]
        return [key for key in keys if isinstance(key, str)]

    def show_listed(self, listed: Listed) -> None:
        """While the rows are held, even those who no longer need attention keep their places."""
        self._listed = listed
        if self.held:
            wanted = set(listed.rows)
            staying = [key for key in self.rows.keys if key not in wanted and self._exists(key)]
            self.show_rows([*listed.rows, *staying])
            return
        if listed.at_stake != self._at_stake:
            self._at_stake = listed.at_stake
            self.updateGeometries()
            self._repaint_pinned()
        self.show_rows(listed.rows)
        if self._at_stake > self._pinned and not self.hasFocus():  # They are too many to pin.
            self.scrollToTop()

    def _exists(self, key: Row) -> bool:
        campaign = self._controller.present.campaign
        if isinstance(key, Heading):
            return key.scene is None or key.scene in campaign.scenes
        return key in campaign.characters and not campaign.characters[key].removed

    def settle(self) -> None:
        self._wanted = self._listed.rows
        super().settle()
        self.show_listed(self._listed)

    def _set_keys(self, keys: Sequence[Hashable]) -> None:
        """Several chosen rows follow their keys, as one does."""
        chosen = self.chosen
        super()._set_keys(keys)
        if len(chosen) < 2:
            return
        self._picking = True
        for row, key in enumerate(keys):
            if key in chosen:
                self.selectionModel().select(self.rows.index(row, 0), _Select.Select | _Select.Rows)
        self._picking = False

    def pick(self, key: Hashable | None, *, reveal: bool = False) -> None:
        """Only this row, even if Ctrl or Shift happens to be down."""
        self._picking = True
        self.setAutoScroll(reveal)
        if key in self.rows.keys:
            index = self.rows.index(self.rows.keys.index(key), 0)
            self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect | _Select.Rows)
        else:
            self.selectionModel().clear()
        self.setAutoScroll(True)
        self._picking = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a heading opens its menu, and leaves whoever is chosen as they are."""
        point = event.position().toPoint()
        index = self.indexAt(point)
        if not index.isValid():
            return
        key = self.rows.keys[index.row()]
        if not isinstance(key, Heading) or self._button_at(point) is not None:
            super().mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.menu_wanted.emit(key, self._on_screen(self.visualRect(index.siblingAtColumn(0))))

    def _repaint_row(self, row: int, before: Sequence[Cell]) -> None:
        """The first cell's tone colours the whole row, and a heading's words run across it."""
        old = before[0]
        new = self.rows.cell(row, 0)
        if old.tone != new.tone or (old != new and (old.below or new.below)):
            top = self.visualRect(self.rows.index(row, 0)).top()
            self.viewport().update(0, top, self.viewport().width(), self.rowHeight(row))
        else:
            super()._repaint_row(row, before)

    # The pinned rows are painted over whichever have scrolled to the top, and take the clicks there.

    @property
    def _row_height(self) -> int:
        return max(1, self.verticalHeader().defaultSectionSize())

    @property
    def _pinned(self) -> int:
        room = self.viewport().height() // self._row_height - UNPINNED
        return max(0, min(self._at_stake, room, len(self.rows.keys)))

    @property
    def _is_scrolled(self) -> bool:
        return self.verticalOffset() > 0

    def _visible_rows(self) -> Iterable[int]:
        return {*range(self._pinned), *super()._visible_rows()}

    def _repaint_pinned(self) -> None:
        if self._is_scrolled:
            self.viewport().update()

    def visualRect(self, index: Index) -> QRect:
        box = super().visualRect(index)
        if self._is_scrolled and 0 <= index.row() < self._pinned:
            box.moveTop(index.row() * self._row_height)
        return box

    def indexAt(self, point: QPoint) -> QModelIndex:
        row = point.y() // self._row_height
        if self._is_scrolled and 0 <= row < self._pinned:
            return self.rows.index(row, self.columnAt(point.x()))
        return super().indexAt(point)

    def scrollTo(self, index: Index, hint: _Hint = _Hint.EnsureVisible) -> None:
        if index.row() < self._pinned:
            return
        super().scrollTo(index, hint)
        bar = self.verticalScrollBar()
        bar.setValue(min(bar.value(), index.row() - self._pinned))

    def updateGeometries(self) -> None:
        """Neither the wheel nor a page may carry a row past unseen."""
        super().updateGeometries()
        self.verticalScrollBar().setPageStep(max(1, self.viewport().height() // self._row_height - self._pinned))

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._is_scrolled or not self._pinned:
            return
        with QPainter(self.viewport()) as painter:
            self._paint_rows(painter, event.region(), {row: row * self._row_height for row in range(self._pinned)})
            edge = self._pinned * self._row_height - 2
            painter.fillRect(0, edge, self.viewport().width(), 2, QColor(colours().danger))
