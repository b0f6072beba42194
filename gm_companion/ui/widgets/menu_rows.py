"""A table of which several rows can be chosen, and which offers a menu for them."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QRect, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractItemView, QPushButton, QWidget

from gm_companion.ui.widgets.basics import keep_its_room
from gm_companion.ui.widgets.popups import Menu
from gm_companion.ui.widgets.table import Rows

_ADD = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows


class MenuRows(Rows):
    """A right click asks for the menu, and so does the keyboard's Menu key."""

    menu_wanted = Signal(QRect)  # A place on the screen.
    choice_changed = Signal()  # By the user, be it only to none.

    def allow_several(self) -> None:
        """With Ctrl or Shift."""
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    def acted_on_by(self, page: QWidget, *buttons: QPushButton) -> None:
        """These come and go with the chosen rows, and the menu offers whichever of them are showing."""
        for each in buttons:
            keep_its_room(each)
        self.menu_wanted.connect(partial(_offer, page, buttons))

    @property
    def chosen(self) -> list[Any]:
        rows = sorted({index.row() for index in self.selectedIndexes()})
        return [self.rows.keys[row] for row in rows]

    def choose(self, key: Hashable | None) -> None:
        """This one alone."""
        self.pick(None)
        self.pick(key)

    def _set_keys(self, keys: Sequence[Hashable]) -> None:
        """Every chosen row follows its key."""
        chosen = self.chosen
        self.pick(None)
        super()._set_keys(keys)
        staying = [key for key in chosen if key in keys]
        self.pick(next(iter(staying), None), reveal=False)
        self._picking = True
        for key in staying:
            self.selectionModel().select(self.rows.index(keys.index(key), 0), _ADD)
        self._picking = False

    def _selection_changed(self) -> None:
        super()._selection_changed()
        if not self._picking:
            self.choice_changed.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chosen:
            self.menu_wanted.emit(QRect(event.globalPos(), event.globalPos()))


def _offer(page: QWidget, buttons: Sequence[QPushButton], place: QRect) -> None:
    showing = [each for each in buttons if each.isVisible()]
    if showing:
        menu = Menu(page)
        for each in showing:
            menu.add(each.text(), each.click)
        menu.open_under(place)
