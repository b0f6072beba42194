"""The copy-down list: every open deadline as wristwatch time, on one screen."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.public.copy_down import FATAL, NOTHING, Due, advice, deadlines, heading, line_of
from gm_companion.printing.commands import print_deadlines
from gm_companion.printing.paper import Paper
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.player.beside import SideDialog, bring_forward
from gm_companion.ui.theme.style import cramped, px, rail_width
from gm_companion.ui.widgets.basics import StillLabel, button, column, label, row, show_beside
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.table import Rows

_USE_LETTER_PAPER = (QLocale.Country.UnitedStates, QLocale.Country.Canada)
COLUMNS = {"Watch": 88, "Who": 130, "What": 0}
MARGINS = 24  # Those of one table, and its last column.
ROW = 20
WIDEST_NAME = 1 / 3  # Of the dialog.
LEAST_HALF = 440  # Any narrower, and two columns would cut their words short.


def open_copy_down(parent: QWidget, controller: Controller) -> "CopyDownList":
    """There is only ever one."""
    return bring_forward(parent, CopyDownList) or CopyDownList(parent, controller)


class CopyDownList(SideDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self._controller = controller
        self._all: list[Due] = []
        self.setWindowTitle("Copy-down list")
        self.heading = label(wrap=True) if cramped() else StillLabel()
        self.advice = label(wrap=True)
        self.heading.setProperty("role", "heading")
        self.tables = [Rows(name, COLUMNS, self._cells, NOTHING, ROW) for name in ("Deadlines", "Later deadlines")]
        self._fitters = [give_way(each, share=170) for each in self.tables]
        self.save = button("Save as PDF…", self._save, tip="One page, to print or to send to a phone")
        buttons = row(self.advice, self.save, button("Close", self.close))
        buttons.setStretch(0, 1)
        layout = column(self.heading, row(*self.tables), buttons, margin=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        room = parent.window().geometry()
        self.resize(room.width() - rail_width(room.width()) - 20, room.height() - px(130))
        controller.updated.connect(self._refresh)
        controller.destroyed.connect(self.close)
        show_beside(self)
        self._refresh(True)

    def _refresh(self, changed: bool) -> None:
        present = self._controller.present
        self.heading.setText(heading(present))
        if changed:
            self._all = deadlines(present)
            self.advice.setText(advice(present))
            self._share_out()

    def _share_out(self) -> None:
        """In two columns once one would have to scroll, unless that would cut a death short."""
        first, second = self.tables
        fit = max(1, first.viewport().height() // px(ROW))
        for_names = self._room_for_names()
        split = len(self._all) > fit and self.width() >= 2 * self._least_half(for_names)
        for fitter in self._fitters:
            fitter.set_width("Who", for_names)
        count = fit if split else len(self._all)
        second.setVisible(split)
        first.show_rows(self._all[:count])
        second.show_rows(self._all[count:])

    def _room_for_names(self) -> int:
        """They are to be copied out, so they are shown whole if they can be."""
        names = {due.who for due in self._all}
        widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0) + px(12)
        return max(px(COLUMNS["Who"]), min(widest, round(self.width() * WIDEST_NAME)))

    def _least_half(self, for_names: int) -> int:
        bold = self.font()
        bold.setBold(True)
        letters = QFontMetrics(bold)
        lines = (line_of(self._controller.present, due) for due in self._all)
        widths = [letters.horizontalAdvance(line.what_with_note) for line in lines if line.kind in FATAL]
        return max(px(LEAST_HALF), px(COLUMNS["Watch"]) + for_names + max(widths, default=0) + MARGINS)

    def _cells(self, due: Due) -> list[Cell]:
        line = line_of(self._controller.present, due)
        fatal = line.kind in FATAL
        tone = "danger" if fatal else ""
        return [
            Cell(line.when, bold=True, digits=" " not in line.when),
            Cell(line.who, name=True),
            Cell(line.what_with_note, tone, bold=fatal),
        ]

    def _save(self) -> None:
        present = self._controller.present
        name = f"Deadlines {present.moment.local(present.moment.at):%H%M}.pdf"
        ask_save(
            self, self._controller, "Save the copy-down list", name, "PDF (*.pdf)", partial(_print, self._controller)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()


def _print(controller: Controller, path: Path) -> None:
    paper: Paper | None = "letter" if QLocale().territory() in _USE_LETTER_PAPER else None
    controller.submit(print_deadlines.request(paper, str(path)))
