"""The running order as a list, of which several rows can be chosen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from gm_companion.campaign.cells import Cell
from gm_companion.features.cues.running_order import Slot, state_words, timing_words
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.menu_rows import MenuRows

_COLUMNS = {"Day": 86, "Time": 62, "Cue": 0, "State": 92, "Crew": 120}
_TONES = {"due": "danger", "fired": "muted", "skipped": "muted", "waiting": "muted", "coming": ""}


class CueList(MenuRows):
    edit_wanted = Signal()
    removal_wanted = Signal()

    def __init__(self, controller: Controller) -> None:
        self._is_cramped = cramped()
        columns = _COLUMNS | {"Day": 48} if self._is_cramped else _COLUMNS
        super().__init__("Running order", columns, self._cells, "")
        self._controller = controller
        self._slots: dict[str, Slot] = {}
        self.allow_several()
        self.hold_for_pointer(lambda: controller.present.moment.at)
        self.doubleClicked.connect(lambda: self.edit_wanted.emit())
        give_way(self, "Crew", share=170)
        keep_rows(self, 4)

    def show_slots(self, slots: Sequence[Slot]) -> None:
        self._slots = {slot.cue.id: slot for slot in slots}
        self.show_rows(list(self._slots))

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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.chosen:
            self.edit_wanted.emit()
        elif event.key() == Qt.Key.Key_Delete and self.chosen:
            self.removal_wanted.emit()
        else:
            super().keyPressEvent(event)
