"""The list of entries, latest first, with the means of mending them."""

from bisect import bisect_left

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.history import LOST, Line
from gm_companion.features.chronicle.commands import note
from gm_companion.features.chronicle.filters import Filter
from gm_companion.features.chronicle.rows import chronicle_row, marked_message
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.chronicle.mending import Mending
from gm_companion.ui.tabs.chronicle.search import Sieve
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.menu_rows import MenuRows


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
        self.table = MenuRows("Chronicle", columns, self._cells, "", height=24)
        self.mending = Mending(controller)
        self.table.picked.connect(self._picked)
        self.table.menu_wanted.connect(self.mending.open_menu)
        self.table.doubleClicked.connect(lambda: self.mending.detail.open_whole())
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

    def refresh(self, wanted: Filter) -> None:
        is_filtered = wanted != Filter()
        if self._filtered != is_filtered:
            line = self.line
            self._awaited = line.serial if line else None
            self.table.show_rows([])
            self._filtered = is_filtered
        if is_filtered:
            self.sieve.sift(self._controller.session.history, wanted)
        else:
            self.sieve.pause()
        self._show_rows()
        self.mending.show_line(self.line)

    def select(self, line: Line) -> None:
        self._awaited = line.serial
        self._show_rows()

    def _show_rows(self) -> None:
        was_picked = self.table.key
        if self._filtered:
            self.table.empty = "Searching…" if self.sieve.busy else "Nothing matches."
            self.table.show_rows(list(self.sieve.found))
        else:
            self.table.empty = "Nothing has happened yet. Every change is listed here."
            self.table.show_rows(range(len(self._controller.session.history.shown) - 1, -1, -1))
        if not self.table.rows.keys:
            self.table.viewport().update()
        if self._awaited is not None:
            self.table.pick(self._key_of(self._awaited))
            if self.table.key is not None or not self.sieve.busy:
                self._awaited = None
        if self.table.key != was_picked:
            self.mending.show_line(self.line)

    def _key_of(self, serial: int) -> int:
        if self._filtered:
            return serial
        return bisect_left(self._controller.session.history.shown, serial, key=lambda line: line.serial)

    def _picked(self) -> None:
        self._awaited = None
        self.mending.show_line(self.line)

    def _line(self, key: int) -> Line | None:
        history = self._controller.session.history
        return history.line_at(key) if self._filtered else history.shown[key]

    def _cells(self, key: int) -> list[Cell]:
        line = self._line(key)
        if not line:
            return [Cell(), Cell(), Cell(), Cell(LOST, "muted")]
        shown = chronicle_row(self._controller.present, self._controller.session.history, line)
        is_void = shown.undone or shown.struck_out
        tone = ""
        if is_void or not shown.entry:
            tone = "muted"
        elif shown.corrected or line.overruled:
            tone = "warning"
        message = Cell(marked_message(shown), tone, struck=is_void)
        happened = Cell(shown.retimed, "warning") if shown.retimed else Cell(shown.happened)
        return [Cell(shown.entry, "muted", digits=True), Cell(shown.entered), happened, message]

    def _note(self) -> None:
        text = self.remark.text()
        if text.strip() and self._controller.submit(note.request(text)).outcome:
            self.remark.clear()

    def hideEvent(self, event: QHideEvent) -> None:
        self.sieve.pause()
