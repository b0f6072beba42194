"""The running order as a list, of which several rows can be chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView

from gm_companion.campaign.cells import Cell
from gm_companion.features.cues.running_order import Slot, state_words, timing_words
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.table import Rows

_COLUMNS = {"Day": 86, "Time": 62, "Cue": 0, "State": 92, "Crew": 120}
_TONES = {"due": "danger", "fired": "muted", "skipped": "muted", "waiting": "muted", "coming": ""}
_ADD = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows


class CueList(Rows):
    edit_wanted = Signal()
    removal_wanted = Signal()
    menu_wanted = Signal(QRect)  # A place on the screen.

    def __init__(self, controller: Controller) -> None:
        self._is_cramped = cramped()
        columns = _COLUMNS | {"Day": 48} if self._is_cramped else _COLUMNS
        super().__init__("Running order", columns, self._cells, "")
        self._controller = controller
        self._slots: dict[str, Slot] = {}
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.hold_for_pointer(lambda: controller.present.moment.at)
        self.doubleClicked.connect(lambda: self.edit_wanted.emit())
        give_way(self, "Crew", share=170)
        keep_rows(self, 4)

    @property
    def chosen(self) -> list[str]:
        rows = sorted({index.row() for index in self.selectedIndexes()})
        return [self.rows.keys[row] for row in rows]

    def show_slots(self, slots: Sequence[Slot]) -> None:
        self._slots = {slot.cue.id: slot for slot in slots}
        self.show_rows(list(self._slots))

    def _set_keys(self, keys: Sequence[object]) -> None:
        """Every chosen row follows its cue."""
        chosen = self.chosen
        self.selectionModel().clear()
        super()._set_keys(keys)
        staying = [key for key in chosen if key in keys]
        self.pick(next(iter(staying), None), reveal=False)
        self._picking = True
        for key in staying:
            self.selectionModel().select(self.rows.index(keys.index(key), 0), _ADD)
        self._picking = False

    def choose(self, key: str | None) -> None:
        """This one alone."""
        self.selectionModel().clear()
        self.pick(key)

    def _cells(self, key: str) -> list[Cell]:
        present = self._controller.present
        slot = self._slots.get(key)
        if not slot:
            return [Cell()] * len(_COLUMNS)
        state = slot.state(present)
        quiet = "muted" if slot.firing else ""
        name = slot.cue.name
        if slot.cue.follows and state == "waiting":
            name += f"  ({timing_words(present, slot.cue)})"
        day = slot.day
        if self._is_cramped and not day.startswith("Day"):
            day = day[:3]
        return [
            Cell(day, "muted"),
            Cell(slot.time(present), quiet),
            Cell(name, quiet, bold=state == "due", struck=state == "skipped"),
            Cell(state_words(present, slot), _TONES[state], bold=state == "due"),
            Cell(slot.cue.crew, quiet),
        ]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chosen:
            self.menu_wanted.emit(QRect(event.globalPos(), event.globalPos()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.chosen:
            self.edit_wanted.emit()
        elif event.key() == Qt.Key.Key_Delete and self.chosen:
            self.removal_wanted.emit()
        else:
            super().keyPressEvent(event)
