"""A list of characters to tick: who is present, who shares the loot, who recovers."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Signal

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.table import Rows


class TickList(Rows):
    """A click, Space or Enter turns a row's tick on or off. Ticks are kept for rows that a search hides."""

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
        self.opened.connect(self._toggle)

    def ticked_people(self) -> list[Anyone]:
        """Those who are still in the cast, by number."""
        return [who for who in self._controller.present.campaign.everyone if who.id in self.ticked]

    def _toggle(self) -> None:
        if self.key is not None:
            self.tick(self.ticked ^ {self.key})

    def tick(self, ids: Iterable[str]) -> None:
        self.ticked = set(ids)
        self.repaint_changes()
        self.changed.emit()

    def tick_shown(self) -> None:
        self.tick({*self.ticked, *self.rows.keys})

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
