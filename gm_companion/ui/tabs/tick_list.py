"""A list of characters to tick: who is present, who shares the loot, who recovers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import button
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.ui.widgets.table import Rows

Groups = Mapping[str, Callable[[], Iterable[str]]]  # A title, and the ids of those who belong.


class TickList(Rows):
    """A click, Space or Enter turns a row's tick on or off, and with Shift a click does a whole run of rows.

    Ticks are kept for rows that a search hides.
    """

    marks_selection = False
    changed = Signal()

    def __init__(
        self,
        controller: Controller,
        name: str,
        more: dict[str, int],
        cells: Callable[[Anyone], Sequence[Cell]],
        empty: str,
    ) -> None:
        """`more` are the columns after the name, with their widths, and `cells` fills them."""
        super().__init__(name, {"": 30, "#": 52, "Name": 0, **more}, self._cells, empty)
        self._controller = controller
        self._more_cells = cells
        self.ticked: set[str] = set()
        self._groups: Groups = {}
        self._last_turned: str | None = None
        self._is_a_run = False
        self.opened.connect(self._toggle)

    def menu_button(self, groups: Groups) -> QPushButton:
        """For ticking many at once, as a right click also can. A group named here replaces one of ours."""
        self._groups = groups
        opener = button("Tick ▾", lambda: self._open_menu(on_screen(opener)), tip="Everyone, nobody, or a group")
        return opener

    def _open_menu(self, place: QRect) -> None:
        menu = Menu(self.window())
        for title, members in {"Everyone listed": self.with_all_listed, **self._groups}.items():
            if ids := set(members()):
                menu.add(title, partial(self.tick, ids))
        menu.add("Nobody", partial(self.tick, ()))
        menu.open_under(place)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu(QRect(event.globalPos(), event.globalPos()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_a_run = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        super().mouseReleaseEvent(event)
        self._is_a_run = False

    def ticked_people(self) -> list[Anyone]:
        """Those who are still in the cast, by number."""
        return [who for who in self._controller.present.campaign.everyone if who.id in self.ticked]

    def _toggle(self) -> None:
        if self.key is None:
            return
        keys = self.rows.keys
        turned = {self.key}
        if self._is_a_run and self._last_turned in keys:
            first, last = sorted((keys.index(self._last_turned), keys.index(self.key)))
            turned = set(keys[first : last + 1])
        self._last_turned = self.key
        if self.key in self.ticked:
            self.tick(self.ticked - turned)
        else:
            self.tick(self.ticked | turned)

    def tick(self, ids: Iterable[str]) -> None:
        self.ticked = set(ids)
        self.repaint_changes()
        self.changed.emit()

    def with_all_listed(self) -> set[str]:
        return {*self.ticked, *self.rows.keys}

    def _cells(self, key: str) -> list[Cell]:
        who = self._controller.present.campaign.people.get(key)
        ticked = key in self.ticked
        if not who:
            return [Cell()] * self.rows.columnCount()
        box = Cell("☑", "good", bold=True) if ticked else Cell("☐", "muted")
        return [
            box,
            Cell(str(who.number), "muted", digits=True),
            Cell(who.name, name=True, bold=ticked),
            *self._more_cells(who),
        ]
