"""The table of casualties. Where large text leaves it little room, it keeps the columns that matter most."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView

from gm_companion.ui.desk import Desk
from gm_companion.ui.rows import Rows
from gm_companion.ui.theme import px
from gm_companion.views.field import casualty_cells

COLUMNS = {"#": 38, "Name": 112, "HP": 52, "State": 116, "Wounds and windows": 0}
NUMBER, NAME, HP, STATE, WOUNDS = range(5)


class Casualties(Rows):
    def __init__(self, desk: Desk, empty: str) -> None:
        super().__init__("Casualties", COLUMNS, lambda key: casualty_cells(desk.present, key), empty)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width, top = self.width(), self.horizontalHeader()
        narrow = width < px(410)
        self.setColumnHidden(WOUNDS, narrow)
        self.setColumnHidden(HP, width < px(300))
        top.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch if narrow else QHeaderView.ResizeMode.Fixed)
        if not narrow:
            top.resizeSection(NAME, px(COLUMNS["Name"]))
        super().resizeEvent(event)
