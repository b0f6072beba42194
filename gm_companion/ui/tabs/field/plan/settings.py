"""A small window for what the plan goes by: which medics may be sent, and how long the walks take."""

from itertools import combinations

from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.scenes import open_scenes, scene_name
from gm_companion.campaign.queries.triage import Absence, absences_of, settings, walks_of
from gm_companion.campaign.records import Anyone
from gm_companion.features.cast.commands import set_keys
from gm_companion.features.triage.arguments import USUAL
from gm_companion.features.triage.commands import plan_walk
from gm_companion.language.request import as_typed
from gm_companion.rules.lace.choosing import is_medic
from gm_companion.rules.time_grades import typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.tick_list import TickList
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row, show_beside
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick, as_is
from gm_companion.ui.widgets.table import Rows

NO_WALK = "none"
WALKS = (NO_WALK, "10s", "20s", "30s", "45s", "1m", "1m30s", "2m", "3m", "5m")
NO_MEDICS = "Nobody knows first aid. Give someone Bind Wounds on the Cast tab."
Ends = tuple[str, ...]  # Two scenes' ids, or none for the usual walk.
THE_USUAL: Ends = ()


class PlanSettings(QDialog):
    """Each change is saved as it is made, and can be undone."""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self.setWindowTitle("Medics and walks")
        self._controller = controller
        self._absences: dict[str, Absence] = {}
        self._walk_shown = ""
        self.medics = TickList(controller, "Available medics", {"Side": 90, "Where": 0}, self._medic_cells, NO_MEDICS)
        self.medics.changed.connect(self._set_available)
        give_way(self.medics)
        self.walks = Rows("Walks", {"Walk": 0, "Takes": 130}, self._walk_cells, "")
        self.walks.picked.connect(self._show_walk)
        self.walk = Pick("The selected walk takes", typed=True)
        self.walk.activated.connect(self._set_walk)
        if box := self.walk.lineEdit():
            box.editingFinished.connect(self._set_walk)
        self.problem = Excerpt(2)
        close = button("Close", self.close)
        close.setAutoDefault(False)  # Enter is for the box.
        foot = row(label(self.walk.accessibleName()), self.walk, None, close)
        heading = label("The plan may send the medics who are ticked. Sides are set on the Cast tab.", wrap=True)
        self.setLayout(column(heading, self.medics, self.walks, foot, self.problem, margin=12))
        self.resize(px(560), px(440))
        controller.updated.connect(self.refresh)
        self.refresh(True)
        show_beside(self)

    def refresh(self, changed: bool) -> None:
        if not changed:
            return
        present = self._controller.present
        medics = [who for who in present.campaign.cast if is_medic(who.sheet) and not present.condition(who.id).dead]
        self._absences = absences_of(present, [present.condition(who.id) for who in medics])
        self.medics.ticked = {who.id for who in medics if who.available}
        self.medics.show_rows([who.id for who in medics])
        self.walks.show_rows([THE_USUAL, *combinations([scene.id for scene in open_scenes(present)], 2)])
        if self.walks.key is None:
            self.walks.pick(THE_USUAL)
        self._show_walk()

    def _medic_cells(self, who: Anyone) -> list[Cell]:
        present = self._controller.present
        scene = scene_name(present.campaign, present.condition(who.id).scene)
        absence = self._absences.get(who.id, "")
        return [Cell(who.side), Cell(", ".join(filter(None, (scene, absence))), "warning" if absence else "")]

    def _set_available(self) -> None:
        people = self._controller.present.campaign.people
        for who in [people[key] for key in self.medics.rows.keys]:
            is_ticked = who.id in self.medics.ticked
            if is_ticked != who.available:
                self._controller.submit(set_keys.request([who], {"available": is_ticked}), select=False)

    def _takes(self, ends: Ends) -> str:
        campaign = self._controller.present.campaign
        seconds = walks_of(campaign).get(frozenset(ends)) if ends else settings(campaign).walk
        if seconds is None:
            return USUAL
        return typed(seconds) or NO_WALK

    def _walk_cells(self, ends: Ends) -> list[Cell]:
        campaign = self._controller.present.campaign
        title = " and ".join(scene_name(campaign, scene) for scene in ends)
        if not ends:
            return [Cell("The usual, from one patient to the next"), Cell(self._takes(ends))]
        return [Cell(f"Between {title}"), Cell(self._takes(ends))]

    def _show_walk(self) -> None:
        """Unless one is being typed."""
        box = self.walk.lineEdit()
        if box and box.isModified() and self.walk.hasFocus():
            return
        ends = self.walks.key or THE_USUAL
        self._walk_shown = self._takes(ends)
        self.walk.offer(as_is((USUAL, *WALKS) if ends else WALKS))
        self.walk.choose(self._walk_shown)

    def _set_walk(self) -> None:
        text = self.walk.value or NO_WALK
        box = self.walk.lineEdit()
        if not box or text == self._walk_shown:
            return
        box.setModified(False)
        scenes = None
        if ends := self.walks.key:
            one, other = (self._controller.present.campaign.scenes[scene] for scene in ends)
            scenes = (one, other)
        reply = self._controller.submit(plan_walk.request(as_typed(text), scenes))
        if reply.state == "done":
            self.problem.say("")
            self._show_walk()
        else:
            self.problem.say(reply.message, "danger")
            self.walk.setEditText(text)
            box.selectAll()
