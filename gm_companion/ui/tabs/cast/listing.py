"""The cast as a list beside a sheet, and as a table across the whole tab."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.cast.cast_list import COLUMN_SETS, COLUMNS, CastList
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Segments, Spin, as_is, text_box, tick_box
from gm_companion.ui.widgets.table import Rows

_SHARE = 150  # The least that a column without a width of its own is worth showing in.


class CastRows(Rows):
    """A click on a heading asks for sorting by it."""

    sort_wanted = Signal(str)

    def __init__(self, controller: Controller, name: str, titles: Sequence[str]) -> None:
        self._controller, self._columns = controller, [COLUMNS[title] for title in titles]
        self._shown = list(titles)
        super().__init__(name, {each.title: each.width for each in self._columns}, self._cells, "")
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sectionClicked.connect(lambda index: self.sort_wanted.emit(titles[index]))
        self.picked.connect(lambda: controller.select(self.key))

    def _cells(self, key: str) -> list[Cell]:
        present, person = self._controller.present, self._controller.present.campaign.people[key]
        return [each.cell_of(present, person) if each.title in self._shown else Cell() for each in self._columns]

    def show_list(self, keys: list[str], listed: CastList) -> None:
        titles = [each.title for each in self._columns]
        order = Qt.SortOrder.DescendingOrder if listed.descending else Qt.SortOrder.AscendingOrder
        at = titles.index(listed.sorted_by) if listed.sorted_by in titles else -1
        self.horizontalHeader().setSortIndicator(at, order)
        anyone = self._controller.present.campaign.everyone
        self.empty = (
            "Nobody matches. Clear the search, or show Everyone." if anyone else "Nobody yet. Add someone above."
        )
        self.show_rows(keys)
        self.follow_selection()

    def follow_selection(self) -> None:
        if (person := self._controller.person) and self.key != person.id:
            self.pick(person.id)

    def show_columns(self, titles: Sequence[str]) -> None:
        self._shown = list(titles)
        self.rows.known.clear()
        self._fit()
        self.viewport().update()

    def _fit(self) -> None:
        room, fitting = self.viewport().width(), set()
        for place, title in enumerate(self._shown):
            room -= px(COLUMNS[title].width or (_SHARE if len(self._columns) > 3 else _SHARE // 2))
            if room >= 0 or place < 2:
                fitting.add(title)
        for index, each in enumerate(self._columns):
            self.setColumnHidden(index, each.title not in fitting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


class WholeTable(QWidget):
    """What the spreadsheet did: every column, and one award for everyone listed."""

    def __init__(self, controller: Controller, sort: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._controller = controller
        self.table = CastRows(controller, "The whole cast", list(COLUMNS))
        keep_rows(self.table)
        self.columns = Segments([(name, name, f"Columns: {', '.join(each)}") for name, each in COLUMN_SETS.items()])
        self.columns.changed.connect(self._show_columns)
        self.sort_by, self.descending = Pick("Sort by", as_is(COLUMNS), width=8), tick_box("Reversed")
        for changed in (self.sort_by.activated, self.descending.clicked):
            changed.connect(lambda: sort(self.sort_by.value, self.descending.isChecked()))
        self.points, self.reason = Spin("XP for each", -999, 999, 1), text_box("What the XP is for")
        self.award = button("Award XP", self._award, tip="To every Lace & Steel character in the table as it stands")
        self.open = button("Open sheet", lambda: None, tip="Or double-click a row")
        top = flow(self.columns, label("Sort by", tone="muted"), self.sort_by, self.descending, self.open)
        self.setLayout(column(top, self.table, flow(self.points, self.reason, self.award)))
        self.reason.setMinimumWidth(px(170 if cramped() else 260))
        self._show_columns()

    def _show_columns(self) -> None:
        self.table.show_columns(("#", "Name", *COLUMN_SETS[self.columns.value]))

    def show_list(self, keys: list[str], listed: CastList) -> None:
        self.table.show_list(keys, listed)
        self.sort_by.choose(listed.sorted_by)
        self.descending.setChecked(listed.descending)
        count = len(self._controller.present.campaign.characters.keys() & keys)
        self.award.setText(f"Award XP to the {count} listed" if count > 1 else "Award XP")
        self.award.setEnabled(bool(count))

    def _award(self) -> None:
        characters = self._controller.present.campaign.characters
        numbers = ",".join(str(characters[key].number) for key in self.table.rows.keys if key in characters)
        line = f"xp {numbers} {self.points.number} {quote(self.reason.text())}"
        if self._controller.run(line, select=False).outcome:
            self.reason.clear()
