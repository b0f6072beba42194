"""The Cast tab: add characters and batches, and keep their sheets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import HIGHEST_NUMBER
from gm_companion.commands.topics.cast import LARGEST_BATCH
from gm_companion.commands.words import quote
from gm_companion.ui.cast.lists import AbilityList, TieList
from gm_companion.ui.cast.sheet import RACE_CHOICES, SheetForm
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import Pick, Spin, as_is, text_box
from gm_companion.ui.page import Page
from gm_companion.ui.rows import Rows
from gm_companion.ui.widgets import button, card, column, label, row, scrolling
from gm_companion.views.cells import Cell
from gm_companion.views.field import filtered

STOCK_NAMES = ("Ruffian", "Guard", "Pirate", "Soldier", "Servant", "Medic")


class CastTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.name = Pick("Name", as_is(STOCK_NAMES), typed=True)
        self.name.setCurrentIndex(-1)
        self.race, self.count = Pick("Race", RACE_CHOICES, width=8), Spin("How many", 1, LARGEST_BATCH, 1)
        self.keys = {
            "number": Spin("Number", 1, HIGHEST_NUMBER, blank="next"),
            "hp": Spin("HP", 1, 999, blank="race"),
            "wound-level": Spin("Wound Level", 1, 999, blank="race"),
        }
        self.add = button("Add", self._add, tone="primary")
        if box := self.name.lineEdit():
            box.returnPressed.connect(self._add)
        keys = [item for spin in self.keys.values() for item in (label(spin.accessibleName(), tone="muted"), spin)]
        adding = row(self.name, self.race, label("How many", tone="muted"), self.count, *keys, self.add, margin=6)
        adding.setStretch(0, 1)

        self.search = text_box("Find")
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.table = Rows("Cast", {"#": 46, "Name": 0, "Race": 88}, self._cells, "Nobody yet. Add someone above.")
        self.table.picked.connect(lambda: desk.select(self.table.key))
        self.remove = button("Remove", self._remove, tip="Take the selected character out of the cast")
        listing = QWidget()
        listing.setLayout(column(row(self.search, self.remove), self.table, spacing=4))
        listing.setFixedWidth(276)

        self.sheet, self.abilities, self.ties = SheetForm(desk), AbilityList(desk), TieList(desk)
        details = QWidget()
        details.setLayout(column(self.sheet, row(self.abilities, self.ties, spacing=12), spacing=8))
        self._details = scrolling(details)
        self._nobody = label("The selected character's sheet, Abilities and Ties go here.", tone="muted")
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(card(adding), row(listing, self._details, self._nobody, spacing=12), margin=8, spacing=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        desk.selected.connect(self._selected)

    def refresh(self, changed: bool) -> None:
        if not changed:
            return
        order = [character.id for character in filtered(self.desk.present.campaign.cast, self.search.text())]
        self.table.show_rows(order)
        if order and not self.desk.character:
            self.desk.select(order[0])
        self._show_selection()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _selected(self) -> None:
        if self.isVisible():
            self._show_selection()

    def _show_selection(self) -> None:
        character = self.desk.character
        self._details.setVisible(character is not None)
        self._nobody.setVisible(character is None)
        self.remove.setEnabled(character is not None)
        if character:
            if self.table.key != character.id:
                self.table.pick(character.id)
            who = self.desk.present.condition(character.id)
            self.sheet.show_character(character)
            self.abilities.show_abilities(character.sheet.abilities)
            self.ties.show_ties([(tie, who.tie_level(tie)) for tie in character.sheet.ties])

    def _cells(self, key: str) -> list[Cell]:
        character = self.desk.present.campaign.characters[key]
        race = Cell("provisional", "warning") if character.provisional else Cell(character.sheet.race.title(), "muted")
        return [Cell(str(character.number), "muted", digits=True), Cell(character.name), race]

    def _add(self) -> None:
        words = [quote(self.name.value), f"race={self.race.value}"]
        words += [f"x{self.count.number}"] if self.count.number != 1 else []
        words += [f"{key}={spin.number}" for key, spin in self.keys.items() if spin.number is not None]
        if self.desk.run(f"add {' '.join(words)}").outcome:
            self.name.clearEditText()
            self.count.show_number(1)
            for spin in self.keys.values():
                spin.show_number(None)

    def _remove(self) -> None:
        if self.desk.character:
            self.desk.run(f"remove {self.desk.character.number}")
