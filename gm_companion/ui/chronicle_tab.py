"""The Chronicle: what happened and when, latest first."""

from collections.abc import Sequence

from gm_companion.commands.words import quote
from gm_companion.rules.text import plain
from gm_companion.ui.desk import Desk
from gm_companion.ui.excerpt import Excerpt
from gm_companion.ui.inputs import text_box
from gm_companion.ui.page import Page
from gm_companion.ui.prompt import Prompt, as_when, minutes_ago
from gm_companion.ui.rows import Rows
from gm_companion.ui.widgets import button, column, row
from gm_companion.views.cells import Cell
from gm_companion.views.chronicle import ChronicleRow, chronicle_row


class ChronicleTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = text_box("Find in the Chronicle")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.undo, self.redo = button("Undo", lambda: desk.run("undo")), button("Redo", lambda: desk.run("redo"))
        tip = "Strike this entry out, and keep what followed"
        self.void = button("Strike out", lambda: desk.run(f"void {self._entry()}"), tip=tip)
        self.retime = button("Re-time…", self._retime, tip="Move this entry to when it really happened")
        columns = {"Entry": 64, "Entered": 122, "Happened": 122, "What": 0}
        self.table = Rows("Chronicle", columns, self._cells, "", height=24)
        self.table.picked.connect(self._show_detail)
        self.detail = Excerpt(3)
        self.remark = text_box("Add a remark", self._note)
        self._searched: list[str] = []  # Each line as a search sees it, made when first needed.
        tools = row(self.search, self.void, self.retime, self.undo, self.redo)
        self.setLayout(column(tools, self.table, self.detail, row(self.remark, button("Note", self._note)), margin=8))

    def refresh(self, changed: bool) -> None:
        if not changed:
            return
        history, wanted = self.desk.session.history, plain(self.search.text())
        found: Sequence[int] = range(len(history.shown) - 1, -1, -1)
        if wanted:
            new = history.shown[len(self._searched) :]
            self._searched += [plain(f"e{line.entry} {line.message} {line.words}") for line in new]
            found = [number for number in found if wanted in self._searched[number]]
        self.table.empty = "Nothing matches." if wanted else "Nothing has happened yet. Every change is listed here."
        self.table.show_rows(found)
        self.undo.setEnabled(bool(history.undoable))
        self.redo.setEnabled(bool(history.redoable))
        self._show_detail()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _row(self, number: int) -> ChronicleRow:
        history = self.desk.session.history
        return chronicle_row(self.desk.present, history, history.shown[number])

    def _cells(self, number: int) -> list[Cell]:
        line = self._row(number)
        tone = "muted" if line.undone or not line.entry else "warning" if "Overruled by" in line.message else ""
        return [
            Cell(line.entry, "muted", digits=True),
            Cell(line.entered),
            Cell(line.happened),
            Cell(f"(undone) {line.message}" if line.undone else line.message, tone, struck=line.undone),
        ]

    def _entry(self) -> str:
        return "" if self.table.key is None else self._row(self.table.key).entry

    def _show_detail(self) -> None:
        line = None if self.table.key is None else self._row(self.table.key)
        hint = "Select a line to read it in full, strike it out or re-time it."
        self.detail.say(f"{line.message}\nCommand: {line.words}" if line else hint, "" if line else "muted")
        timed = bool(self._entry()) and self.desk.preview(f"void {self._entry()}").state == "preview"
        self.void.setEnabled(timed)
        self.retime.setEnabled(timed)

    def _retime(self) -> None:
        entry, fields = self._entry(), {"It happened": minutes_ago(1, 2, 3, 4, 5, 6, 8, 10, 15)}
        Prompt(self, self.desk, f"Re-time {entry}", fields, lambda when: f"retime {entry} {as_when(when)}")

    def _note(self) -> None:
        if self.remark.text().strip() and self.desk.run(f"note {quote(self.remark.text())}").outcome:
            self.remark.clear()
