"""The form that sends a wave."""

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.queries.catalogue import templates_of
from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.features.cast.arguments import LARGEST_BATCH
from gm_companion.features.crew.arguments import FREE
from gm_companion.features.crew.commands import wave
from gm_companion.features.crew.views import free_crew
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, tick_box

_NO_TEMPLATES = "A wave is made from a template. Under Sheets, right-click an NPC: Keep as a template."


class WaveRow(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "card")
        self.template = Pick("Template", width=14)
        self.count = Spin("How many", 1, LARGEST_BATCH, 4)
        self.scene = Pick("Scene", typed=True, width=12)
        self.side = Pick("Side", typed=True, width=10)
        self.with_crew = tick_box("Give it the free crew", "Whoever has no part at the moment plays one each")
        self.with_crew.setChecked(True)
        self.send = button("Send the wave", self._send, tone="primary")
        self._advice = label(_NO_TEMPLATES, tone="muted", wrap=True)
        times = label("×", tone="muted")
        line = flow(self.template, times, self.count, self.scene, self.side, self.with_crew, self.send)
        self.setLayout(column(line, self._advice, margin=5))

    def refresh(self) -> None:
        present = self._controller.present
        templates = [each for each in templates_of(present.campaign) if isinstance(each.npc, Sheet)]
        self.template.offer([(each.name, each) for each in templates])
        self.scene.offer(as_is(["", *(scene.name for scene in open_scenes(present))]))
        self.side.offer(as_is(sorted({"", *(who.side for who in present.campaign.cast)})))
        self.with_crew.setEnabled(bool(free_crew(present)))
        self.send.setEnabled(bool(templates))
        self._advice.setVisible(not templates)

    def _send(self) -> None:
        template = self.template.value
        is_named = any(who.name == template.name for who in self._controller.present.campaign.everyone)
        batch = self.count.number
        if batch == 1 and not is_named:
            batch = None
        crew = [FREE] if self.with_crew.isEnabled() and self.with_crew.isChecked() else None
        request = wave.request(template, batch, scene=self.scene.value or None, side=self.side.value or None, crew=crew)
        self._controller.submit(request)
