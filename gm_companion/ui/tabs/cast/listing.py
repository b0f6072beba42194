"""The cast as a list beside a sheet, and as a table across the whole tab."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone, Character
from gm_companion.features.cast.building_commands import xp
from gm_companion.features.cast.cast_columns import COLUMN_SETS, COLUMNS, worth_showing
from gm_companion.features.cast.cast_list import CastList
from gm_companion.games.registry import plays_live
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Segments, Spin, as_is, text_box, tick_box
from gm_companion.ui.widgets.menu_rows import MenuRows

_SHARE = 150  # The least that a column without a width of its own is worth showing in.


class CastRows(MenuRows):
    """A click on a heading asks for sorting by it."""

    sort_wanted = Signal(str)

    def __init__(self, controller: Controller, name: str, titles: Sequence[str]) -> None:
        self._controller = controller
        self._columns = [COLUMNS[title] for title in titles]
        self._shown = list(titles)
        super().__init__(name, {each.title: each.width for each in self._columns}, self._cells, "")
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sectionClicked.connect(lambda index: self.sort_wanted.emit(titles[index]))
        self.allow_several()
        self.picked.connect(self._picked)

    @property
    def people(self) -> list[Anyone]:
        """Those whose rows are chosen."""
        return [self._controller.present.campaign.people[key] for key in self.chosen]

    def _picked(self) -> None:
        person = self._controller.person
        if not person or person.id not in self.chosen:
            self._controller.select(self.key)

    def _cells(self, key: str) -> list[Cell]:
        present = self._controller.present
        person = present.campaign.people[key]
        cells = {title: COLUMNS[title].cell_of(present, person) for title in self._shown}
        return [cells.get(each.title, Cell()) for each in self._columns]

    def show_list(self, keys: list[str], listed: CastList) -> None:
        titles = [each.title for each in self._columns]
        order = Qt.SortOrder.DescendingOrder if listed.descending else Qt.SortOrder.AscendingOrder
        at = titles.index(listed.sorted_by) if listed.sorted_by in titles else -1
        self.horizontalHeader().setSortIndicator(at, order)
        if self._controller.present.campaign.everyone:
            self.empty = "Nobody matches. Clear the search, or show Everyone."
        else:
            self.empty = "Nobody yet. Add someone above."
        self.show_rows(keys)
        self.follow_selection()

    def follow_selection(self) -> None:
        person = self._controller.person
        if person and person.id not in self.chosen:
            self.choose(person.id)

    def show_columns(self, titles: Sequence[str]) -> None:
        shown = worth_showing(self._controller.present.campaign, titles)
        if shown == self._shown:
            return
        self._shown = shown
        self.rows.known.clear()
        self._fit()
        self.viewport().update()

    def _fit(self) -> None:
        """Hide the columns that there is no room for, from the last. The number and the name always stay."""
        room = self.viewport().width()
        share = _SHARE if len(self._columns) > 4 else _SHARE // 2
        fitting = set()
        for place, title in enumerate(self._shown):
            room -= px(COLUMNS[title].width or share)
            if room >= 0 or place < 2:
                fitting.add(title)
        for index, each in enumerate(self._columns):
            self.setColumnHidden(index, each.title not in fitting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


class WholeTable(QWidget):
    """The cast with every column, and one award of XP for everyone listed."""

    opened = Signal()  # The selected character's sheet is wanted.

    def __init__(self, controller: Controller, sort: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._controller = controller
        self.table = CastRows(controller, "The whole cast", list(COLUMNS))
        keep_rows(self.table)
        self.columns = Segments([(name, name, f"Columns: {', '.join(each)}") for name, each in COLUMN_SETS.items()])
        self.columns.changed.connect(self._show_columns)
        self.sort_by = Pick("Sort by", as_is(COLUMNS), width=8)
        self.descending = tick_box("Reversed")
        for changed in (self.sort_by.activated, self.descending.clicked):
            changed.connect(lambda: sort(self.sort_by.value, self.descending.isChecked()))
        self.points = Spin("XP for each", -999, 999, 1)
        self.reason = text_box("What the XP is for")
        self.award = button("Award XP", self._award, tip="To the rows that you choose, or else to all that are listed")
        self.open = button("Open sheet", self.opened.emit, tip="Or double-click a row")
        self.table.picked.connect(self._label_award)
        self.table.doubleClicked.connect(self.opened)
        top = flow(self.columns, label("Sort by", tone="muted"), self.sort_by, self.descending, self.open)
        self.setLayout(column(top, self.table, flow(self.points, self.reason, self.award)))
        self.reason.setMinimumWidth(px(170 if cramped() else 260))
        self._show_columns()

    def _show_columns(self) -> None:
        self.table.show_columns(("#", "Name", *COLUMN_SETS[self.columns.value]))

    def show_list(self, keys: list[str], listed: CastList) -> None:
        is_live = plays_live(self._controller.present.campaign)
        for each in (self.points, self.reason, self.award, *self.columns.buttons[1:3]):
            each.setVisible(is_live)
        self._show_columns()
        self.table.show_list(keys, listed)
        self.sort_by.choose(listed.sorted_by)
        self.descending.setChecked(listed.descending)
        self._label_award()

    def _awarded(self) -> list[Character]:
        """Those chosen, if there are several, and else everyone listed."""
        characters = self._controller.present.campaign.characters
        chosen = self.table.chosen
        keys = chosen if len(chosen) > 1 else self.table.rows.keys
        return [characters[key] for key in keys if key in characters]

    def _label_award(self) -> None:
        count = len(self._awarded())
        if len(self.table.chosen) > 1:
            self.award.setText(f"Award XP to the {count} chosen")
        elif count > 1:
            self.award.setText(f"Award XP to the {count} listed")
        else:
            self.award.setText("Award XP")
        self.award.setEnabled(bool(count))

    def _award(self) -> None:
        request = xp.request(self._awarded(), self.points.number or 0, self.reason.text() or None)
        if self._controller.submit(request, select=False).outcome:
            self.reason.clear()
