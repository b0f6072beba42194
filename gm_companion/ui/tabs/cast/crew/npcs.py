"""The NPCs, wave by wave, and what can be done with one or with a whole wave."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.crew import crew_names, is_extra
from gm_companion.campaign.records import Character
from gm_companion.features.cast.commands import remove, set_keys
from gm_companion.features.crew.arguments import FREE
from gm_companion.features.crew.commands import assign, respawn
from gm_companion.features.crew.views import Wave, fallen, free_crew, npc_cells, wave_cells, waves
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import button, column, keep_its_room
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, tick_box
from gm_companion.ui.widgets.menu_rows import MenuRows

_COLUMNS = {"NPCs": 0, "State": 130, "Played by": 130}

Key = tuple[str, ...]  # A wave's name, scene and side; or those and one member's id.


class Npcs(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._rows: dict[Key, tuple[Wave, Character | None]] = {}
        self.table = MenuRows("NPCs", _COLUMNS, self._cells, "No NPCs yet. Send a wave, above.")
        self.table.allow_several()
        self.table.choice_changed.connect(self._enable)
        give_way(self.table)
        self.respawn = button("Respawn", self._respawn, tip="They come back fresh, even from death")
        self.respawn_fallen = button(
            "Respawn the fallen", self._respawn_fallen, tip="Those of the wave, or else all extras, who aren't standing"
        )
        self.remove = button("Remove", self._remove, tip="Take them out of the cast, and free their crew")
        self.matters = tick_box("Rings", "They matter: their fall rings the alarm, and needs your ruling")
        self.matters.clicked.connect(self._mark)
        self.player = Pick("Played by", width=14)
        self.assign = button("Assign", self._assign)
        self.table.acted_on_by(self, self.respawn, self.respawn_fallen, self.remove)
        for each in (self.matters, self.player, self.assign):
            keep_its_room(each)
        actions = flow(self.respawn_fallen, self.respawn, self.remove, self.matters)
        self.setLayout(column(self.table, actions, flow(self.player, self.assign)))

    def refresh(self) -> None:
        present = self._controller.present
        self._rows = {}
        for wave in waves(present):
            key = (wave.name, wave.scene, wave.side)
            if len(wave.members) > 1:
                self._rows[key] = wave, None
            self._rows |= {(*key, who.id): (wave, who) for who in wave.members}
        self.table.show_rows(list(self._rows))
        free = free_crew(present)
        names = [(f"{name} (free)" if name in free else name, name) for name in crew_names(present.campaign)]
        self.player.offer([("Whoever is free", FREE), *names])
        self._enable()

    def _cells(self, key: Key) -> list[Cell]:
        wave, who = self._rows[key]
        if who:
            return npc_cells(self._controller.present, who, in_a_wave=len(wave.members) > 1)
        return wave_cells(self._controller.present, wave)

    def _chosen(self) -> list[Character]:
        chosen: dict[str, Character] = {}
        for key in self.table.chosen:
            wave, member = self._rows[key]
            members = [member] if member else wave.members
            chosen |= {who.id: who for who in members}
        return list(chosen.values())

    def _fallen(self) -> list[Character]:
        """Of the chosen wave; or with none chosen, every extra who is."""
        present = self._controller.present
        among = self._chosen()
        if not among:
            among = [who for who in present.campaign.cast if is_extra(present.campaign, who)]
        elif len(among) == 1:
            return []
        return fallen(present, among)

    def _enable(self) -> None:
        chosen = self._chosen()
        present = self._controller.present
        for each in (self.respawn, self.remove, self.matters, self.player, self.assign):
            each.setVisible(bool(chosen))
        self.respawn_fallen.setVisible(bool(self._fallen()))
        all_ring = present.campaign.rules.extras == "ring"
        self.matters.setEnabled(not all_ring)
        self.matters.setChecked(bool(chosen) and (all_ring or not any(who.extra for who in chosen)))

    def _respawn(self) -> None:
        self._controller.submit(respawn.request(self._chosen()))

    def _respawn_fallen(self) -> None:
        self._controller.submit(respawn.request(self._fallen()))

    def _remove(self) -> None:
        self._controller.submit(remove.request(list(self._chosen())))

    def _mark(self) -> None:
        self._controller.submit(set_keys.request(list(self._chosen()), {"extra": not self.matters.isChecked()}))
        self._enable()

    def _assign(self) -> None:
        self._controller.submit(assign.request(self._chosen(), [self.player.value]))
