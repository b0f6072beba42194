"""The Cast tab: add characters and batches, and keep their sheets."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import game_of
from gm_companion.ui.cast.adding import AddRow
from gm_companion.ui.cast.lace import LaceSheet
from gm_companion.ui.cast.tabletop import BladesSheet, StuntsSheet
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import text_box
from gm_companion.ui.page import Page
from gm_companion.ui.rows import Rows
from gm_companion.ui.widgets import button, column, label, row, scrolling
from gm_companion.views.cells import Cell
from gm_companion.views.field import filtered
from gm_companion.views.people import kind_cell


class CastTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.adding, self.search = AddRow(desk), text_box("Find")
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.table = Rows("Cast", {"#": 46, "Name": 0, "": 88}, self._cells, "Nobody yet. Add someone above.")
        self.table.picked.connect(lambda: desk.select(self.table.key))
        self.copy = button("Copy", lambda: self._on_selected("clone"), tip="Add an unwounded copy of this sheet")
        self.remove = button("Remove", lambda: self._on_selected("remove"), tip="Take them out of the cast")
        listing = QWidget()
        listing.setLayout(column(row(self.search, self.copy, self.remove, spacing=4), self.table, spacing=4))
        listing.setFixedWidth(276)
        self.lace, self.blades, self.stunts = LaceSheet(desk), BladesSheet(desk), StuntsSheet(desk)
        self._sheets: dict[str, Any] = {"lace": self.lace, "blades": self.blades, "stunts": self.stunts}
        self._nobody = label("Select someone, and their sheet goes here.", tone="muted")
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        details = QWidget()
        details.setLayout(column(*self._sheets.values(), self._nobody))
        layout = column(self.adding, row(listing, scrolling(details), spacing=12), margin=8, spacing=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        desk.selected.connect(self._selected)

    def refresh(self, changed: bool) -> None:
        if changed:
            order = [person.id for person in filtered(self.desk.present.campaign.everyone, self.search.text())]
            self.table.show_rows(order)
            self.desk.select_at_first(order)
            self._show_selection()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def answer(self, query: str) -> None:
        """`query` is a game, for which someone is about to be added."""
        if query in self._sheets:
            self.adding.game.choose(query)
            self.adding.name.setFocus()

    def _selected(self) -> None:
        if self.isVisible():
            self._show_selection()

    def _show_selection(self) -> None:
        person = self.desk.person
        game = game_of(type(person.sheet)).word if person else ""
        for word, sheet in sorted(self._sheets.items(), key=lambda each: each[0] == game):
            sheet.setVisible(word == game)
        self._nobody.setVisible(person is None)
        for each in (self.copy, self.remove):
            each.setEnabled(person is not None)
        if person:
            if self.table.key != person.id:
                self.table.pick(person.id)
            self._sheets[game].show_person(person)

    def _cells(self, key: str) -> list[Cell]:
        person = self.desk.present.campaign.people[key]
        return [Cell(str(person.number), "muted", digits=True), Cell(person.name, name=True), kind_cell(person)]

    def _on_selected(self, verb: str) -> None:
        if self.desk.person:
            self.desk.run(f"{verb} {self.desk.person.number}")
