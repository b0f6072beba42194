"""The urgent rail, beside every tab."""

import re

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.clock.rail import DUE, DYING, Urgent
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import Colours, digits, px, standing_out
from gm_companion.ui.widgets.basics import column, label
from gm_companion.ui.widgets.cell_delegate import RIGHT, CellDelegate, Pen, ink
from gm_companion.ui.widgets.table import Rows

# A long name gives way, so that the number before it and a batch's suffix and the fate after it can be read.
_FATE = re.compile(r"( [0-9]+)?( bleeds out| dies| has bled out| is due to die|: .*|)$")
Key = tuple[bool, str]  # Is it a timer, and whose.


class _RailDelegate(CellDelegate):
    """The time in large figures; beside it what will happen, over where and what is needed."""

    def __init__(self, view: Rows) -> None:
        super().__init__(view, view.rows.cell)
        self._large = Pen(digits(20))
        size = 15 if px(100) == 100 else 11
        self._smaller = Pen(digits(size))

    def ground(self, theme: Colours, cell: Cell, row: int, selected: bool) -> str:
        if selected and self.view.hasFocus():
            return theme.selected
        if cell.tone:
            return ink(theme, f"{cell.tone}_wash")
        return theme.base

    def draw(self, painter: QPainter, box: QRect, cell: Cell, column: int, theme: Colours) -> None:
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(theme.line))
        if column == 0:
            pen = self._large if len(cell.text) <= 5 else self._smaller
            pen.write(painter, box.adjusted(0, 0, -4, 0), cell.text, ink(theme, cell.tone), RIGHT)
        else:
            first_line = self.draw_below(painter, box.adjusted(4, 0, -2, 0), cell.below, theme)
            pen = self.pen(bold=cell.bold)
            title = pen.shortened(cell.text, first_line.width(), _FATE)
            pen.write_elided(painter, first_line, title, theme.text)


class _RailRows(Rows):
    marks_selection = False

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

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._urgent: dict[Key, Urgent] = {}
        self.heading = label("URGENT", role="heading")
        empty = "Nothing is about to be lost.\nThe dying, open wounds, work, cooldowns and timers appear here."
        self.rows = _RailRows("Urgent", {"Time": 76, "What": 0}, self._cells, empty, height=39)
        self.rows.hold_for_pointer(lambda: controller.present.moment.at)
        self.rows.setItemDelegate(_RailDelegate(self.rows))
        self.rows.horizontalHeader().hide()
        self.rows.setColumnWidth(0, max(76, 3 * standing_out(20) + 5))  # Five figures: the words need the rest.
        self.rows.opened.connect(self._open)
        self.setLayout(column(self.heading, self.rows, spacing=3))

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
        return [
            Cell(row.time(self._controller.present), tone),
            Cell(row.title(), tone, bold=bool(tone), below=row.detail(self._controller.present)),
        ]

    def _open(self) -> None:
        if key := self.rows.key:
            self.opened.emit(*key)
