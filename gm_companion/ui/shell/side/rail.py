"""The urgent rail, beside every tab."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.doubts import in_doubt
from gm_companion.features.clock.rail import DUE, DYING, Urgent
from gm_companion.ui.controller import Controller
from gm_companion.ui.shell.side.folded_strip import KEY
from gm_companion.ui.theme.style import Colours, digits, px, standing_out
from gm_companion.ui.widgets.basics import STRETCH, button, by_keys, column, compact, label, row
from gm_companion.ui.widgets.cell_delegate import RIGHT, CellDelegate, Pen, RowToPaint, ink
from gm_companion.ui.widgets.table import Rows

ROW_HEIGHT = 39  # With a title of one line.
_INSET = 4  # Before a title.
_WRAPPING = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_WRAPPING_ANYWHERE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWrapAnywhere
Key = tuple[bool, str]  # Is it a timer, and whose.


class _RailDelegate(CellDelegate):
    """The time in large figures; beside it what will happen, in as many lines as it takes, over what is needed."""

    def __init__(self, view: Rows) -> None:
        super().__init__(view)
        self._large = Pen(digits(20))
        size = 15 if px(100) == 100 else 11
        self._smaller = Pen(digits(size))

    def ground(self, theme: Colours, row: RowToPaint) -> str:
        if row.selected and self.view.hasFocus():
            return theme.selected
        if tone := row.cells[0].tone:
            return ink(theme, f"{tone}_wash")
        return theme.base

    def rule_off(self, painter: QPainter, box: QRect, theme: Colours) -> None:
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(theme.line))

    def draw(self, painter: QPainter, box: QRect, cell: Cell, column: int, theme: Colours) -> None:
        if column == 0:
            self._draw_time(painter, box.adjusted(0, 0, -4, 0), cell, theme)
            return
        box = box.adjusted(_INSET, px(3), -2, -px(2))
        pen = self.pen(bold=cell.bold)
        painter.setFont(pen.font)
        painter.setPen(QColor(theme.text))
        painter.drawText(box, self._wrapping(cell, box.width()), cell.text)
        box.setTop(box.bottom() - pen.metrics.height())
        self.pen().write_elided(painter, box, cell.below, theme.muted)

    def _draw_time(self, painter: QPainter, box: QRect, cell: Cell, theme: Colours) -> None:
        """Over a word, if its clock is stopped."""
        if cell.below:
            word = box.adjusted(0, box.height() - self.pen().metrics.height() - px(2), 0, -px(2))
            self.pen().write(painter, word, cell.below, theme.warning, RIGHT)
            box.setBottom(word.top() + px(2))
        pen = self._large if len(cell.text) <= 5 else self._smaller
        pen.write(painter, box, cell.text, ink(theme, cell.tone), RIGHT)

    def _wrapping(self, cell: Cell, width: int) -> int:
        """Between words, unless one of them is wider than the rail."""
        needed = self.pen(bold=cell.bold).metrics.boundingRect(0, 0, width, 0, _WRAPPING, cell.text)
        return _WRAPPING if needed.width() <= width else _WRAPPING_ANYWHERE

    def height_for(self, cell: Cell, column_width: int) -> int:
        metrics = self.pen(bold=cell.bold).metrics
        width = column_width - _INSET - 2
        needed = metrics.boundingRect(0, 0, width, 0, self._wrapping(cell, width), cell.text)
        return px(ROW_HEIGHT) + max(0, needed.height() - metrics.height())


class _RailRows(Rows):
    """A row grows to hold its title. Only those in view are measured."""

    marks_selection = False
    delegate: _RailDelegate

    def __init__(self, cells: Callable[[Key], list[Cell]], empty: str) -> None:
        super().__init__("Urgent", {"Time": 76, "What": 0}, cells, empty, height=ROW_HEIGHT)
        self.setMinimumHeight(px(ROW_HEIGHT) // 2)
        self.delegate = _RailDelegate(self)
        self._measured: dict[int, tuple[str, bool, int]] = {}  # By row: the title, whether bold, and the width.
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    def repaint_changes(self) -> None:
        super().repaint_changes()
        self._fit_rows()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        width = self.columnWidth(1)
        before = self._measured
        self._measured = {}
        for place in self._visible_rows():
            title = self.rows.cell(place, 1)
            self._measured[place] = (title.text, title.bold, width)
            if before.get(place) != self._measured[place]:
                self.setRowHeight(place, self.delegate.height_for(title, width))

    def settle(self) -> None:
        """Left scrolled, it would hide what is most urgent."""
        super().settle()
        if not self.hasFocus():
            self.scrollToTop()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.held:
            self.scrollToTop()


def _heading(rail: list[Urgent]) -> str:
    """`URGENT · 2 dying · 1 due`."""
    deaths = [row.rank for row in rail if row.deadline.kind == "death"]
    parts = ["URGENT"]
    if DYING in deaths:
        parts.append(f"{deaths.count(DYING)} dying")
    if DUE in deaths:
        parts.append(f"{deaths.count(DUE)} due")
    return " · ".join(parts)


class Rail(QWidget):
    opened = Signal(bool, str)  # A row's `Key`.

    def __init__(self, controller: Controller, fold: Callable[[], None]) -> None:
        super().__init__()
        self._controller = controller
        self._urgent: dict[Key, Urgent] = {}
        self.heading = label("URGENT", role="heading")
        empty = "Nothing is about to be lost.\nThe dying, open wounds, work, cooldowns and timers appear here."
        self.rows = _RailRows(self._cells, empty)
        self.rows.hold_for_pointer(lambda: controller.present.moment.at)
        self.rows.horizontalHeader().hide()
        self.rows.setColumnWidth(0, max(76, 3 * standing_out(20) + 5))  # Five figures: the words need the rest.
        self.rows.opened.connect(self._open)
        self.fold = compact(button("▸", fold, tip=f"Fold the rail away, until something new is urgent ({KEY})"))
        self.fold.setAccessibleName("Fold the rail")
        self.fold.setFixedHeight(self.fontMetrics().height() + 4)
        by_keys(self.fold, KEY)
        self.setLayout(column(row(self.heading, STRETCH, self.fold, spacing=0), self.rows, spacing=3))

    def refresh(self, changed: bool) -> None:
        if changed:
            rail = self._controller.watch.rail
            self._urgent = {(row.deadline.kind == "timer", row.subject): row for row in rail}
            self.heading.setText(_heading(rail))
        self.rows.show_rows(list(self._urgent))

    def enter(self) -> None:
        self.rows.setFocus()
        if self.rows.key is None and self.rows.rows.keys:
            self.rows.pick(self.rows.rows.keys[0])

    def _cells(self, key: Key) -> list[Cell]:
        row = self._urgent[key]
        tone = row.tone()
        present = self._controller.present
        is_held = row.stopped(present) and row.deadline.left(present) > 0
        title = row.title()
        if row.subject in in_doubt(present.campaign):
            title += " (doubt)"
        return [
            Cell(row.time(present), tone, below="halted" if is_held else ""),
            Cell(title, tone, bold=bool(tone), below=row.detail(present)),
        ]

    def _open(self) -> None:
        if key := self.rows.key:
            self.opened.emit(*key)
