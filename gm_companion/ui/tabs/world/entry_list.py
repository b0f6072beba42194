"""A list of entries, of which several can be chosen."""

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QContextMenuEvent

from gm_companion.ui.widgets.choice_list import ChoiceList


class EntryList(ChoiceList):
    """A right click asks for the menu, and so does the keyboard's Menu key."""

    menu_wanted = Signal(list, QRect)  # The chosen ids, and a place on the screen.

    def __init__(self, name: str, lines: int = 1) -> None:
        super().__init__(name, lines=lines)
        self.setSelectionMode(ChoiceList.SelectionMode.ExtendedSelection)

    @property
    def keys(self) -> list[str]:
        return [self.choices[row].key for row in sorted(index.row() for index in self.selectedIndexes())]

    def mark(self, key: str | None) -> bool:
        """Opening one of several that are chosen leaves the others chosen."""
        return key in self.keys or super().mark(key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.keys:
            self.menu_wanted.emit(self.keys, QRect(event.globalPos(), event.globalPos()))
