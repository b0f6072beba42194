"""The crew: who is playing what now, and who is free."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.crew import parts_in_play
from gm_companion.campaign.records import Character
from gm_companion.features.crew.commands import add_crew, release, remove_crew
from gm_companion.features.crew.views import parts_words
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.cast_files import ask_import
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.menu_rows import MenuRows


class Members(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._parts: dict[str, list[Character]] = {}
        self.table = MenuRows("Crew", {"Crew": 130, "Playing": 0}, self._cells, "No crew yet. Add their names, below.")
        self.table.allow_several()
        self.table.choice_changed.connect(self._enable)
        give_way(self.table)
        self.release = button("Release", self._release, tip="They play nobody, and are free for the next wave")
        self.remove = button("Off the crew", self._remove, tip="The NPCs that they played stay")
        self.names = text_box("Names, with commas between", self._add)
        self.add = button("Add crew", self._add)
        tip = "Their names, allergies and whom to ring, from a CSV or xlsx file"
        self.importing = button("Import…", partial(ask_import, self, controller), tip=tip)
        self.table.acted_on_by(self, self.release, self.remove)
        actions = flow(self.importing, self.release, self.remove)
        self.setLayout(column(self.table, actions, row(self.names, self.add)))

    def refresh(self) -> None:
        self._parts = parts_in_play(self._controller.present)
        self.table.show_rows(list(self._parts))
        self._enable()

    def _cells(self, name: str) -> list[Cell]:
        parts = self._parts[name]
        return [Cell(name, name=True), Cell(parts_words(parts), "" if parts else "good", bold=not parts)]

    def _enable(self) -> None:
        self.release.setVisible(bool(self._playing()))
        self.remove.setVisible(bool(self.table.chosen))

    def _playing(self) -> list[str]:
        return [name for name in self.table.chosen if self._parts[name]]

    def _release(self) -> None:
        self._controller.submit(release.request(self._playing()))

    def _remove(self) -> None:
        self._controller.submit(remove_crew.request(self.table.chosen))

    def _add(self) -> None:
        names = [name for name in self.names.text().split(",") if name.strip()]
        if self._controller.submit(add_crew.request(names)).state == "done":
            self.names.clear()
