"""A table of which several rows can be chosen, and which offers a menu for them."""

from collections.abc import Hashable, Sequence
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QRect, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractItemView

from gm_companion.ui.widgets.table import Rows

_ADD = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows


class MenuRows(Rows):
    """A right click asks for the menu, and so does the keyboard's Menu key."""

    menu_wanted = Signal(QRect)  # A place on the screen.

    def allow_several(self) -> None:
        """With Ctrl or Shift."""
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    @property
    def chosen(self) -> list[Any]:
        rows = sorted({index.row() for index in self.selectedIndexes()})
        return [self.rows.keys[row] for row in rows]

    def choose(self, key: Hashable | None) -> None:
        """This one alone."""
        self.selectionModel().clear()
        self.pick(key)

    def _set_keys(self, keys: Sequence[Hashable]) -> None:
        """Every chosen row follows its key."""
        chosen = self.chosen
        self.selectionModel().clear()
        super()._set_keys(keys)
        staying = [key for key in chosen if key in keys]
        self.pick(next(iter(staying), None), reveal=False)
        self._picking = True
        for key in staying:
            self.selectionModel().select(self.rows.index(keys.index(key), 0), _ADD)
        self._picking = False

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chosen:
            self.menu_wanted.emit(QRect(event.globalPos(), event.globalPos()))
