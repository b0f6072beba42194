"""Two versions side by side, with the selected difference in full below."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.files.differences import Difference
from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.table import Rows


class Comparison(QWidget):
    def __init__(self, name: str, first: str, second: str) -> None:
        super().__init__()
        self._titles = first, second
        self._rows: Sequence[Difference] = ()
        self.table = Rows(name, {"What": 0, first: 0, second: 0}, self._cells, "")
        self.table.picked.connect(self._show_detail)
        self.detail = Excerpt(3)
        self.setLayout(column(self.table, self.detail))

    def compare(self, rows: Sequence[Difference], empty: str) -> None:
        self.table.show_rows(())
        self._rows = rows
        self.table.empty = empty
        self.table.show_rows(range(len(rows)))
        self.table.pick(0 if rows else None)
        self.table.viewport().update()
        self._show_detail()

    def _cells(self, number: int) -> list[Cell]:
        what, first, second = (" ".join(text[:300].split()) for text in self._rows[number])
        return [Cell(what, bold=True), Cell(first), Cell(second)]

    def _show_detail(self) -> None:
        if self.table.key is None:
            self.detail.say("")
        else:
            row = self._rows[self.table.key]
            first, second = self._titles
            self.detail.say(f"{row.what}\n{first}: {row.first}\n{second}: {row.second}")
