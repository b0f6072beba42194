"""The copy-down list: every open deadline as wristwatch time, on one screen."""

from PySide6.QtCore import QLocale
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.public.copy_down import FATAL, NOTHING, Due, advice, deadlines, heading, line_of
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.player.beside import Beside
from gm_companion.ui.theme.style import cramped, px, rail_width
from gm_companion.ui.widgets.basics import StillLabel, button, column, label, row, show_beside
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.table import Rows

ROW = 20
LEAST_HALF = 440  # Any narrower, and two columns would cut their words short.


def open_copy_down(parent: QWidget, controller: Controller) -> "CopyDownList":
    """There is only ever one."""
    shown = next((each for each in parent.findChildren(CopyDownList) if each.isVisible()), None)
    if shown:
        shown.raise_()
        shown.activateWindow()
    return shown or CopyDownList(parent, controller)


class CopyDownList(Beside):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self._controller = controller
        self._all: list[Due] = []
        self.setWindowTitle("Copy-down list")
        self.heading, self.advice = label(wrap=True) if cramped() else StillLabel(), label(wrap=True)
        self.heading.setProperty("role", "heading")
        columns = {"Watch": 88, "Who": 130, "What": 0}
        self.tables = [Rows(name, columns, self._cells, NOTHING, ROW) for name in ("Deadlines", "Later deadlines")]
        for each in self.tables:
            give_way(each, share=170)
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
        """In two columns once one would have to scroll."""
        first, second = self.tables
        fit = max(1, first.viewport().height() // px(ROW))
        split = len(self._all) > fit and self.width() >= 2 * px(LEAST_HALF)
        count = fit if split else len(self._all)
        second.setVisible(split)
        first.show_rows(self._all[:count])
        second.show_rows(self._all[count:])

    def _cells(self, due: Due) -> list[Cell]:
        line = line_of(self._controller.present, due)
        fatal = line.kind in FATAL
        what = Cell(line.what + (f" ({line.note})" if line.note else ""), "danger" * fatal, bold=fatal)
        return [Cell(line.when, bold=True, digits=line.when.count(" ") == 0), Cell(line.who, name=True), what]

    def _save(self) -> None:
        present = self._controller.present
        name = f"Deadlines {present.moment.local(present.moment.at):%H%M}.pdf"
        letter = " paper=letter" * (QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada))
        ask_save(self, self._controller, "Save the copy-down list", name, "PDF (*.pdf)", "print deadlines" + letter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()
