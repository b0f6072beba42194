"""The list of entries, latest first, with the means of mending them."""

from bisect import bisect_left

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.history import Line
from gm_companion.features.chronicle.rows import chronicle_mark, chronicle_row
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.chronicle.mending import Mending
from gm_companion.ui.tabs.chronicle.search import Sieve
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.table import Rows


class Entries(QWidget):
    """A row's key is its place in the history or, while the list is filtered, its line's serial number."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._filtered = False
        self._awaited: int | None = None  # A line to select once the search has come to it.
        self.sieve = Sieve(self)
        self.sieve.progressed.connect(self._show_rows)
        columns = {"Entry": 70, "Entered": 122, "Happened": 122, "What": 0}
        self.table = Rows("Chronicle", columns, self._cells, "", height=24)
        self.mending = Mending(controller)
        self.table.picked.connect(self._picked)
        self.remark = text_box("Add a remark", self._note)
        give_way(self.table, "Happened", "Entry", share=300)
        keep_rows(self.table, 6)
        layout = column(self.table, self.mending, row(self.remark, button("Note", self._note)), spacing=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    @property
    def line(self) -> Line | None:
        """The selected one."""
        return None if self.table.key is None else self._line(self.table.key)

    def refresh(self, who: str | None, wanted: str) -> None:
        if self._filtered != bool(who or wanted):
            self._awaited = line.serial if (line := self.line) else None
            self.table.show_rows([])
            self._filtered = bool(who or wanted)
        if self._filtered:
            self.sieve.sift(
                self._controller.session.history, who, self._controller.present.campaign.name_of(who), wanted
            )
        else:
            self.sieve.pause()
        self._show_rows()
        self.mending.show_line(self.line)

    def select(self, line: Line) -> None:
        self._awaited = line.serial
        self._show_rows()

    def _show_rows(self) -> None:
        shown, had = self._controller.session.history.shown, self.table.key
        nothing = "Searching…" if self.sieve.busy else "Nothing matches."
        self.table.empty = nothing if self._filtered else "Nothing has happened yet. Every change is listed here."
        self.table.show_rows(list(self.sieve.found) if self._filtered else range(len(shown) - 1, -1, -1))
        if not self.table.rows.keys:
            self.table.viewport().update()
        if (serial := self._awaited) is not None:
            self.table.pick(serial if self._filtered else bisect_left(shown, serial, key=lambda line: line.serial))
            if self.table.key is not None or not self.sieve.busy:
                self._awaited = None
        if self.table.key != had:
            self.mending.show_line(self.line)

    def _picked(self) -> None:
        self._awaited = None
        self.mending.show_line(self.line)

    def _line(self, key: int) -> Line | None:
        history = self._controller.session.history
        return history.line_at(key) if self._filtered else history.shown[key]

    def _cells(self, key: int) -> list[Cell]:
        if not (found := self._line(key)):
            return [Cell(), Cell(), Cell(), Cell("This line of the journal can't be read.", "muted")]
        line = chronicle_row(self._controller.present, self._controller.session.history, found)
        tone = "muted" if line.undone or not line.entry else "warning" if "Overruled by" in line.message else ""
        void = line.undone or line.struck_out
        tone = "muted" if void else "warning" if line.corrected else tone
        message = Cell(chronicle_mark(line) + line.message, tone, struck=void)
        happened = Cell(line.retimed, "warning") if line.retimed else Cell(line.happened)
        return [Cell(line.entry, "muted", digits=True), Cell(line.entered), happened, message]

    def _note(self) -> None:
        if self.remark.text().strip() and self._controller.run(f"note {quote(self.remark.text())}").outcome:
            self.remark.clear()

    def hideEvent(self, event: QHideEvent) -> None:
        self.sieve.pause()
